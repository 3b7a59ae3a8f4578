package racefort.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AdoptionTest extends Sandbox {
  private static final String ALLOW = "! racefort: allow(missing-private) one thread only";
  private static final String BASELINED = "check --baseline base.json";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "  !$omp parallel do",
        "    t = 2 * a(i)",
        "    a(i) = t + 1",
        "  real :: a(n), t"
      })
  void aCommentOnOrAboveAPlaceOfTheFindingAllowsIt(String line) throws IOException {
    for (String commented : new String[] {line + " " + ALLOW, ALLOW + "\n! more\n\n" + line}) {
      write("a.f90", RACY.replace(line, commented));
      assertThat(run("check"))
          .isEqualTo(
              new Run(
                  0,
                  "1 file, 1 construct: 0 race-free, 1 with findings, 0 undecided. 1 finding suppressed.\n",
                  ""));
    }
  }

  @Test
  void aCommentCoversTheWholeOfAContinuedStatement() throws IOException {
    write(
        "a.f90",
        CALLER
            + CALLEE.replace(
                "  real :: old",
                "! racefort: allow(implicit-save) known\n real :: y, & ! y\n old"));
    write(
        "b.f",
        """
              SUBROUTINE ONCE(X)
        C     RACEFORT: ALLOW(DATA-RACE, IMPLICIT-SAVE) KNOWN
        C     MORE
              REAL :: Y,
             &  OLD = 0
              OLD = X
              X = OLD
              END
        """);
    Run run = run("check --assume-parallel once");
    assertThat(run.out()).contains("2 findings suppressed");
    assertThat(run.err())
        .isEqualTo(
            "racefort: warning: b.f:2: stale comment: allow(data-race) matches no finding\n");
  }

  @Test
  void anAllowedFindingStaysOutOfSarifAndIsNamedByRegions() throws IOException {
    write("a.f90", RACY.replace("parallel do", "parallel do " + ALLOW));
    assertThat(run("check --format sarif").out()).doesNotContain("ruleId");
    assertThat(run("regions").out()).contains("missing-private on 't' is allowed by a comment");
    assertThat(run("check --ignore missing-private").err()).isEmpty();
  }

  @Test
  void oneLoopsCommentDoesNotExcuseAnother() throws IOException {
    String allowed =
        CALLER.replace("parallel do", "parallel do ! racefort: allow(implicit-save) serial");
    write("a.f90", allowed + CALLEE);
    assertThat(run("check").status()).isZero();
    write("b.f90", CALLER.replace("drive", "steer"));
    assertThat(run("check").status()).isEqualTo(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          allow(data-race) why       | 1 | stale comment: allow(data-race) matches no finding
          allow(missing-privet) why  | 1 | unknown rule 'missing-privet'; did you mean 'missing-private'?
          ignore missing-private     | 1 | this comment does nothing; write 'racefort: allow(RULE) REASON'
          allow(missing-private)     | 0 | say after allow(...) why the finding is harmless
          """)
  void aFaultyCommentIsReported(String comment, int status, String complaint) throws IOException {
    write("a.f90", RACY.replace("2 * a(i)", "2 * a(i) ! racefort: " + comment));
    assertThat(run("check"))
        .returns(status, Run::status)
        .returns("racefort: warning: a.f90:6: " + complaint + "\n", Run::err);
  }

  @Test
  void aBaselineSurvivesMovedAndReindentedLines() throws IOException {
    write("a.f90", RACY);
    assertThat(run("check --write-baseline base.json"))
        .isEqualTo(new Run(0, "", "racefort: 1 finding written to base.json\n"));
    write("a.f90", "! new\n\n" + RACY.replace("t = 2 * a(i)", "  T=2*A(I)").replace("\n", "\r\n"));
    assertThat(run(BASELINED))
        .isEqualTo(
            new Run(
                0,
                "1 file, 1 construct: 0 race-free, 1 with findings, 0 undecided. 1 finding in the baseline.\n",
                ""));
  }

  @Test
  void aBaselineDoesNotHideACopyOfAnOldRace() throws IOException {
    write("a.f90", RACY);
    run("check --write-baseline base.json");
    String loop = RACY.substring(RACY.indexOf("  !$omp"), RACY.indexOf("end subroutine"));
    write("a.f90", RACY.replace(loop, loop + loop));
    assertThat(run(BASELINED).out()).contains("a.f90:6:", "a.f90:11:");
    write("a.f90", RACY + RACY.replace("scale", "shift"));
    assertThat(run(BASELINED).out()).contains("a.f90:15:").doesNotContain("a.f90:6:");
  }

  @Test
  void aBaselineDoesNotHideANewCallerOrAWorseLevel() throws IOException {
    write("a.f90", CALLER + CALLEE);
    write("soft.toml", "[rules]\nimplicit-save = 'note'\n");
    run("check --config soft.toml --write-baseline base.json");
    assertThat(run(BASELINED).status()).isEqualTo(1);
    run("check --write-baseline base.json");
    assertThat(run(BASELINED).status()).isZero();
    write("a.f90", CALLER + CALLEE + CALLER.replace("drive", "steer"));
    assertThat(run(BASELINED).status()).isEqualTo(1);
  }

  @Test
  void aMendedEntryIsPointedOut() throws IOException {
    write("a.f90", RACY);
    run("check --write-baseline base.json");
    write("a.f90", CLEAN);
    assertThat(run(BASELINED).err()).contains("1 of the baseline's findings did not appear");
  }

  @Test
  void aBaselineIsWrittenForTheWholeProjectAndCanBeTheConfiguredOne() throws IOException {
    write("racefort.toml", "baseline = 'base.json'\n");
    write("a.f90", RACY);
    write("b.f90", RACY);
    run("check --write-baseline base.json a.f90");
    String first = read("base.json");
    assertThat(run("check").out()).contains("2 findings in the baseline");
    run("check --write-baseline base.json");
    assertThat(read("base.json")).isEqualTo(first);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          ``                                     | 1: the file is empty
          []                                     | 1: expected an object
          {~"version": 2}                        | 2: this racefort reads only version 1; a later one may need a newer racefort
          {"version": 1, "findings": [~{}]}      | 2: 'level' is missing
          {"version": 1, "findings": []}~{}      | 2: there is more text after the end of the JSON
          {"version": 1,~"findings": [           | 2: not valid JSON: Unexpected end-of-input
          {"version": 1,~~<<<<<<< HEAD           | 3: not valid JSON: Unexpected character ('<' (code 60))
          """)
  void aBadBaselineIsNamedWithItsLine(String text, String complaint) throws IOException {
    write("a.f90", RACY);
    write("base.json", text.replace('~', '\n'));
    run(BASELINED).assertRefused("base.json:" + complaint);
  }
}
