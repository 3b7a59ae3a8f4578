package racefort.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import racefort.checkers.Rule;

class CommandLineTest extends Sandbox {
  @Test
  void theExitStatusSaysWhetherAnythingWasFound() throws IOException {
    write("racy.f90", RACY);
    write("clean.f90", CLEAN);
    assertThat(run("check clean.f90"))
        .isEqualTo(
            new Run(
                0,
                "1 file, 1 construct: 1 race-free, 0 with findings, 0 undecided. No findings.\n",
                ""));
    Run racy = run("check");
    assertThat(racy.status()).isEqualTo(1);
    assertThat(racy.out()).startsWith("error[missing-private]");
    assertThat(racy.files()).containsExactly("racy.f90");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          ""                             | name a command, as in 'racefort check .'; --help lists them
          chek                           | unknown command 'chek'; use one of check, regions, explain, graph, parse, completion
          check absent.f90               | absent.f90: no such file or folder
          check empty                    | no Fortran files found in empty
          check --basline=old.json       | unknown option '--basline'; did you mean '--baseline'?
          check --format xml             | --format: unknown value 'xml'; use one of text, sarif, json, html, github
          check --format                 | Missing required parameter for option '--format' (FORMAT)
          parse --fix                    | 'parse' does not take --fix
          check --select missing-privat  | --select: unknown rule 'missing-privat'; did you mean 'missing-private'?
          check --fixed-line-length wide | --fixed-line-length: 'wide' is not a column, such as 72 or 132
          check -D 1X                    | -D: '1X' does not start with the name of a macro
          check --exclude [              | --exclude: '[' is not a valid glob: Missing ']
          check --fix --diff             | --fix: cannot be used with --diff
          check --project a.f90          | --project: a.f90 is not a folder
          check --output no/out.txt      | cannot write no/out.txt: its folder does not exist
          check --output empty           | cannot write empty: it is a folder
          check --output a.f90           | cannot write a.f90: that is the name of a source file
          check --baseline old.json      | --baseline: old.json does not exist; 'racefort check --write-baseline' makes it
          explain implicit_save          | unknown rule 'implicit_save'; did you mean 'implicit-save'?
          explain a.f90                  | name a line too, as in a.f90:12; 'racefort regions' lists them
          explain a.f90:2                | a.f90:2: no statement of a construct is here; 'racefort regions' lists them
          """)
  void aMistakeGetsOneLine(String line, String complaint) throws IOException {
    write("a.f90", RACY);
    Files.createDirectory(root.resolve("empty"));
    run(line).assertRefused(complaint);
    assertThat(read("a.f90")).isEqualTo(RACY);
  }

  @Test
  void helpAndVersionNeedNoFiles() {
    assertThat(run("--version").out()).matches("racefort \\d+\\.\\d+\\.\\d+\n");
    assertThat(run("--help").out()).contains("check", "regions", "Exit status");
    assertThat(run("check --help").out()).contains("--write-baseline FILE");
    assertThat(run("parse -h").out()).contains("--fixed-line-length").doesNotContain("--baseline");
    assertThat(run("completion").out()).contains("--all-configs", "sarif", "implicit-save");
  }

  @Test
  void theManualNamesEveryOption() throws IOException {
    String manual = Files.readString(Path.of("../docs/usage.md"));
    List<String> words = List.of(run("check --help").out().split("[\\s,=]+", -1));
    assertThat(words)
        .filteredOn(word -> word.startsWith("-"))
        .isNotEmpty()
        .allMatch(flag -> manual.contains("`" + flag));
  }

  @Test
  void macrosApplyInOrderInEitherSpelling() throws IOException {
    write("a.F90", "#if N == 2\n" + RACY + "#endif\n");
    assertThat(run("check -DN=2 -I absent").status()).isEqualTo(1);
    assertThat(run("check -U N -D N=2").status()).isEqualTo(1);
    assertThat(run("check -DN=2 -UN").status()).isZero();
    assertThat(run("check -DN=1 -UN -DN=2").status()).isEqualTo(1);
  }

  @Test
  void failOnSetsTheMildestLevelThatFails() throws IOException {
    write("racy.f90", RACY);
    write("note.f90", RACY.replace("!$omp", "!omp"));
    write("unknown.f90", CALLER);
    assertThat(run("check racy.f90 --fail-on never").status()).isZero();
    assertThat(run("check racy.f90 --fail-on error").status()).isEqualTo(1);
    assertThat(run("check racy.f90 --fail-on undecided").status()).isEqualTo(1);
    assertThat(run("check note.f90").status()).isZero();
    assertThat(run("check note.f90 --fail-on note").status()).isEqualTo(1);
    assertThat(run("check unknown.f90").status()).isZero();
    assertThat(run("check unknown.f90 --fail-on error,undecided").status()).isEqualTo(1);
  }

  @Test
  void colourNeedsATerminalAndNoObjection() throws IOException {
    write("a.f90", RACY);
    assertThat(run("check").out()).doesNotContain("\033");
    onTerminal = true;
    assertThat(run("check").out()).contains("\033[");
    run("check -o out.txt");
    assertThat(read("out.txt")).doesNotContain("\033");
    environment.put("NO_COLOR", "1");
    assertThat(run("check").out()).doesNotContain("\033");
  }

  @Test
  void outputGoesToAFileOrToStandardOutput() throws IOException {
    write("a.f90", RACY);
    String sarif = run("check --format sarif").out();
    Run toFile = run("check --format sarif --output out.sarif");
    assertThat(read("out.sarif")).isEqualTo(sarif).contains("missing-private");
    assertThat(toFile.out()).isEmpty();
    assertThat(toFile.err()).contains("1 with findings");
    assertThat(run("check --format sarif --output /dev/stdout").out()).isEqualTo(sarif);
    assertThat(run("check --format sarif --output -").out()).isEqualTo(sarif);
  }

  @Test
  void aFailedWriteFailsTheRun() throws IOException {
    write("a.f90", CLEAN);
    run("check", failingWith(new IOException("No space left on device")))
        .assertRefused("cannot write to standard output: No space left on device");
    assertThat(run("check", failingWith(new IOException("Broken pipe"))))
        .isEqualTo(new Run(2, "", ""));
  }

  @Test
  void parseListsWhatFailsAndEndsWithTheCounts() throws IOException {
    write("a.f90", "program p\n  x = 1\n  y = (2 +\nend\n");
    Run run = run("parse");
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.out())
        .startsWith("a.f90:3: not parsed")
        .endsWith("    y = (2 +\n1 files, 4 statements, 1 unparsed, 0 templated\n");
  }

  @Test
  void explainShowsARuleOrListsThem() {
    assertThat(run("explain task-race").out()).startsWith("# ").contains("task-race", "taskwait");
    assertThat(run("explain").out().lines()).hasSize(Rule.values().length);
  }

  @Test
  void explainShowsSharingVerdictAndCallees() throws IOException {
    write(
        "a.f90",
        CALLER
            .replace("parallel do", "parallel do firstprivate(n)")
            .replace("end do", "call report(i)\nend do"));
    write("b.f90", CALLEE);
    String text = run("explain a.f90:4").out();
    assertThat(text)
        .startsWith("a.f90:4 parallel do in drive\nVerdict: findings\n")
        .containsPattern("b.f90:3 +implicit-save")
        .containsPattern("Doubts\n.*report")
        .containsPattern("a +shared +listed in no clause")
        .containsPattern("i +private +the index")
        .containsPattern("n +firstprivate +listed in a clause")
        .containsPattern("twice +defined at b.f90:1")
        .containsPattern("report +no source and no model");
    assertThat(run("explain a.f90:6:5").out()).isEqualTo(text);
  }

  @Test
  void graphLeadsFromConstructsToCallees() throws IOException {
    write("a.f90", CALLER + CALLEE);
    assertThat(run("graph").out()).contains("digraph", "parallel do", "twice", "->");
  }

  @Test
  void aProcedureCanBeAssumedToRunInThreads() throws IOException {
    write("a.f90", CALLEE);
    assertThat(run("check").status()).isZero();
    assertThat(run("check --assume-parallel Twice").out()).contains("implicit-save");
    assertThat(run("check --assume-parallel twise").err())
        .contains("no procedure is named 'twise'");
  }

  @Test
  void diffShowsWhatFixDoes() throws IOException {
    write("a.f90", RACY);
    Run diff = run("check --diff");
    assertThat(diff.status()).isEqualTo(1);
    assertThat(diff.out()).contains("+  !$omp parallel do private(t)");
    assertThat(read("a.f90")).isEqualTo(RACY);

    Run fix = run("check --fix");
    assertThat(fix.status()).isZero();
    assertThat(fix.err()).isEqualTo("racefort: 1 of 1 finding fixed\n");
    assertThat(read("a.f90")).isEqualTo(CLEAN);
  }

  @Test
  void sarifHasFixesUnlessTheProgramIsLarge() throws IOException {
    write("a.f90", RACY);
    assertThat(run("check --format sarif").out()).contains("artifactChanges");
    write("long.f90", "!\n".repeat(20_000));
    assertThat(run("check --format sarif").out()).doesNotContain("artifactChanges");
    assertThat(run("check --format sarif --suggest-fixes").out()).contains("artifactChanges");
  }

  @Test
  void anUnsafeFixNeedsConsent() throws IOException {
    String sum = RACY.replace("t = 2 * a(i)", "t = t + a(i)").replace("a(i) = t + 1", "");
    write("a.f90", sum);
    assertThat(run("check --fix").err()).contains("--unsafe-fixes would try 1 more");
    assertThat(read("a.f90")).isEqualTo(sum);
    assertThat(run("check --fix --unsafe-fixes").status()).isZero();
    assertThat(read("a.f90")).contains("reduction(+:t)");
  }

  private static OutputStream failingWith(IOException failure) {
    return new OutputStream() {
      @Override
      public void write(int unit) throws IOException {
        throw failure;
      }
    };
  }
}
