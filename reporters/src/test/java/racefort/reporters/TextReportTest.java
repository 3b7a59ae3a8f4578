package racefort.reporters;

import static org.assertj.core.api.Assertions.assertThat;
import static racefort.reporters.Fixtures.HALO;
import static racefort.reporters.Fixtures.LOOP;
import static racefort.reporters.Fixtures.ROOT;
import static racefort.reporters.Fixtures.SAVED_POINTER;
import static racefort.reporters.Fixtures.file;
import static racefort.reporters.Fixtures.find;
import static racefort.reporters.Fixtures.finding;
import static racefort.reporters.Fixtures.report;
import static racefort.reporters.Fixtures.write;

import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import racefort.checkers.Finding.Label;
import racefort.checkers.Level;
import racefort.checkers.Results;
import racefort.checkers.Results.Doubt;
import racefort.checkers.Results.Judged;
import racefort.checkers.Results.Verdict;
import racefort.ir.Inventory;
import racefort.ir.Inventory.InactiveConstruct;
import racefort.ir.Inventory.Problem;
import racefort.ir.Inventory.Problem.Kind;
import racefort.ir.SourceFile;
import racefort.ir.Span;

class TextReportTest {
  @Test
  void showsBothAccessesTheRouteAndTheAdvice() throws IOException {
    assertThat(write(Format.TEXT, report(SAVED_POINTER)))
        .isEqualTo(
            """
            error[implicit-save]: threads share 'copier', because its initializer gives it the SAVE attribute
              --> halo.f90:22:34
            22 |     procedure(mover), pointer :: copier => null()
               |                                  ^^^^^^ initialized once, not on each call
            24 |       copier => gather
               |       ------ written here by every thread
              = reached from: tiles.f90:7 parallel do -> tiles.f90:9 call swap (exchange)
              = fix: drop the initializer; nullify 'copier' on entry if it can be read before it is set

            2 files, 1 construct: 0 race-free, 1 with findings, 0 undecided. 1 error.
            """);
  }

  @Test
  void colourAddsNothingButEscapes() throws IOException {
    StringWriter coloured = new StringWriter();
    Format.TEXT.write(report(SAVED_POINTER), coloured, true);

    assertThat(coloured.toString()).startsWith("\033[1;31merror[implicit-save]");
    assertThat(coloured.toString().replaceAll("\033\\[[0-9;]*m", ""))
        .isEqualTo(write(Format.TEXT, report(SAVED_POINTER)));
  }

  @Test
  void marksStayUnderTheirTextAfterTabsAndAccents() throws IOException {
    SourceFile source = file("a.f90", "\uFEFF\tprint *, 'é'; total = 1\r\n");

    assertThat(write(Format.TEXT, report(finding(Level.NOTE, find(source, "total"), "here"))))
        .contains(" 1 |     print *, 'é'; total = 1\n   |                   ^^^^^ here\n");
  }

  @Test
  void controlCharactersAreShownAndNotSent() throws IOException {
    SourceFile source = file("a.f90", "x = 1 ! \033[2J\007 \u009b \u202e\n");

    assertThat(write(Format.TEXT, report(finding(Level.ERROR, find(source, "x"), "a\nb\033"))))
        .contains("x = 1 ! ␛[2J␇ \uFFFD \uFFFD", "a␊b␛")
        .doesNotContain("\033");
  }

  @Test
  void aHugeLineIsCutAroundTheMark() throws IOException {
    SourceFile source = file("a.f90", "1+".repeat(50_000) + "needle" + "+1".repeat(50_000));

    assertThat(write(Format.TEXT, report(finding(Level.ERROR, find(source, "needle"), "here"))))
        .contains("| ...1+", "+needle+", "+1...\n")
        .hasSizeLessThan(2_000);
  }

  @Test
  void ofManyRelatedPlacesTheLaterOnesAreOnlyNamed() throws IOException {
    SourceFile source = file("a.f90", "v1\nv2\nv3\nv4\nv5\nv6\nv7\n");
    List<Label> related = new ArrayList<>();
    for (int line = 1; line <= 7; line++) {
      related.add(new Label(find(source, "v" + line), "here"));
    }
    Report report = report(finding(Level.ERROR, new Label(LOOP, "x"), related));

    assertThat(write(Format.TEXT, report))
        .contains(" 5 | v5\n", "  = see also: a.f90:6, a.f90:7\n")
        .doesNotContain("v6");
    assertThat(write(Format.HTML, report)).contains("Other places", "a.f90:7</span> here");
  }

  @Test
  void missingNamesAreListedOnceWithAHint() throws IOException {
    List<Problem> problems =
        List.of(
            new Problem(Kind.MISSING_MODULE, "mesh", LOOP),
            new Problem(Kind.MISSING_MODULE, "mesh", find(HALO, "if")),
            new Problem(Kind.MISSING_INCLUDE, "sizes.h", LOOP),
            new Problem(Kind.UNPARSED, "unexpected ')'", LOOP));

    assertThat(write(Format.TEXT, report(List.of(), problems)))
        .isEqualTo(
            """
            note: modules not found: mesh
              = hint: add their sources to the paths; a construct that depends on them is undecided
            note: includes not found: sizes.h
              = hint: name their folders with -I
            note: statements not parsed: tiles.f90:7
              = hint: 'racefort parse' says why

            2 files, 1 construct: 1 race-free, 0 with findings, 0 undecided. No findings. \
            Not analysed: 1 unparsed statement, 1 missing module, 1 missing include.
            """);
  }

  @Test
  void macrosFixesAndFilteredCountsAreShown() throws IOException {
    Fix fix = new Fix("move it", "it changes a result", List.of());
    Report report =
        new Report(
            report(SAVED_POINTER).results(),
            ROOT,
            "1",
            Map.of(SAVED_POINTER, fix),
            Map.of(SAVED_POINTER, List.of("-DGPU")),
            2,
            1);

    assertThat(write(Format.TEXT, report))
        .contains("  = only with: -DGPU\n")
        .contains("  = --fix --unsafe-fixes: move it (unsafe: it changes a result)\n")
        .endsWith("1 error, 2 findings suppressed, 1 finding in the baseline.\n");
  }

  @Test
  void regionsGiveEachVerdictWithItsReasons() throws IOException {
    Span other = find(HALO, "if");
    Doubt doubt = new Doubt("'solve' has no source", "", other);
    Results results =
        new Results(
            List.of(SAVED_POINTER),
            List.of(
                new Judged(other, "simd", "exchange", Verdict.UNDECIDED, List.of(doubt, doubt)),
                new Judged(LOOP, "parallel do", "sweep", Verdict.FINDINGS, List.of())),
            new Inventory(
                List.of(HALO),
                24,
                List.of(),
                List.of(new InactiveConstruct(other, List.of("-DGPU"))),
                List.of()),
            List.of("solve"),
            List.of());
    StringWriter out = new StringWriter();

    new Regions(new Report(results, ROOT, "1")).write(out, false);

    assertThat(out.toString())
        .isEqualTo(
            """
            halo.f90:23: undecided: simd in exchange
              halo.f90:23: 'solve' has no source
            tiles.f90:7: findings: parallel do in sweep
              halo.f90:22: implicit-save: threads share 'copier', because its initializer gives it \
            the SAVE attribute
            halo.f90:23: inactive: hidden by #if; shown by -DGPU

            1 file, 2 constructs: 0 race-free, 1 with findings, 1 undecided. 1 error. \
            Not analysed: 1 unknown callee, 1 construct hidden by #if.
            """);
  }
}
