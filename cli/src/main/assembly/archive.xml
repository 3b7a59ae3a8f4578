<?xml version="1.0" encoding="UTF-8"?>
<!-- What users install. -->
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>archive</id>
  <formats>
    <format>tar.gz</format>
    <format>zip</format>
  </formats>
  <componentDescriptors>
    <componentDescriptor>program.xml</componentDescriptor>
  </componentDescriptors>
  <files>
    <file>
      <source>${project.build.directory}/racefort.bash</source>
      <outputDirectory>share/bash-completion/completions</outputDirectory>
      <destName>racefort</destName>
    </file>
  </files>
  <fileSets>
    <fileSet>
      <directory>src/main/dist/third-party</directory>
      <outputDirectory>third-party</outputDirectory>
    </fileSet>
    <fileSet>
      <directory>..</directory>
      <outputDirectory></outputDirectory>
      <includes>
        <include>README.md</include>
        <include>LICENSE*</include>
        <include>docs/**</include>
      </includes>
    </fileSet>
  </fileSets>
</assembly>
