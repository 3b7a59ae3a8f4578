package racefort.parser.semantics;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import racefort.ir.Expr;
import racefort.ir.Procedure;
import racefort.ir.Variable;

class NamesTest {
  private static List<String> homes(List<Variable> variables) {
    return variables.stream()
        .map(variable -> variable.name() + " " + variable.home().getClass().getSimpleName())
        .toList();
  }

  @Test
  void useHonoursRenamesOnlyListsAndPrivacy() {
    Lowered lowered =
        Lowered.of(
            """
            module base
              real :: a, b, c
              real, private :: hidden
            end
            module middle
              use base
              private
              public :: a, b
            end
            subroutine s
              use middle, renamed => a
              renamed = 1; a = 2; b = 3; c = 4; hidden = 5
            end
            """);
    assertThat(homes(lowered.targets("s")))
        .containsExactly("a Module", "a Local", "b Module", "c Local", "hidden Local");
  }

  @Test
  void anInternalProcedureSharesTheImplicitVariablesThatItsHostUses() {
    Lowered lowered =
        Lowered.of(
            "subroutine s(a)\nreal, intent(in) :: a\nshared = 1\ncontains\n"
                + "subroutine inner\nshared = 2\nin = 3\nend\nend");
    assertThat(lowered.targets("inner"))
        .extracting(variable -> variable.owner().name())
        .containsExactly("s", "inner");
    assertThat(lowered.procedure("s").locals()).containsExactly(lowered.targets("inner").get(0));
    assertThat(lowered.local("s", "shared").declaration().line()).isEqualTo(3);
  }

  @Test
  void blocksAndAssociateNamesHideOuterNames() {
    Lowered lowered =
        Lowered.of(
            """
            subroutine s(x, grid)
              real(8) :: grid(4, 4)
              block
                real :: x
                x = 1
                associate (x => grid(:, 1))
                  x = x
                end associate
              end block
              x = 2
            end
            """);
    assertThat(homes(lowered.targets("s"))).containsExactly("x Block", "x Alias", "x Dummy");
    assertThat(Lowered.typeOf(lowered.values("s").get(1))).isEqualTo("real8/1");
  }

  @Test
  void aMissingModuleMaySupplyUndeclaredNames() {
    Lowered lowered =
        Lowered.of(
            """
            subroutine s
              use absent
              real :: own
              table(1) = lookup(2) + table(1:2) + thing%part(3)
              own = 1
            end
            subroutine t
              use mpi
              i = 1; mpi_flag = 2
            end
            """);
    assertThat(lowered.body("s"))
        .startsWith("table[1] = add(add(external:lookup(2), table[1:2:]), thing%part[3])");
    assertThat(homes(lowered.targets("s"))).containsExactly("table Unresolved", "own Local");
    assertThat(homes(lowered.targets("t"))).containsExactly("i Local", "mpi_flag Unresolved");
    assertThat(lowered.problems())
        .containsExactly("2 MISSING_MODULE absent", "8 MISSING_MODULE mpi");
  }

  @Test
  void anUndefinedMacroIsAValueAndNoVariable() {
    assertThat(Lowered.of("subroutine s\nx = __VERSION_TEXT__\nend").values("s").get(0))
        .isInstanceOf(Expr.Literal.class);
  }

  @Test
  void aMissingIncludeMaySupplyNamesInItsOwnUnit() {
    Lowered lowered =
        Lowered.of("subroutine s\ninclude 'absent.inc'\nx = 1\nend\nsubroutine t\nx = 1\nend");
    assertThat(homes(lowered.targets("s"))).containsExactly("x Unresolved");
    assertThat(homes(lowered.targets("t"))).containsExactly("x Local");
  }

  @Test
  void duplicateModulesAndExternalsResolveToTheNearest() {
    String caller = "subroutine %s\nuse m\ncall work\nv = 1\nend";
    String library = "module m\nreal v\nend\nsubroutine work\nend";
    Lowered lowered =
        Lowered.files(
            "a/lib.f90", library,
            "b/lib.f90", library,
            "b/deep/s.f90", caller.formatted("s"));
    assertThat(lowered.firstCallee("s").span().file().toString()).endsWith("b/lib.f90");
    assertThat(lowered.targets("s").get(0).declaration().file().toString()).endsWith("b/lib.f90");
  }

