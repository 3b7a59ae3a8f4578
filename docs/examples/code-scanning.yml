name: racefort

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read
  security-events: write

jobs:
  racefort:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17
      - uses: OWNER/racefort@REVISION
        with:
          paths: src
      # Findings fail the step above, and are what there is to upload.
      - uses: github/codeql-action/upload-sarif@v4
        if: ${{ !cancelled() && hashFiles('racefort.sarif') != '' }}
        with:
          sarif_file: racefort.sarif
          category: racefort
