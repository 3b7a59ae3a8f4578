@echo off
rem Starts racefort on a JVM that is set up for short runs.
setlocal
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java.exe"
set "JAR=%~dp0..\lib\racefort-cli.jar"
"%JAVA%" --dry-run -cp "%JAR%" racefort.cli.Main >nul 2>&1
if errorlevel 1 (
  echo racefort: install Java 17 or later, or set JAVA_HOME to it 1>&2
  exit /b 2
)
"%JAVA%" -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -Xss64m -XX:MaxRAMPercentage=75 -XX:+UseCompressedOops -XX:-UsePerfData -Xlog:disable %RACEFORT_JAVA_OPTS% -cp "%JAR%" racefort.cli.Main %*
exit /b %ERRORLEVEL%
