package racefort.dataflow.sharing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import racefort.ir.Stmt;
import racefort.parser.FortranProgram;

class DataSharingTest {
  /** One line a leaf, with the variables that it does not simply share. */
  private static List<String> tables(String body) {
    String text =
        """
        subroutine s(a, d, open, n)
        real :: a(n, n), open(*), t, u, v, w
        real, allocatable :: held
        real, save :: kept, own
        character(4) :: word
        !$omp threadprivate(own)
        """
            + body
            + "end subroutine\n";
    List<String> lines = new ArrayList<>();
    describe(FortranProgram.ofText("t.f90", text).proceduresNamed("s").get(0).body(), null, lines);
    return lines;
  }

  private static void describe(List<Stmt> block, DataSharing enclosing, List<String> lines) {
    for (Stmt stmt : block) {
      boolean leaf = stmt instanceof Stmt.Omp || stmt instanceof Stmt.Concurrent;
      DataSharing table = leaf ? DataSharing.of(stmt, enclosing) : enclosing;
      if (leaf) {
        lines.add(
            table.variables().stream()
                .filter(each -> table.entry(each).sharing() != Sharing.SHARED)
                .map(
                    each ->
                        each + "=" + table.entry(each).sharing().name().toLowerCase(Locale.ROOT))
                .sorted()
                .collect(Collectors.joining(" ")));
      }
      stmt.blocks().forEach(nested -> describe(nested, table, lines));
    }
  }

  @Test
  void aSequentialIndexIsPrivateInTheRegionAndADividedOneInItsLoop() {
    assertThat(
            tables(
                """
                !$omp parallel
                !$omp do collapse(2)
                do i = 1, n
                  do j = 1, n
                    do k = 1, n
                      print *, (a(m, k), m = 1, n), own
                    end do
                  end do
                end do
                !$omp end parallel
                """))
        .containsExactly(
            "k=private m=private own=threadprivate", "i=private j=private own=threadprivate");
  }

  @Test
  void defaultPrivateSparesWhatIsPredetermined() {
    assertThat(
            tables(
                """
                associate (alias => t)
                !$omp parallel default(private) shared(i)
                block
                  real :: inner
                  real, save :: lasting
                  do i = 1, 2
                    inner = lasting + open(1) + alias + u
                  end do
                end block
                !$omp end parallel
                end associate
                """))
        .containsExactly("inner=private u=private");
  }

  @Test
  void eachClauseOfACombinedConstructGoesToItsLeaves() {
    assertThat(
            tables(
                """
                !$omp target teams distribute parallel do private(t) firstprivate(u) &
                !$omp lastprivate(v) reduction(+:w)
                do i = 1, 9
                end do
                """))
        .containsExactly(
            "i=firstprivate u=firstprivate v=mapped w=mapped",
            "w=reduction",
            "i=private u=firstprivate v=lastprivate",
            "",
            "i=private t=private u=firstprivate v=lastprivate w=reduction");
  }

  @Test
  void aSimdIndexIsLinearAndTwoClausesCombine() {
    assertThat(tables("!$omp do simd firstprivate(t) lastprivate(t)\ndo i = 1, 9\nend do\n"))
        .containsExactly("i=lastprivate t=first_and_lastprivate", "i=linear t=lastprivate");
  }

  @Test
  void aTaskSharesOnlyWhatTheWholeTeamShares() {
    String task = "!$omp task\nt = d + u + kept\n!$omp end task\n";
    assertThat(tables(task)).containsExactly("d=firstprivate t=firstprivate u=firstprivate");
    assertThat(tables("!$omp parallel private(u)\n" + task + "!$omp end parallel\n"))
        .containsExactly("u=private", "u=firstprivate");
  }

  @Test
  void aTargetCopiesOnlyPlainScalars() {
    String body = "\nt = a(1, 1) + held + len(word) + u\n!$omp end target\n";
    assertThat(tables("!$omp target map(to: u)" + body))
        .containsExactly("a=mapped held=mapped t=firstprivate u=mapped word=mapped");
    assertThat(
            tables(
                "!$omp target defaultmap(tofrom: scalar) defaultmap(firstprivate: aggregate)"
                    + body))
        .containsExactly("a=firstprivate held=mapped t=mapped u=mapped word=firstprivate");
  }

  @Test
  void doConcurrentLeavesUnlistedVariablesUnspecified() {
    assertThat(
            tables(
                "do concurrent (i = 1:9) local(t) local_init(u) shared(v)\nt = u + v + w\nend do\n"))
        .containsExactly("i=private t=private u=firstprivate w=unspecified");
  }
}
