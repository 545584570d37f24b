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

  <artifactId>seawall-examples</artifactId>
  <packaging>pom</packaging>
  <name>Seawall examples</name>

  <properties>
    <maven.install.skip>true</maven.install.skip>
  </properties>

  <modules>
    <module>shop</module>
  </modules>

  <!-- The shop has Boot for its parent, so the formatter and the linter reach it from here. -->
  <build>
    <sourceDirectory>shop/src/main/java</sourceDirectory>
    <testSourceDirectory>shop/src/test/java</testSourceDirectory>
  </build>
</project>
