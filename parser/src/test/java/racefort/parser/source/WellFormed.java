package racefort.parser.source;

import static org.assertj.core.api.Assertions.assertThat;

import racefort.ir.Span;

/** What {@link PrescannedFile} promises, whatever the input was. */
public final class WellFormed {
  private WellFormed() {}

  public static void check(PrescannedFile file) {
    for (int at = 0; at < file.size(); at++) {
      assertThat(file.text(file.start(at), file.end(at)))
          .isNotEmpty()
          .doesNotContain("\n", "\t")
          .doesNotStartWith(" ")
          .doesNotEndWith(" ");
      assertThat(file.text()[file.end(at)]).isEqualTo((byte) '\n');
      check(file.span(at));
    }
    file.problems().forEach(problem -> check(problem.span()));
    file.inactive().forEach(hidden -> check(hidden.span()));
    file.comments().forEach(WellFormed::check);
  }

  public static void check(Span span) {
    assertThat(span.start()).isBetween(0, span.end());
    assertThat(span.end()).isLessThanOrEqualTo(span.file().bytes().length);
  }
}
