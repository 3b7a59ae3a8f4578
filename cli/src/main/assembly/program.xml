<?xml version="1.0" encoding="UTF-8"?>
<!-- What it takes to run. The samples train the class archive on every rule. -->
<component xmlns="http://maven.apache.org/ASSEMBLY-COMPONENT/2.2.0">
  <files>
    <file>
      <source>src/main/dist/bin/racefort</source>
      <outputDirectory>bin</outputDirectory>
      <fileMode>0755</fileMode>
    </file>
    <file>
      <source>src/main/dist/bin/racefort.cmd</source>
      <outputDirectory>bin</outputDirectory>
      <lineEnding>crlf</lineEnding>
    </file>
  </files>
  <fileSets>
    <fileSet>
      <directory>../samples</directory>
      <outputDirectory>share/racefort/samples</outputDirectory>
    </fileSet>
  </fileSets>
  <dependencySets>
    <dependencySet>
      <outputDirectory>lib</outputDirectory>
      <outputFileNameMapping>${artifact.artifactId}.jar</outputFileNameMapping>
      <scope>runtime</scope>
    </dependencySet>
  </dependencySets>
</component>
