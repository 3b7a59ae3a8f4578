package racefort.checkers;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import racefort.dataflow.library.Library;

/** In the short programs, {@code @} starts a target directive and {@code ;} a new line. */
class DeviceMapTest {
  private static final String MODULE =
      """
      module m
        type grid
          real, pointer :: p(:)
          real, allocatable :: h(:)
          real :: fixed(10)
        end type
        real, allocatable :: field(:)
        real :: gain
        !$omp declare target(gain)
      contains
        subroutine twice(v)
          real :: v(:)
          !$omp target map(tofrom: v)
          v = 2*v
          !$omp end target
        end subroutine
        subroutine show(v)
          real :: v(:)
          print *, v
        end subroutine
        subroutine fetch(v)
          real :: v(:)
          !$omp target update from(v)
        end subroutine
        subroutine maybe_show(v, wanted)
          real :: v(:)
          logical :: wanted
          if (wanted) print *, v
        end subroutine
        real function scaled(x)
          !$omp declare target
          scaled = gain*x
        end function
      end module
      """;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a | without copying it back | @ map(to: a); a = a + 1; @end; print *, a
          a | without copying it back | @ enter data map(to: a); call twice(a); @ exit data map(release: a); call show(a)
          a | host reads a stale      | @ data map(a); call twice(a); call show(a); @end data
          a | host reads a stale      | @ data map(a); do k = 1, n; call twice(a); if (k > 3) print *, a(1); end do; @end data
          a | device reads a stale    | @ data map(to: a); a(1) = 2; @; b = a; @end; @end data
          a | device reads a stale    | @ data map(to: a); do k = 1, n; @; b = a; @end; a = k; end do; @end data
          a | device reads a stale    | @ data map(to: a); do k = 1, n; if (k == 3) a = 1; @; b = a; @end; @ update to(a); end do; @end data
          a | without copying it back | do k = 1, n; a = 0; @ map(to: a); do i = 1, n; a(i) = 1; end do; @end; print *, a; end do
          a | without copying it back | @ map(to: a) if(s > 0) device(1); a = 1; @end; print *, a
          a | device reads a stale    | @ data map(to: a); a = 1; @ update to(a(1:2), a(3:n-1)); @; b = a; @end; @end data
          field | host reads a stale  | read *, k; allocate(field(k)); @ data map(field); call twice(field); @ update from(field(1:1)); print *, field; @end data
          a | older copy replaces     | @ data map(a); a = 2; @end data; print *, a
          a | does not copy it in     | @ map(from: a); do i = 1, n; a(i) = a(i) + 1; end do; @end
          a | does not copy it in     | @ map(from: a); do i = 1, n; if (b(i) > 0) a(i) = a(i) + 1; end do; @end
          a | does not copy it in     | @ enter data map(alloc: a); call twice(a)
          a | never set               | @ map(from: a); do i = 2, n - 1; a(i) = 1; end do; @end; print *, sum(a)
          a | host reads a stale      | @ data map(a); call twice(a); @ update from(a(1:n/2)); print *, a; @end data
          a | outside the mapped      | @ map(a(1:n-1)); do i = 1, n; a(i) = 1; end do; @end
          field | outside the mapped  | read *, k; allocate(field(k)); @ map(field(1:k/2)); do i = 1, k; field(i) = 1; end do; @end
          field | host reads a stale  | allocate(field(n)); @ enter data map(to: field); @; field = 1; @end; print *, field
          s | is firstprivate         | @; s = sum(a); @end; print *, s
          s | is firstprivate         | @; !$omp parallel do reduction(+: s); do i = 1, n; s = s + a(i); end do; @end; print *, s
          gain | device reads a stale | gain = 2; @; a(1) = scaled(1.0); @end
          g%p | its pointers point at | allocate(g%p(n)); @ map(g); g%p(1) = 1; @end
          g%h | allocatable component | allocate(g%h(n), g%p(n)); @ map(g%p); g%p = g%h; @end
          g | without copying it back | @ map(to: g); g%fixed = 1; @end; print *, g%fixed
          a | without copying it back | associate (c => a); @ map(to: a); a = 1; @end; print *, c; end associate
          """)
  void reports(String variable, String message, String statements) {
    assertThat(check(main(statements)))
        .singleElement()
        .satisfies(
            finding -> {
              assertThat(finding.message()).contains(message);
              assertThat(finding.level()).isNotEqualTo(Level.NOTE);
              assertThat(
                      finding.variable().equals(variable) || finding.aliases().contains(variable))
                  .isTrue();
            });
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "call twice(a); call show(a)",
        "read *, k; allocate(field(k)); @ map(alloc: field); field(1) = 0; field(2) = 0; b = sum(field); @end",
        "@ data map(to: a); a = 1; @ update to(a(1:2), a(3:n)); @; b = a; @end; @end data",
        "@ data map(to: a) device(0); a = 1; @ device(1); b = a; @end; @end data",
        "@ data map(to: a); a = 1; @ if(s > 0); b = a; @end; @end data",
        "@ data map(a); call twice(a); call fetch(a); call show(a); @end data",
        "@ data map(to: a); @ map(always, from: a); a = 1; @end; print *, a; @end data",
        "@ data map(a); call twice(a); print *, size(a); @end data; print *, a",
        "@ data map(a); call twice(a); call maybe_show(a, .false.); @end data",
        "@ data map(a); call twice(a); call elsewhere(a); print *, a; @end data",
        "@ data map(a); do k = 1, n; call twice(a); if (k == n) call fetch(a); end do; print *, a; @end data",
        "@ data map(to: a); do k = 1, n; @; b = a; @end; a = k; @ update to(a); end do; @end data",
        "@ data map(to: a); do k = 1, n; @; b(k) = a(k); @end; a(k) = 0; end do; @end data",
        "@ data map(a); @; a(2:n) = 1; @end; print *, a(1); @end data",
        "@ data map(a); call twice(a); @ update from(a(3:3)); print *, a(3); @end data",
        "@ data map(a); call twice(a); do concurrent (i = 1:n); b(i) = a(i); end do; @end data",
        "@ data map(to: a); if (s > 0) a = 1; if (s <= 0) call twice(a); @end data",
        "@ map(alloc: a); a(1) = 0; do i = 2, n; a(i) = a(i-1); end do; @end",
        "@ map(alloc: a); do i = 1, n; if (i > 1) b(i) = a(i-1); a(i) = 1; end do; @end",
        "@ map(alloc: a); do i = 1, n; do k = 1, i - 1; b(i) = a(k); end do; a(i) = 1; end do; @end",
        "@ map(a(1:n-1)); do i = 1, n; if (i < n) a(i) = 1; end do; @end",
        "@ map(from: a); do i = 2, n; a(i) = 1; end do; @end; print *, a(2:n)",
        "@ map(to: a); a = 1; @end; a = 2; print *, a",
        "@; s = 1; a = s; @end; s = 2; print *, s",
        "do k = 1, n; @; s = 1; a = s; @end; @; s = 2; b = s; @end; end do",
        "@; do i = 1, n; a(i) = 1; end do; @end; do i = 1, n; print *, a(i); end do",
        "@ teams distribute reduction(+: s); do i = 1, n; s = s + a(i); end do; print *, s",
        "gain = 2; @ update to(gain); @; a(1) = scaled(1.0); @end",
        "allocate(g%p(n)); @ map(g, g%p); g%p(1) = 1; @end; print *, g%p"
      })
  void staysSilent(String statements) {
    assertThat(check(main(statements))).isEmpty();
  }

  @Test
  void staysSilentWhenACallerOutOfSightMayHaveMappedTheData() {
    assertThat(check(expand("subroutine f(a); real a(9); @ map(from: a); a = a + 1; @end; end")))
        .isEmpty();
    assertThat(
            check(
                expand(
                    "subroutine f(a); real, intent(out) :: a(9); @ map(to: a); a = 1; @end; end")))
        .isEmpty();
  }

  @Test
  void reportsWhatNoCallerCanMend() {
    assertThat(
            check(expand("subroutine f(a); real a(9); @ map(to: a); a = 1; @end; print *, a; end")))
        .hasSize(1);
    assertThat(check(expand("subroutine f(s); real, intent(out) :: s; @; s = 1; @end; end")))
        .hasSize(1);
  }

  @Test
  void followsDoConcurrentOnlyWhenItIsKnownToBeOffloaded() {
    String text =
        main("@ data map(a); do concurrent (i = 1:n); a(i) = 1; end do; print *, a; @end data");
    Settings device = new Settings(true, Set.of(), List.of(), Library.builtIn());
    assertThat(check(text)).isEmpty();
    assertThat(DeviceFindings.of(text, facts -> new DeviceMap(facts, device))).hasSize(1);
  }

  @Test
  void honoursUnifiedSharedMemory() {
    String text = "real a(9); @ map(to: a); a = 1; @end; print *, a; end";
    assertThat(check(expand("program p; " + text))).hasSize(1);
    assertThat(check(expand("program p; !$omp requires unified_shared_memory; " + text))).isEmpty();
  }

  @Test
  void onlyNotesAConstantThatIsAlwaysStoredInAScalar() {
    assertThat(check(main("@; if (a(1) > 0) s = 1; @end; print *, s")))
        .extracting(Finding::level)
        .containsExactly(Level.ERROR);
    assertThat(check(main("@; s = 1; @end; if (s == 1) stop 1")))
        .extracting(Finding::level)
        .containsExactly(Level.NOTE);
  }

  @Test
  void onlyNotesAMarkerThatIsExpectedToStayBehind() {
    assertThat(levels("a = 1; @ map(to: a); a = 2; @end; if (any(a /= 1)) stop 1"))
        .containsExactly(Level.NOTE);
    assertThat(levels("a = 1; @ map(to: a); a = 2; @end; if (any(a /= 2)) stop 1"))
        .containsExactly(Level.ERROR);
    assertThat(levels("a = 1; @ map(to: a); a = 2; @end; if (abs(a(1) - 2) > 0.1) stop 1"))
        .containsExactly(Level.ERROR);
    assertThat(levels("a = 1; @ map(to: a); a = 2; @end; print *, a")).containsExactly(Level.ERROR);
    assertThat(levels("a = 1; @ map(to: a); a = a + 1; @end; if (any(a /= 2)) stop 1"))
        .containsExactly(Level.ERROR);
  }

  @Test
  void onlyNotesALookAtAnUnsetCopyThatIsThenMarked() {
    String look = "a = 1; @ map(from: a, s); s = a(1); ";
    assertThat(levels(look + "a = 2; @end; if (s == 1) stop 1")).containsExactly(Level.NOTE);
    assertThat(levels(look + "a = 2; @end; print *, s")).containsExactly(Level.ERROR);
    assertThat(levels(look + "@end; if (s /= 1) stop 1")).containsExactly(Level.ERROR);
  }

  private static List<Level> levels(String statements) {
    return check(main(statements)).stream().map(Finding::level).toList();
  }

  @Test
  void showsTheCallsThatLeadToBothAccesses() {
    Finding finding = check(main("@ data map(a); call twice(a); call show(a); @end data")).get(0);
    assertThat(finding.flows())
        .extracting(flow -> flow.get(0).text())
        .containsExactly("call twice", "call show");
    assertThat(finding.advice()).contains("target update from");
  }

  private static String main(String statements) {
    return MODULE
        + expand(
            "program p; use m; integer, parameter :: n = 10; real a(n), b(n), s; type(grid) g;"
                + " a = 0; b = 0; s = 0; read *, s; "
                + statements
                + "; end");
  }

  private static String expand(String text) {
    return text.replace("@end", "!$omp end target").replace("@", "!$omp target").replace("; ", "\n")
        + "\n";
  }

  private static List<Finding> check(String text) {
    return DeviceFindings.of(text, facts -> new DeviceMap(facts, Settings.defaults()));
  }
}
