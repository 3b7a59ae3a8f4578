package racefort.parser.source;

import static org.assertj.core.api.Assertions.assertThat;
import static racefort.parser.source.Scanned.fixed;
import static racefort.parser.source.Scanned.free;

import org.junit.jupiter.api.Test;

class LimitsTest {
  @Test
  void aStatementPastTheLimitCostsOnlyItself() {
    Scanned scanned =
        free("a = 1\nx = 0 &\n" + ("+1".repeat(50) + "&\n").repeat(20_001) + "+ 1\nb = 2\n");
    assertThat(scanned.statements()).containsExactly("a = 1", "REFUSED", "b = 2");
    assertThat(scanned.problems())
        .containsExactly("2 LIMIT a statement is longer than 2000000 characters");
  }

  @Test
  void aMacroThatExplodesCostsOnlyItsLine() {
    StringBuilder text = new StringBuilder("#define M0\n");
    for (int level = 1; level <= 60; level++) {
      text.append("#define M%d M%d M%d\n".formatted(level, level - 1, level - 1));
    }
    Scanned scanned = free(text + "x = M60\ny = 1 M1\n");
    assertThat(scanned.statements()).containsExactly("REFUSED", "y = 1");
    assertThat(scanned.problems())
        .containsExactly("62 LIMIT macros expand to more than 1000000 characters in one line");
  }

  @Test
  void deepNestingIsRefused() {
    Scanned calls = free("#define F(x) x\ny = " + "F(".repeat(300) + "1" + ")".repeat(300) + "\n");
    assertThat(calls.problems())
        .containsExactly("2 LIMIT macro calls are nested more than 200 deep");
    assertThat(free("#if " + "(".repeat(50_000) + "\n#endif\n").problems())
        .containsExactly("1 LIMIT a condition is nested more than 200 deep");
  }

  @Test
  void anUnclosedMacroCallHidesNoLaterStatement() {
    assertThat(free("#define F(x) x\ny = F(1\nz = 2\n").statements())
        .containsExactly("y = f(1", "z = 2");
    assertThat(fixed("#define F(x) x\n      y = F(1\n      z = F(2\n     & + 3)\n").statements())
        .containsExactly("y=f(1", "z=2+3");
  }

  @Test
  void templatesThatNeverEndAreStopped() {
    Scanned recursive = free("#:def f()\n$:f()\n$:f()\n#:enddef\n$:f()\nx = 1\n");
    assertThat(recursive.statements()).containsExactly("TEMPLATED", "x = 1");
    Scanned loops =
        free(
            "#:for i in range(9999)\n".repeat(4)
                + "#:set j = i\n"
                + "#:endfor\n".repeat(4)
                + "x = 1\n");
    assertThat(loops.statements()).containsExactly("TEMPLATED", "x = 1");
    assertThat(loops.problems())
        .anyMatch(problem -> problem.contains("LIMIT templates take more than"));
  }
}
