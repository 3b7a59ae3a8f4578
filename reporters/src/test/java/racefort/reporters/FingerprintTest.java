package racefort.reporters;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import racefort.checkers.Level;
import racefort.ir.Span;

class FingerprintTest {
  private static String of(String name, String text) {
    Span span = Fixtures.find(Fixtures.file(name, text), "=");
    return Fingerprint.of(Fixtures.finding(Level.ERROR, span, text), Fixtures.ROOT);
  }

  @Test
  void survivesMovedLinesReformattingAndRewording() {
    assertThat(of("a.f90", "\n! new\n   X=Y(I)\r\n")).isEqualTo(of("a.f90", "x = y(i)\n"));
  }

  @Test
  void tellsStatementsAndFilesApart() {
    assertThat(of("a.f90", "x = y(i)")).isNotIn(of("a.f90", "x = y(j)"), of("b.f90", "x = y(i)"));
  }

  @Test
  void staysTheSameSoThatOldBaselinesHold() {
    assertThat(of("a.f90", "x = y(i)")).isEqualTo("a50132173af74278");
  }
}
