package racefort.parser.semantics;

import static org.assertj.core.api.Assertions.assertThat;
import static racefort.parser.semantics.Lowered.statements;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import racefort.ir.Attribute;
import racefort.ir.Expr;
import racefort.ir.Home;
import racefort.ir.Type;

class FailuresTest {
  @Test
  void aFailedStatementCostsOnlyItself() {
    Lowered lowered = Lowered.of("subroutine s\nx = 1 +\ny = 2\nCHECK(y)\nend");
    assertThat(lowered.body("s")).isEqualTo("opaque; y = 2; opaque");
    assertThat(lowered.problems())
        .containsExactly(
            "2 UNPARSED the statement ends too soon", "4 TEMPLATED an unknown statement macro");
  }

  @Test
  void aFailedOpeningStillNestsItsBlock() {
    assertThat(statements("do i=1,n\ndo j=1,,\nif (+) then\nx=1\nend if\nend do\nx=2\nend do"))
        .isEqualTo("do i=1,n {opaque; while ? {opaque; if ? {x = 1} {}}; x = 2}");
  }

  @Test
  void missingAndStrayEndsAreReported() {
    Lowered lowered = Lowered.of("subroutine s\ndo\nif (x>0) then\nend do\nend where\ngoto 9\nend");
    assertThat(lowered.problems())
        .containsExactly(
            "3 UNPARSED the construct has no END",
            "5 UNPARSED the statement is out of place",
            "6 UNPARSED no statement has the label 9");
  }

  @Test
  void aFailedDeclarationLeadsTheBodyAndLeavesItsNamesUnread() {
    Lowered lowered = Lowered.of("subroutine s\nreal, shiny :: a(3)\nreal b(3) c\nb(1) = 1\nend");
    assertThat(lowered.body("s")).isEqualTo("opaque; opaque; b[1] = 1");
    assertThat(lowered.targets("s").get(0).has(Attribute.UNREAD)).isTrue();
    assertThat(lowered.targets("s").get(0).type()).isInstanceOf(Type.Unknown.class);
  }

  @Test
  void aFailedDeclarationStillHidesTheNamesOfItsHost() {
    Lowered lowered =
        Lowered.of(
            "module m\nreal a, b, c\ncontains\nsubroutine s\n"
                + "real KEPT :: a(2) = [c, c], b\na = 1\nb = 1\nc = 1\nend subroutine\nend");
    assertThat(lowered.targets("s"))
        .extracting(target -> target.has(Attribute.UNREAD))
        .containsExactly(true, true, false);
  }

  @ParameterizedTest
  @ValueSource(strings = {"REAL_T a(c, c), b", "KIND_OF(c) a, b", "real :: b'1', a_'x', a"})
  void soDoesOneWithAnUnknownTypeOrAStrayQuote(String declaration) {
    Lowered lowered =
        Lowered.of(
            "module m\nreal a, b, c\ncontains\nsubroutine s\n"
                + declaration
                + "\na = 1\nb = 1\nc = 1\nend subroutine\nend");
    assertThat(lowered.targets("s"))
        .extracting(target -> target.has(Attribute.UNREAD))
        .containsExactly(true, true, false);
  }

  @Test
  void aMacroAmongAttributesIsPassedOverOnlyWhereItCannotChangeTheSharing() {
    Lowered lowered =
        Lowered.of(
            """
            subroutine s(p, q, r)
            real, pointer DENSE, intent(in) :: p(:)
            real, target DENSE :: q(:)
            real, pointer DENSE :: r
            real, pointer DENSE :: local(:)
            p(1) = 1
            end""");
    assertThat(lowered.targets("s").get(0).has(Attribute.POINTER)).isTrue();
    assertThat(lowered.problems())
        .containsExactly(
            "3 UNPARSED unexpected 'dense'",
            "4 UNPARSED unexpected 'dense'",
            "5 UNPARSED unexpected 'dense'");
  }

  @Test
  void aDeclarationByAMissingMacroDoesNotTurnArraysIntoFunctions() {
    assertThat(Lowered.of("subroutine s(a)\nREAL_T a(9)\nx = a(1)\nend").body("s"))
        .isEqualTo("opaque; x = a[1]");
  }

  @Test
  void aUnitWithoutItsEndDoesNotSwallowTheNext() {
    Lowered lowered = Lowered.of("subroutine a\nx=1\nsubroutine b\nx=2\n");
    assertThat(lowered.body("a") + "; " + lowered.body("b")).isEqualTo("x = 1; x = 2");
    assertThat(lowered.problems())
        .containsExactly("1 UNPARSED the unit has no END", "3 UNPARSED the unit has no END");
  }

  @Test
  void longChainsWorkAndLimitsAreStated() {
    assertThat(problems("x = y" + " + y".repeat(Expressions.MAX_CHAIN))).isEmpty();
    assertThat(problems("x = y" + " + y".repeat(Expressions.MAX_CHAIN + 1)))
        .containsExactly("2 LIMIT a chain of operators is past the limit of 10000");
    assertThat(problems("x = " + "(".repeat(5000) + "y" + ")".repeat(5000)))
        .containsExactly("2 LIMIT an expression is nested past the limit of 250");
    assertThat(problems("data " + "(".repeat(5000) + "y" + ")".repeat(5000) + "/1/"))
        .containsExactly("2 LIMIT an expression is nested past the limit of 250");
    assertThat(problems("do\n".repeat(5000) + "end do\n".repeat(5000)))
        .containsExactly("302 LIMIT constructs are nested past the limit of 300");
    assertThat(problems("f(v) = v*v\nx = " + "f(".repeat(24) + "y" + ")".repeat(24)))
        .containsExactly("3 LIMIT statement functions are expanded past the limit of 10000");
  }

  @Test
  void aLongChainOfConstantsNeedsNoDeepStack() {
    StringBuilder text = new StringBuilder("subroutine s\nparameter (k0 = 0)\n");
    for (int at = 1; at <= 5000; at++) {
      text.append("parameter (k" + at + " = k" + (at - 1) + " + 1)\n");
    }
    Expr.Ref last = (Expr.Ref) Lowered.of(text + "x = k5000\nend").values("s").get(0);
    assertThat(Constants.valueOf(last)).isEqualTo(5000);
  }

  @Test
  void cyclesEnd() {
    Lowered lowered =
        Lowered.of(
            """
            module a
              use b
              integer, parameter :: k = k + 1
              type, extends(u) :: t
              end type
            end
            module b
              use a
              real :: v
              type, extends(t) :: u
              end type
            end
            submodule (a:c) c
            end
            subroutine s(o)
              use a
              type(t) :: o
              v = k + o%part + missing
            end
            """);
    assertThat(lowered.body("s")).isEqualTo("v = add(add(k, o%part), missing)");
    assertThat(lowered.targets("s").get(0).home()).isEqualTo(new Home.Module("b"));
  }

  private static List<String> problems(String statements) {
    return Lowered.of("subroutine s\n" + statements + "\nend").problems();
  }
}
