<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.racefort</groupId>
    <artifactId>racefort</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>racefort-reporters</artifactId>

  <dependencies>
    <dependency>
      <groupId>org.racefort</groupId>
      <artifactId>racefort-checkers</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
