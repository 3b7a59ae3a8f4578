package racefort.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;

class AllConfigsTest extends Sandbox {
  @Test
  void hiddenConstructsGetVerdictsAndFindingsNameTheirMacros() throws IOException {
    write("a.F90", "#ifdef FAST\n" + RACY + "#endif\n");
    write("b.F90", "#ifdef SAFE\n" + CLEAN + "#endif\n");
    assertThat(run("regions").out()).contains("a.F90:5: inactive", "-DFAST");
    run("explain a.F90:5").assertRefused("a.F90:5: #if hides this construct; add -DFAST");

    Run all = run("check --all-configs");
    assertThat(all.status()).isEqualTo(1);
    assertThat(all.out())
        .contains("only with: -DFAST\n")
        .endsWith("2 constructs: 1 race-free, 1 with findings, 0 undecided. 1 error.\n");
    assertThat(run("regions --all-configs").out())
        .containsPattern("a.F90:5: findings.*\n.*missing-private");
  }

  @Test
  void branchesThatExcludeEachOtherAreAllAnalysed() throws IOException {
    write(
        "a.F90",
        "#if defined(A)\n" + RACY + "#elif defined(B)\n" + RACY + "#else\n" + RACY + "#endif\n");
    String text = run("check --all-configs").out();
    assertThat(text)
        .contains("3 constructs: 0 race-free, 3 with findings")
        .doesNotContain("hidden by #if");
    assertThat(text.lines().filter(line -> line.contains("only with"))).hasSize(2);
  }

  @Test
  void nestedConditionsAddUp() throws IOException {
    write("a.F90", "#ifdef A\n#if B > 1\n" + RACY + "#endif\n#endif\n");
    assertThat(run("check --all-configs").out()).containsPattern("only with: -DA -DB=\\d+\n");
  }

  @Test
  void aFindingOfEveryConfigurationIsReportedOnce() throws IOException {
    write("a.F90", RACY + "#ifdef A\n" + CLEAN.replace("scale", "shift") + "#endif\n");
    Run run = run("check --all-configs");
    assertThat(run.files()).hasSize(1);
    assertThat(run.out()).doesNotContain("only with");
  }

  @Test
  void aConstructThatIsRacyUnderSomeMacrosIsNotRaceFree() throws IOException {
    write(
        "a.F90",
        CALLER
            + "#ifdef A\n"
            + CALLEE
            + CLEAN
            + "#else\n"
            + CALLEE.replace(" = 0", "")
            + "#endif\n");
    assertThat(run("regions").out()).contains("a.F90:4: race-free");
    assertThat(run("regions --all-configs").out())
        .containsPattern("a.F90:4: findings.*\n.*implicit-save");
  }

  @Test
  void aHiddenConstructThatReachesAKnownFindingIsTiedToIt() throws IOException {
    write("a.f90", CALLER + CALLEE);
    write("b.F90", "#ifdef A\n" + CALLER.replace("drive", "steer") + "#endif\n");
    assertThat(run("regions --all-configs").out())
        .containsPattern("b.F90:5: findings.*\n.*implicit-save");
    assertThat(run("check --all-configs --touching b.F90").files()).containsExactly("a.f90");
  }

  @Test
  void aFindingThatNeedsNoMacrosCanStillBeFixed() throws IOException {
    write("a.f90", RACY);
    write("b.F90", "#ifdef A\n" + RACY + "#endif\n");
    assertThat(run("check --all-configs --fix").files()).containsExactly("b.F90");
    assertThat(read("a.f90")).isEqualTo(CLEAN);
  }

  @Test
  void whatNoMacroShowsStaysInactive() throws IOException {
    write("a.F90", "#if 0\n" + RACY + "#endif\n");
    assertThat(run("check --all-configs").out()).contains("1 construct hidden by #if");
  }
}
