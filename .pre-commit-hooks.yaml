- id: racefort
  name: racefort
  description: Stops commits that touch a race in OpenMP or DO CONCURRENT code. Needs a JDK and Maven.
  # One call reads the whole project; the file names only say what to report.
  entry: racefort check --touching
  language: script
  require_serial: true
  # The 'fortran' type would miss .f, .F and include files.
  files: '(?i)\.(f|for|ftn|fpp|f77|f90|f95|f03|f08|f18|f23|cuf|fypp|h|h90|hf|fh|fi|inc|incl|macros)$'
