name: racefort
description: Find races and locality mistakes in Fortran with OpenMP and DO CONCURRENT
branding:
  icon: git-merge
  color: purple

inputs:
  paths:
    description: Files and folders to read as one program, one on each line. By default, the project.
    default: ""
  args:
    description: Further options of 'racefort check', separated by blanks or line ends.
    default: ""
  format:
    description: "'sarif' for code scanning, 'github' for annotations, or text, json or html."
    default: sarif
  output:
    description: The file to write. By default racefort.sarif, .json or .html, and else the log.
    default: ""
  suggest-fixes:
    description: Whether to verify fixes and put them in the report, which takes longer.
    default: "true"

runs:
  using: composite
  steps:
    - name: Run racefort
      shell: bash
      # Inputs reach the script through the environment, so the shell never reads them as code.
      env:
        RACEFORT_PATHS: ${{ inputs.paths }}
        RACEFORT_ARGS: ${{ inputs.args }}
        RACEFORT_FORMAT: ${{ inputs.format }}
        RACEFORT_OUTPUT: ${{ inputs.output }}
        RACEFORT_SUGGEST_FIXES: ${{ inputs.suggest-fixes }}
      run: |
        command=(check --format "$RACEFORT_FORMAT")
        case $RACEFORT_FORMAT in
          sarif | json | html) : "${RACEFORT_OUTPUT:=racefort.$RACEFORT_FORMAT}" ;;
        esac
        if [ -n "$RACEFORT_OUTPUT" ]; then
          command+=(--output "$RACEFORT_OUTPUT")
        fi
        # Annotations have no place for a fix.
        if [ "$RACEFORT_SUGGEST_FIXES" = true ] && [ "$RACEFORT_FORMAT" != github ]; then
          command+=(--suggest-fixes)
        fi
        set -o noglob
        for word in $RACEFORT_ARGS; do
          command+=("$word")
        done
        command+=(--)
        while read -r path; do
          if [ -n "$path" ]; then
            command+=("$path")
          fi
        done <<<"$RACEFORT_PATHS"
        # The runner would obey workflow commands in the source lines that the text format quotes.
        if [ "$RACEFORT_FORMAT" = text ]; then
          token=$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')
          echo "::stop-commands::$token"
          trap 'echo "::$token::"' EXIT
        fi
        sh "$GITHUB_ACTION_PATH/racefort" "${command[@]}"
