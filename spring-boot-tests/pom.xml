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

  <artifactId>seawall-spring-boot-tests</artifactId>
  <packaging>pom</packaging>
  <name>Seawall Spring Boot tests</name>
  <description>One set of tests for the starter, run on each line of Spring Boot.</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
  </properties>

  <modules>
    <module>boot-3</module>
    <module>boot-4</module>
    <module>conflicts</module>
  </modules>

  <!-- The modules have Boot for their parent, so the formatter and the linter reach them from here. -->
  <build>
    <sourceDirectory>conflicts/src/test/java</sourceDirectory>
  </build>
</project>
