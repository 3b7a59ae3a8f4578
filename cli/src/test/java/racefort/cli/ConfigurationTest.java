package racefort.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConfigurationTest extends Sandbox {
  @Test
  void itsFolderIsTheProjectFromAnySubfolder() throws IOException {
    write("racefort.toml", "paths = ['src']\n");
    write("src/top/caller.f90", CALLER);
    write("src/callee.f90", CALLEE);
    write("src/other.f90", RACY);
    write("tests/test.f90", RACY);
    assertThat(run("check").files()).containsExactly("src/callee.f90", "src/other.f90");
    assertThat(run("check .").files()).containsExactly("src/callee.f90", "src/other.f90");
    assertThat(run("check tests").files()).containsExactly("tests/test.f90");
    workingDirectory = root.resolve("src/top");
    assertThat(run("check").files()).containsExactly("../callee.f90");
  }

  @Test
  void theCommandLineComesLast() throws IOException {
    write("a.F90", "#ifdef ON\n" + RACY + "#endif\n");
    write(
        "racefort.toml",
        "\uFEFFdefine = ['ON']\r\nfail-on = 'never'\r\nselect = ['data-race']\r\n");
    assertThat(run("check").files()).isEmpty();
    assertThat(run("check --select missing-private").files()).hasSize(1);
    assertThat(run("check --select missing-private").status()).isZero();
    assertThat(run("check --select missing-private --fail-on error").status()).isEqualTo(1);
    assertThat(run("check --select missing-private -UON").files()).isEmpty();
  }

  @Test
  void aRuleCanBeSoftenedOrTurnedOffButItsConstructIsNotRaceFree() throws IOException {
    write("a.f90", RACY);
    assertThat(run("check --ignore data-race,missing-private").out())
        .contains("0 race-free", "No findings");
    write("racefort.toml", "[rules]\nmissing-private = 'note'\n");
    assertThat(run("check").status()).isZero();
    assertThat(run("check").out()).startsWith("note[missing-private]");
    write("racefort.toml", "[rules]\nmissing-private = 'off'\n");
    assertThat(run("check").out()).contains("0 race-free", "No findings");
    assertThat(run("check --select missing-private").status()).isEqualTo(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          exclued = []                 | 2: unknown key 'exclued'; did you mean 'exclude'?
          fypp = true                  | 2: 'fypp' can be set only on the command line, as --fypp
          version = 2                  | 2: this racefort reads only version 1; a later one may need a newer racefort
          paths = ['.',~ 'gone']       | 3: gone: no such file or folder
          define = [~ 'A', # one~ 3]   | 4: expected a string in quotes
          all-configs = 'yes'          | 2: expected true or false
          form = 'fre'                 | 2: unknown value 'fre'; use one of auto, free, fixed
          [rules]~ data-rase = 'note'  | 3: unknown rule 'data-rase'; did you mean 'data-race'?
          [rules]~ data-race = 'fatal' | 3: unknown level 'fatal'; use one of error, warning, note, off
          [rules]~ paths = ['.']       | 3: 'paths' belongs above [rules]
          form = 'free'~ form = 'free' | 3: not valid TOML: form previously defined at line 2, column 1
          """)
  void aMistakeIsNamedWithItsLine(String lines, String complaint) throws IOException {
    write("a.f90", RACY);
    write("racefort.toml", "# a comment\n" + lines.replace('~', '\n') + "\n");
    run("check").assertRefused("racefort.toml:" + complaint);
  }

  /** These files stand for what users have stored. They must never be edited to pass. */
  @Test
  void versionOneFilesStillWork() throws Exception {
    workingDirectory = Path.of(getClass().getResource("version-1").toURI()).toRealPath();
    assertThat(run("check"))
        .isEqualTo(
            new Run(
                0,
                "1 file, 3 constructs: 1 race-free, 2 with findings, 0 undecided. 2 findings in the baseline.\n",
                ""));
  }
}
