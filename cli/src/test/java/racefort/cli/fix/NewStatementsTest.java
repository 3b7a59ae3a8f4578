package racefort.cli.fix;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class NewStatementsTest {
  private static String move(String name, String text, String... variables) {
    Snippet snippet = new Snippet(name, text);
    return snippet.with(Arrays.stream(variables).map(snippet::move).toList());
  }

  private static String barrier(String name, String text, int line) {
    Snippet snippet = new Snippet(name, text);
    return snippet.with(List.of(snippet.barrierBefore(line)));
  }

  @Test
  void initializersBecomeTheFirstStatements() {
    String text =
        """
        subroutine s(x)
          real :: Total = 0.0, keep = 1, w(2) = [1., 2.] ! sums
          procedure(), pointer :: p => NULL()
          !$acc routine seq
          ! The work.
          !dir$ ivdep
          do i = 1, 2
          end do
        end
        """;

    assertThat(move("a.f90", text, "total", "w", "p"))
        .isEqualTo(
            """
            subroutine s(x)
              real :: Total, keep = 1, w(2) ! sums
              procedure(), pointer :: p
              !$acc routine seq
              Total = 0.0
              w = [1., 2.]
              p => NULL()
              ! The work.
              !dir$ ivdep
              do i = 1, 2
              end do
            end
            """);
  }

  @Test
  void aContinuedInitializerMovesWhole() {
    assertThat(move("a.f90", "subroutine s\nreal :: w(2) = [1., &\n  2.]\nw(1) = 3\nend\n", "w"))
        .isEqualTo("subroutine s\nreal :: w(2)\nw = [1., &\n  2.]\nw(1) = 3\nend\n");
  }

  @Test
  void aBlocksInitializerStaysInTheBlock() {
    assertThat(
            move("a.f90", "subroutine s\nx = 1\nblock\nreal :: t = 0\nt = x\nend block\nend", "t"))
        .isEqualTo("subroutine s\nx = 1\nblock\nreal :: t\nt = 0\nt = x\nend block\nend");
  }

  @Test
  void theAssignmentGoesBeforeALabelAndOutsideAnIf() {
    String head = "      SUBROUTINE S\n      REAL :: T";
    String tail = "#ifndef X\n   10 T = T + 1\n      GO TO 10\n#endif\n      END\n";

    assertThat(move("a.F", head + " = 0\n" + tail, "t")).isEqualTo(head + "\n      T = 0\n" + tail);
  }

  @Test
  void anInitializerStaysWhereAStatementCouldNotTakeItsPlace() {
    for (String body :
        List.of(
            "real :: t = 0; t = t + 1",
            "real :: t = 0\nt = 1\nentry other\nprint *, t",
            "#ifndef X\nreal :: t = 0\n#else\nreal :: t = 1\n#endif\nt = t + 1",
            "real :: t = 0\n#ifdef X\nprint *, t\n#endif\nt = 1",
            "#define DECLARE real :: t = 0\nDECLARE\nt = 1",
            "character :: t = '\u00e9'\nt = 'e'",
            "real :: t\ndata t /0./\nt = 1")) {
      String text = "subroutine s\n" + body + "\nend\n";

      assertThat(move("a.F90", text, "t")).isEqualTo(text);
    }
  }

  @Test
  void aBarrierFollowsTheFilesStyle() {
    assertThat(
            barrier("a.f90", "subroutine s\n!$omp parallel\n  x = 1\n!$omp end parallel\nend", 3))
        .contains("\n  !$omp barrier\n  x = 1\n");
    String fixed = "      SUBROUTINE S\nC$OMP PARALLEL\n      X = 1\nC$OMP END PARALLEL\n      END";
    assertThat(barrier("a.f", fixed, 3)).contains("\nC$OMP BARRIER\n      X = 1\n");
  }

  @Test
  void aBarrierIsNotPutInTheMiddleOfALine() {
    String text = "subroutine s\n!$omp parallel\ny = 1; x = 1\n!$omp end parallel\nend";

    assertThat(barrier("a.f90", text, 3)).isEqualTo(text);
  }
}
