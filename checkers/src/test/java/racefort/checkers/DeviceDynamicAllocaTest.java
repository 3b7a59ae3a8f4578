package racefort.checkers;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import racefort.dataflow.Facts;
import racefort.dataflow.library.Library;
import racefort.ir.Program;
import racefort.parser.FortranProgram;

class DeviceDynamicAllocaTest {
  @SuppressWarnings("InlineFormatString") // Too long to read in place.
  private static final String PROGRAM =
      """
      module m
        integer, parameter :: most = 8
      contains
        pure subroutine inner(n)
          integer, intent(in) :: n
          real :: work(n)
        end subroutine
        pure subroutine outer(n)
          integer, intent(in) :: n
          call inner(n)
        end subroutine
        pure function ramp(n) result(r)
          integer, intent(in) :: n
          real :: r(n)
        end function
        pure subroutine take(v, n)
          integer, intent(in) :: n
          real, intent(in) :: v(n)
        end subroutine
        subroutine kernel(a, x, fixed, n)
          real :: a(n, n), x(n), fixed(most)
          %s
          %s
          end do
        end subroutine
      end module
      """;

  private static final String TARGET = "!$omp target teams distribute\ndo i = 1, n";
  private static final String CONCURRENT = "do concurrent (i = 1:n)";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          block; real w(n); end block                 | the automatic array 'w'
          block; real w(size(x)); end block           | the automatic array 'w'
          block; character(n) :: t; end block         | the automatic string 't'
          call outer(n)                               | the automatic array 'work'
          a(:, i) = ramp(n)                           | the result of 'ramp'
          call take(2*x, n)                           | a temporary array
          a(:, i) = x + matmul(a, x)                  | a temporary array
          call take(a(i, :), n)                       | a temporary copy of 'a'
          a(:, i) = a(n:1:-1, i)                      | a temporary copy of 'a'
          """)
  void reports(String body, String what) {
    assertThat(check(TARGET, body, false))
        .singleElement()
        .satisfies(finding -> assertThat(finding.message()).contains(what))
        .satisfies(finding -> assertThat(finding.level()).isEqualTo(Level.WARNING));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "block; real w(2*most), z(size(fixed)); end block",
        "call take(a(:, i), n)",
        "call take(2*fixed, most)",
        "call take(2*x(i-1:i+1), 3)",
        "call take(a(i, 1:3), 3)",
        "a(:, i) = 2*a(:, i) + sin(x)",
        "x(i) = sum(a(:, i)*a(:, i))"
      })
  void staysSilent(String body) {
    assertThat(check(TARGET, body, false)).isEmpty();
  }

  @Test
  void reportsOnlyThePrivateCopiesOfRunTimeSize() {
    assertThat(
            check(
                "!$omp target teams distribute private(x, fixed)\ndo i = 1, n",
                "x = 0; fixed = 0",
                false))
        .extracting(Finding::variable)
        .containsExactly("x");
  }

  @Test
  void leavesHostCodeAlone() {
    assertThat(check("!$omp parallel do private(x)\ndo i = 1, n", "call outer(n)", true)).isEmpty();
  }

  @Test
  void onlyNotesDoConcurrentUnlessItIsOffloaded() {
    assertThat(check(CONCURRENT, "call outer(n)", false).get(0).level()).isEqualTo(Level.NOTE);
    assertThat(check(CONCURRENT, "call outer(n)", true).get(0).level()).isEqualTo(Level.WARNING);
  }

  @Test
  void showsTheWayFromTheConstructAndWarnsAgainstHoisting() {
    Finding finding = check(TARGET, "call outer(n)", false).get(0);
    assertThat(finding.flows().get(0))
        .extracting(Finding.Label::text)
        .containsExactly("target teams distribute", "call outer", "call inner", "allocated");
    assertThat(finding.advice()).contains("do not just move it out");
  }

  @Test
  void checksADeclareTargetProcedureWithNoCallerInSight() {
    Program program =
        FortranProgram.ofText("t.f90", "subroutine f(n)\n!$omp declare target\nreal w(n)\nend\n");
    Checker checker =
        new DeviceDynamicAlloca(new Facts(program, Library.builtIn()), Settings.defaults());
    assertThat(checker.check(program.proceduresNamed("f").get(0)))
        .extracting(Finding::variable)
        .containsExactly("w");
  }

  private static List<Finding> check(String loop, String body, boolean concurrentOnDevice) {
    Settings settings = new Settings(concurrentOnDevice, Set.of(), List.of(), Library.builtIn());
    return DeviceFindings.of(
        PROGRAM.formatted(loop, body), facts -> new DeviceDynamicAlloca(facts, settings));
  }
}
