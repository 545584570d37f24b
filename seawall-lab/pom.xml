<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
    xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.seawall</groupId>
    <artifactId>seawall-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>seawall-lab</artifactId>
  <name>Seawall lab</name>
  <description>Starts, freezes and kills real Redis servers, and breaks the links to them.</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
  </properties>
</project>
