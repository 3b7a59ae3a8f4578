package racefort.checkers;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import racefort.checkers.Results.Verdict;
import racefort.dataflow.calls.Calls;
import racefort.parser.FortranProgram;

/** What is past a limit leaves its construct undecided, and what is within one does not. */
class OutsizedInputTest {
  @Test
  void aChainOfCalls() {
    assertThat(verdict(chain(Calls.DEEPEST), "call p1(a(i))")).isEqualTo(Verdict.RACE_FREE);
    assertThat(verdict(chain(Calls.DEEPEST + 1), "call p1(a(i))")).isEqualTo(Verdict.UNDECIDED);
  }

  @Test
  void aDesignator() {
    assertThat(verdict("", "a(i) = x" + "%next".repeat(99) + "%v")).isEqualTo(Verdict.RACE_FREE);
    assertThat(verdict("", "a(i) = x" + "%next".repeat(100) + "%v")).isEqualTo(Verdict.UNDECIDED);
  }

  @Test
  void aPreprocessorCondition() {
    IntFunction<String> hidden =
        depth -> "#if " + "(".repeat(depth) + "0" + ")".repeat(depth) + "\na(1) = i\n#endif";
    assertThat(verdict("", hidden.apply(100))).isEqualTo(Verdict.RACE_FREE);
    assertThat(verdict("", hidden.apply(300))).isEqualTo(Verdict.UNDECIDED);
  }

  @Test
  void aTemplateLoop() {
    IntFunction<String> loops =
        count -> ("#:for k in range(" + count + ")\n").repeat(2) + "#:set m=k\n#:endfor\n#:endfor";
    assertThat(verdict("", loops.apply(10))).isEqualTo(Verdict.RACE_FREE);
    assertThat(verdict("", loops.apply(100_000))).isEqualTo(Verdict.UNDECIDED);
  }

  @Test
  void manyStoresThatMayEachBeSkipped() {
    IntFunction<String> stores =
        count -> lines(count, k -> "if (n == " + k + ") t = 1") + "\na(i) = t";
    assertThat(verdict("", stores.apply(1))).isEqualTo(Verdict.FINDINGS);
    assertThat(verdict("", stores.apply(1000))).isEqualTo(Verdict.UNDECIDED);
  }

  private static String chain(int length) {
    return lines(
        length,
        k -> {
          String action = k < length ? "call p" + (k + 1) + "(y)" : "y = 1";
          return "subroutine p" + k + "(y)\n" + action + "\nend";
        });
  }

  private static String lines(int count, IntFunction<String> line) {
    return IntStream.rangeClosed(1, count).mapToObj(line).collect(joining("\n"));
  }

  private static Verdict verdict(String others, String body) {
    String source =
        """
        %s
        subroutine s(a, n)
        type node
          type(node), pointer :: next
          real :: v
        end type
        type(node) :: x
        real :: a(n)
        !$omp parallel do private(t)
        do i = 1, n
        %s
        end do
        end
        """
            .formatted(others, body);
    Results results =
        new Analyzer(FortranProgram.ofText("big.F90", source), Settings.defaults()).run();
    assertThat(results.failures()).isEmpty();
    return results.constructs().get(0).verdict();
  }
}
