<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.racefort</groupId>
    <artifactId>racefort</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>racefort-dataflow</artifactId>

  <dependencies>
    <dependency>
      <groupId>org.racefort</groupId>
      <artifactId>racefort-ir</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.jgrapht</groupId>
      <artifactId>jgrapht-core</artifactId>
      <version>${jgrapht.version}</version>
    </dependency>
    <dependency>
      <groupId>org.racefort</groupId>
      <artifactId>racefort-parser</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