  @Test
  void mainProgramsDoNotShareTheirOwnProcedures() {
    Lowered lowered =
        Lowered.files(
            "one.f90", "program one\ncall work\nend",
            "two.f90", "program two\ncall work\nend\nsubroutine work\nend");
    assertThat(lowered.body("one")).isEqualTo("call external:work()");
    assertThat(lowered.body("two")).isEqualTo("call work()");
  }

  @Test
  void aSeparateModuleProcedureTakesItsDummiesFromItsInterface() {
    Lowered lowered =
        Lowered.of(
            """
            module m
              real, private :: secret
              interface
                pure module function f(x) result(y)
                  real, intent(in) :: x(:)
                  real :: y
                end
              end interface
            end
            submodule (m) impl
            contains
              module procedure f
                y = x(1); secret = 1
              end procedure
            end
            subroutine s
              use m
              z = f([1.])
            end
            """);
    Procedure body = lowered.procedure("f");
    assertThat(lowered.body("s")).isEqualTo("z = f(new(1.))");
    assertThat(homes(lowered.targets("f"))).containsExactly("y Result", "secret Module");
    assertThat(body.dummies().get(0).owner()).isSameAs(body);
    assertThat(body.kind()).isEqualTo(Procedure.Kind.FUNCTION);
    assertThat(body.has(Procedure.Trait.PURE)).isTrue();
  }

  @Test
  void callersAreFoundThroughRenamesGenericsBindingsAndOperators() {
    Lowered lowered =
        Lowered.files(
            "m.f90",
            """
            module m
              type t
              contains
                procedure :: bound => work
              end type
              interface general
                module procedure work
              end interface
              interface operator(+)
                module procedure plus
              end interface
            contains
              subroutine work(x)
                class(t) :: x
              end
              real function plus(x, y)
                type(t), intent(in) :: x, y
              end
            end
            module alias
              use m, only: t, other => general
            end
            """,
            "users.f90",
            """
            subroutine renamed(x)
              use alias
              type(t) :: x
              call other(x)
            end
            subroutine typebound(x)
              use m
              type(t) :: x
              call x%bound
              y = x + x
            end
            """,
            "unrelated.f90",
            "subroutine unrelated\nend");
    for (String callee : List.of("work", "plus")) {
      assertThat(lowered.program.possibleCallers(lowered.procedure(callee)))
          .extracting(Procedure::name)
          .contains("renamed", "typebound")
          .doesNotContain("unrelated");
    }
  }

  @Test
  void onlyWhatIsNeededIsParsed() {
    Lowered lowered =
        Lowered.of(
            """
            module unneeded
              real :: broken(
            end
            module needed
              real :: v
            contains
              subroutine callee(x)
                x = +
              end
            end
            subroutine s
              use unneeded
              use needed
              call callee(v)
            end
            """);
    assertThat(lowered.firstCallee("s").dummies()).hasSize(1);
    assertThat(lowered.program.inventory().problems()).isEmpty();
    assertThat(lowered.problems()).hasSize(2);
  }

  @Test
  void threadsThatAskAtOnceGetTheSameVariables() throws Exception {
    int count = 40;
    StringBuilder text = new StringBuilder();
    for (int at = 0; at < count; at++) {
      text.append("module m%d\nuse m%d\nreal :: v%d\nend\n".formatted(at, (at + 1) % count, at));
      text.append("subroutine s%d\nuse m%d\nv0 = 1\nend\n".formatted(at, at));
    }
    Lowered lowered = Lowered.of(text.toString());
    List<Callable<Variable>> tasks = new ArrayList<>();
    for (int at = 0; at < count; at++) {
      String name = "s" + at;
      tasks.add(() -> lowered.targets(name).get(0));
    }
    ExecutorService threads = Executors.newFixedThreadPool(8);
    Set<Variable> found = new HashSet<>();
    for (Future<Variable> result : threads.invokeAll(tasks)) {
      found.add(result.get());
    }
    threads.shutdown();
    assertThat(homes(List.copyOf(found))).containsExactly("v0 Module");
  }
}
