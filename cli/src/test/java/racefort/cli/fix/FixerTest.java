package racefort.cli.fix;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import racefort.checkers.Finding;
import racefort.checkers.Repair;
import racefort.checkers.Results;
import racefort.cli.io.RunFailure;
import racefort.cli.samples.Samples;
import racefort.ir.Span;
import racefort.parser.Sources;
import racefort.reporters.Fix;

class FixerTest {
  private static final String SCRATCH = "t = a(i); a(i) = t * t";

  @TempDir Path folder;
  private int analyses;

  private Path write(String name, String loopBody) throws IOException {
    String text =
        "subroutine %s(a, n, total)\nreal a(n)\n!$omp parallel do\ndo i = 1, n\n%s\nend do\nend\n";
    return Files.writeString(
        folder.resolve(name + ".f90"), text.formatted(name, loopBody), ISO_8859_1);
  }

  private Fixer.Plan plan(boolean unsafe) throws IOException {
    return plan(unsafe, finding -> finding);
  }

  private Fixer.Plan plan(boolean unsafe, UnaryOperator<Finding> change) throws IOException {
    Sources sources = Samples.sources(folder);
    Results before = Samples.analyse(sources);
    assertThat(before.findings()).isNotEmpty();
    return Fixer.plan(
        sources,
        edits -> {
          analyses++;
          return Samples.analyse(sources, edits);
        },
        before,
        before.findings().stream().map(change).toList(),
        unsafe);
  }

  private static List<String> descriptions(Fixer.Plan plan) {
    return plan.fixes().values().stream().map(Fix::description).sorted().toList();
  }

  /** The finding with other clauses proposed for its variable. */
  private static Finding proposing(Finding finding, String... clauses) {
    Repair.SetClause own = (Repair.SetClause) finding.repairs().get(0);
    List<Repair> repairs = new ArrayList<>();
    for (String clause : clauses) {
      repairs.add(new Repair.SetClause(own.construct(), clause, "", own.variable()));
    }
    return new Finding(
        finding.rule(),
        finding.level(),
        finding.message(),
        finding.variable(),
        finding.aliases(),
        finding.procedure(),
        finding.primary(),
        finding.related(),
        finding.flows(),
        finding.advice(),
        repairs,
        finding.constructs());
  }

  @Test
  void manyFixesAreVerifiedInOneAnalysis() throws IOException {
    for (int file = 0; file < 10; file++) {
      write("s" + file, "t = a(i); u = t + 1; a(i) = t * u");
    }

    Fixer.Plan plan = plan(false);
    plan.patch().apply(folder);

    assertThat(plan.fixes()).hasSize(20);
    assertThat(analyses).isEqualTo(1);
    assertThat(Files.readString(folder.resolve("s7.f90"))).contains("do private(t, u)\n");
    assertThat(Samples.analyse(Samples.sources(folder)).findings()).isEmpty();
  }

  @Test
  void anUnsafeFixIsWithheldUnlessItIsAskedFor() throws IOException {
    write("s", "total = total + a(i)");

    assertThat(plan(false)).returns(1, Fixer.Plan::withheld).matches(p -> p.fixes().isEmpty());
    assertThat(analyses).isZero();
    assertThat(descriptions(plan(true))).containsExactly("add reduction(+:total) at line 3");
  }

  @Test
  void undecidedIsNotEnoughAndCostsNoOtherFix() throws IOException {
    write("doubtful", SCRATCH + "\nthis does not parse");
    write("sound", SCRATCH);

    assertThat(plan(true).patch().contents()).containsOnlyKeys(folder.resolve("sound.f90"));
  }

  @Test
  void aDoubtThatOnlyTheEditedCodeRaisesRejectsTheFix() throws IOException {
    write("s", SCRATCH);
    Sources sources = Samples.sources(folder);
    Results before = Samples.analyse(sources);

    for (String doubted : List.of("t", "", "a")) {
      Fixer.Plan plan =
          Fixer.plan(
              sources,
              edits -> doubting(Samples.analyse(sources, edits), doubted),
              before,
              before.findings(),
              true);

      assertThat(plan.fixes()).as(doubted).hasSize(doubted.equals("a") ? 1 : 0);
    }
  }

  private static Results doubting(Results results, String variable) {
    Span span = results.constructs().get(0).span();
    List<Results.Doubt> doubts = List.of(new Results.Doubt("a reason", variable, span));
    Results.Judged undecided = new Results.Judged(span, "", "", Results.Verdict.UNDECIDED, doubts);
    return new Results(
        results.findings(), List.of(undecided), results.inventory(), List.of(), List.of());
  }

  @Test
  void aRepairThatBringsANewFindingGivesWayToTheNext() throws IOException {
    Files.writeString(
        folder.resolve("s.f90"),
        "subroutine s(a)\nreal a(9)\n!$omp parallel do\ndo i = 1, 9\n"
            + SCRATCH
            + "\nend do\nprint *, t\nend\n");

    assertThat(plan(true, finding -> proposing(finding, "private")).fixes()).isEmpty();
    assertThat(descriptions(plan(true, finding -> proposing(finding, "private", "lastprivate"))))
        .containsExactly("add lastprivate(t) at line 3");
  }

  @Test
  void aCalleeWithNoSourceDoesNotBlockAPrivateCopy() throws IOException {
    write("s", "t = a(i); a(i) = t; call elsewhere(i)");

    assertThat(descriptions(plan(false))).containsExactly("add private(t) at line 3");
  }

  @Test
  void aFindingThatStaysDoesNotCountAsNewOnceItsLineHasMoved() throws IOException {
    write("s", "t = a(i); a(i + 1) = t");

    assertThat(descriptions(plan(false))).containsExactly("add private(t) at line 3");
  }

  @Test
  void theDiffKeepsBytesAndLineEndsAndTheTerminalGetsNoControls() throws IOException {
    Files.writeString(
        folder.resolve("a b.f90"),
        "real a(9) ! \u00e9\033\r\n!$omp parallel do\r\ndo i = 1, 9; "
            + SCRATCH
            + "; end do\r\nend",
        ISO_8859_1);
    Patch patch = plan(false).patch();
    ByteArrayOutputStream piped = new ByteArrayOutputStream();
    ByteArrayOutputStream shown = new ByteArrayOutputStream();

    patch.writeDiff(piped, folder, false);
    patch.writeDiff(shown, folder, true);

    assertThat(piped.toString(ISO_8859_1))
        .isEqualTo(
            """
            --- a/a b.f90\t
            +++ b/a b.f90\t
            @@ -1,4 +1,4 @@
             real a(9) ! \u00e9\033\r
            -!$omp parallel do\r
            +!$omp parallel do private(t)\r
             do i = 1, 9; t = a(i); a(i) = t * t; end do\r
             end
            \\ No newline at end of file
            """);
    assertThat(shown.toString(ISO_8859_1)).contains("do private(t)\n").doesNotContain("\033", "\r");
  }

  @Test
  void nothingIsWrittenIfAFileChangedMeanwhile() throws IOException {
    Path first = write("first", SCRATCH);
    write("second", SCRATCH);
    Patch patch = plan(false).patch();
    Path second = write("second", SCRATCH + " ! edited");

    assertThatThrownBy(() -> patch.apply(folder))
        .isInstanceOf(RunFailure.class)
        .hasMessage("second.f90 changed while it was analysed; nothing was fixed");
    assertThat(first).content().doesNotContain("private");
    assertThat(second).content().contains("! edited");
  }
}
