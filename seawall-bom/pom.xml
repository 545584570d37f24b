<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
    xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <!-- No parent, or whoever imports this would get Seawall's versions of other libraries too. -->
  <groupId>io.seawall</groupId>
  <artifactId>seawall-bom</artifactId>
  <version>0.2.0</version>
  <packaging>pom</packaging>

  <name>Seawall BOM</name>
  <description>One version for all of Seawall's artifacts.</description>

  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0</url>
    </license>
  </licenses>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>io.seawall</groupId>
        <artifactId>seawall-cli</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.seawall</groupId>
        <artifactId>seawall-console</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.seawall</groupId>
        <artifactId>seawall-core</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.seawall</groupId>
        <artifactId>seawall-spring-boot-starter</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.seawall</groupId>
        <artifactId>seawall-test</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>
</project>
