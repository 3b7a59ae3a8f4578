package racefort.reporters;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import racefort.checkers.Finding;
import racefort.checkers.Finding.Label;
import racefort.checkers.Level;
import racefort.checkers.Results;
import racefort.checkers.Results.Judged;
import racefort.checkers.Results.Verdict;
import racefort.checkers.Rule;
import racefort.ir.Inventory;
import racefort.ir.SourceFile;
import racefort.ir.Span;

/** Reports made without an analysis. */
final class Fixtures {
  static final Path ROOT = Path.of("project").toAbsolutePath();

  static final SourceFile HALO =
      file(
          "halo.f90",
          "\n".repeat(21)
              + "    procedure(mover), pointer :: copier => null()\n"
              + "    if (packing) then\n"
              + "      copier => gather\n");
  static final SourceFile TILES =
      file(
          "tiles.f90",
          "\n".repeat(6) + "  !$omp parallel do\n  do t = 1, n\n    call swap(t)\n  end do\n");
  static final Span LOOP = find(TILES, "!$omp parallel do");

  static final Finding SAVED_POINTER =
      new Finding(
          Rule.IMPLICIT_SAVE,
          Level.ERROR,
          "threads share 'copier', because its initializer gives it the SAVE attribute",
          "copier",
          List.of("mover"),
          "exchange",
          new Label(find(HALO, "copier"), "initialized once, not on each call"),
          List.of(
              new Label(last(HALO, "copier"), "written here by every thread"),
              new Label(LOOP, "runs in parallel")),
          List.of(
              List.of(
                  new Label(LOOP, "parallel do"),
                  new Label(find(TILES, "call swap"), "call swap (exchange)"),
                  new Label(last(HALO, "copier"), "written"))),
          "drop the initializer; nullify 'copier' on entry if it can be read before it is set",
          List.of(),
          List.of(LOOP));

  private Fixtures() {}

  static SourceFile file(String name, String text) {
    return new SourceFile(ROOT.resolve(name), text.getBytes(UTF_8));
  }

  static Span find(SourceFile file, String text) {
    return at(file, file.text(0, file.bytes().length).indexOf(text), text);
  }

  static Span last(SourceFile file, String text) {
    return at(file, file.text(0, file.bytes().length).lastIndexOf(text), text);
  }

  private static Span at(SourceFile file, int index, String text) {
    int start = file.text(0, file.bytes().length).substring(0, index).getBytes(UTF_8).length;
    return new Span(file, start, start + text.getBytes(UTF_8).length);
  }

  /** A finding that says {@code text} wherever a finding can say something. */
  static Finding finding(Level level, Span span, String text) {
    return finding(level, new Label(span, text), List.of(new Label(span, text)));
  }

  static Finding finding(Level level, Label label, List<Label> related) {
    String text = label.text();
    return new Finding(
        Rule.DATA_RACE,
        level,
        text,
        "x",
        List.of(),
        "work",
        label,
        related,
        List.of(List.of(label)),
        text,
        List.of(),
        List.of(LOOP));
  }

  static Report report(Finding... findings) {
    return report(List.of(findings), List.of());
  }

  static Report report(List<Finding> findings, List<Inventory.Problem> problems) {
    Verdict verdict = findings.isEmpty() ? Verdict.RACE_FREE : Verdict.FINDINGS;
    Results results =
        new Results(
            findings,
            List.of(new Judged(LOOP, "parallel do", "sweep", verdict, List.of())),
            new Inventory(List.of(HALO, TILES), 34, problems, List.of(), List.of()),
            List.of(),
            List.of());
    return new Report(results, ROOT, "1.2.3");
  }

  static String write(Format format, Report report) throws IOException {
    StringWriter out = new StringWriter();
    format.write(report, out, false);
    return out.toString();
  }
}
