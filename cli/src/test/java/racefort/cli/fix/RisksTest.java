package racefort.cli.fix;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import racefort.checkers.Repair;

class RisksTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          # clause        | before the loop       | in it                                           | after it     | risk
          private t       | t = 1                 | t = a(i); a(i) = t                              | t = 2; d = t |
          private t       | t = 1                 | call set(t); a(i) = t                           |              |
          private t       | t = 1                 | call get(t); a(i) = t                           |              | read before
          private t       |                       | if (a(i) > 0) t = 1; a(i) = t                   |              | read before
          private t       |                       | t = a(i)                                        | d = t        | wanted after
          private t       |                       | t = a(i)                                        | call put(t)  | wanted after
          private t       |                       | t = a(i)                                        | call inner   | wanted after
          private d       |                       | d = a(i); a(i) = d                              |              | wanted after
          private t       | save t                | t = a(i); a(i) = t                              |              | wanted after
          private w       | real w(2)             | w(1) = i; w(2) = 0; a(i) = sum(w)               |              |
          private w       | real w(2)             | w(1) = i; a(i) = sum(w); w(2) = 0               |              | read before
          private w       | real w(2)             | if (i == 1) w = 1; a(i) = w(1)                  |              | read before
          private w       | real w(0:2)           | w(0:) = i; a(i) = w(1)                          |              |
          private w       | real w(0:2)           | w(1:2) = i; a(i) = w(0)                         |              | read before
          private w       | real w(3, 2)          | do k = 1, 3; w(k, :) = i; end do; a(i) = sum(w) |              |
          private w       | real w(3, 3)          | do k = 1, 3; w(k, k) = i; end do; a(i) = sum(w) |              | read before
          private w       | real w(3)             | do k = 1, 2; w(k) = i; end do; a(i) = sum(w)    |              | read before
          private w       | real w(3)             | do k = 1, 3; w(k) = i; a(i) = w(3); end do      |              | read before
          private w       | real w(3); w(2) = 1   | w(1) = i; a(i) = sum(w)                         |              | read before
          private w       | real w(n)             | w = i; a(i) = w(1)                              |              | not known
          private w       | real w(2 * 100, 0:99) | w = i; a(i) = w(1, 1)                           |              | large
          firstprivate t  | t = 1                 | a(i) = t                                        | d = t        |
          firstprivate k  | k = 0                 | k = k + 1; a(i) = k                             |              | read before
          lastprivate t   |                       | t = a(i)                                        | d = t        |
          lastprivate t   |                       | if (a(i) > 0) t = a(i)                          | d = t        | last iteration
          reduction + k   |                       | if (a(i) > 0) k = k + 1                         | d = k        |
          reduction + k   |                       | k = k + 1; a(i) = k                             |              | running value
          reduction + k   |                       | k = k + 1; if (a(i) > 0) k = 0                  |              | running value
          reduction + t   |                       | t = t + a(i)                                    |              | last bits
          reduction max t |                       | if (a(i) > t) t = a(i)                          |              |
          reduction max t |                       | t = max(t, a(i)); if (t > 1) d = 1              |              | running value
          """)
  void aClauseIsSafeOnlyIfNoResultCanChange(
      String clause, String before, String inside, String after, String risk) {
    String text =
        """
        subroutine s(a, n, d)
        real a(n), t
        %s
        !$omp parallel do
        do i = 1, n
        %s
        end do
        %s
        contains
        subroutine inner
        print *, t
        end subroutine
        subroutine set(x)
        real, intent(out) :: x
        x = 1
        end subroutine
        end
        """
            .formatted(orEmpty(before), inside, orEmpty(after));

    String found = new Risks().of(new Snippet("a.f90", text).clause(clause));

    assertThat(found).contains(orEmpty(risk));
    assertThat(found.isEmpty()).as(found).isEqualTo(risk == null);
  }

  private static String orEmpty(String text) {
    return text == null ? "" : text;
  }

  @Test
  void anotherLoopsPrivateCopyIsNotAUse() {
    String loop = "do i = 1, 9\nw(1) = i\na(i) = w(1)\nend do\n";
    String text =
        "subroutine s(a)\nreal a(9), w(1)\n!$omp parallel do\n%s!$omp parallel do %s(w)\n%send\n";

    assertThat(risk(text.formatted(loop, "private", loop), "private w")).isEmpty();
    assertThat(risk(text.formatted(loop, "firstprivate", loop), "private w")).isNotEmpty();
  }

  @Test
  void anArrayThatOneThreadFillsForTheOthersIsNotSafelyPrivate() {
    String text =
        """
        subroutine s
        real w(2)
        !$omp parallel
        !$omp single
        w(1) = 1
        !$omp end single
        print *, w(1)
        !$omp end parallel
        end
        """;

    assertThat(risk(text, "private w")).contains("read before");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          # clause      | declaration              | in the loop                | discards
          private d     | real d                   | d = i; a(i) = d            | false
          private d     | real d                   | d = i                      | true
          private d     | real, intent(inout) :: d | d = i; a(i) = d            | true
          lastprivate d | real, intent(out) :: d   | d = i                      | false
          lastprivate d | real d(2)                | d(1) = i                   | true
          private w     | real w(9)                | w(1) = i; a(i) = w(1)      | false
          private p     | real, pointer :: p(:)    | allocate(p(9)); p(i) = 1   | false
          private w     | real w(9)                | w(i) = i; a(i) = w(9 - i)  | true
          """)
  void aCopyThatWouldDiscardResultsIsRecognized(
      String clause, String declaration, String inside, boolean discards) {
    String text =
        "subroutine s(a, d)\nreal a(9)\n%s\n!$omp parallel do\ndo i = 1, 8\n%s\nend do\nend\n";
    Snippet snippet = new Snippet("a.f90", text.formatted(declaration, inside));

    assertThat(Losses.discardsResults(snippet.clause(clause))).isEqualTo(discards);
  }

  @Test
  void localityNeedsANewerCompilerUnlessTheLoopHasSome() {
    String text =
        "subroutine s\ndo concurrent (i = 1:9) %s\nt = i; u = t; k = k + 1\nend do\nend\n";

    assertThat(risk(text.formatted(""), "local t")).contains("Fortran 2018");
    assertThat(risk(text.formatted("local(u)"), "local t")).isEmpty();
    assertThat(risk(text.formatted("local(u)"), "reduce + k")).contains("Fortran 2023");
  }

  @Test
  void anInitializerMovesSafelyIfNothingNeedsItsStorageToLast() {
    Snippet snippet =
        new Snippet(
            "a.f90",
            "subroutine s\nreal :: t = 0, big(99999) = 0\nreal, target :: u = 0\nt = 1\nend");
    Repair.MoveInitializer plain = (Repair.MoveInitializer) snippet.move("t");
    Risks risks = new Risks();

    assertThat(risks.of(plain)).isEmpty();
    assertThat(risks.of(new Repair.MoveInitializer(plain.variable(), true))).contains("serial");
    assertThat(risks.of(snippet.move("big"))).contains("stack");
    assertThat(risks.of(snippet.move("u"))).contains("outlive");
    assertThat(risks.of(snippet.barrierBefore(4))).contains("barrier");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "real :: t = 0; if (x > 0) t = x; x = t",
        "real :: t = 0; do k = 1, int(x); t = k; end do; x = t",
        "real :: t(3) = 0; t(int(x)) = x; x = sum(t)",
        "character(8) :: t = ''; t(1:int(x)) = 'a'; x = len_trim(t)",
        "real :: t(3) = 0\n!$omp do\ndo k = 1, 3; t(k) = k; end do; x = sum(t)"
      })
  void anInitializerIsUnsafeToMoveIfAnyPathReadsAnOldValue(String body) {
    Snippet snippet = new Snippet("a.f90", "subroutine s(x)\n" + body + "\nend\n");

    assertThat(new Risks().of(snippet.move("t"))).contains("serial results");
  }

  private static String risk(String text, String clause) {
    return new Risks().of(new Snippet("a.f90", text).clause(clause));
  }
}
