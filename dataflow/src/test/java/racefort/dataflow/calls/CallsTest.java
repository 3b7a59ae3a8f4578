package racefort.dataflow.calls;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import racefort.dataflow.library.Effect;
import racefort.dataflow.library.Library;
import racefort.dataflow.library.Model;
import racefort.ir.Expr;
import racefort.ir.Procedure;
import racefort.ir.Program;
import racefort.ir.Stmts;
import racefort.parser.FortranProgram;

class CallsTest {
  private static final String INDIRECT =
      """
      module m
        type holder
          procedure(one), pointer, nopass :: hook => one
        end type
      contains
        subroutine one(); end subroutine
        subroutine two(); end subroutine
        subroutine apply(f)
          procedure(one) :: f
          call f()
        end subroutine
        subroutine relay(f)
          procedure(one) :: f
          call apply(f)
        end subroutine
        subroutine set(h)
          type(holder) :: h
          h%hook => two
        end subroutine
        subroutine fire(h)
          type(holder) :: h
          call h%hook()
        end subroutine
        subroutine orphan(f)
          procedure(one) :: f
          call f()
        end subroutine
        subroutine top()
          !$omp parallel do
          do i = 1, 2
            call relay(two)
            call nowhere(sin(1.0))
          end do
        end subroutine
      end module
      """;

  private Program program;
  private Calls calls;

  @Test
  void followsDummyProceduresThroughTheirCallers() {
    read(INDIRECT, Library.builtIn());
    assertThat(targetsIn("apply")).containsExactly(new Target.Defined(procedure("two")));
    assertThat(calls.callers(procedure("two")))
        .extracting(Site::caller)
        .contains(procedure("apply"));
    assertThat(targetsIn("orphan")).containsExactly(new Target.Declared(procedure("one")));
  }

  @Test
  void followsPointerComponentsThroughInitializersAndAssignments() {
    read(INDIRECT, Library.builtIn());
    assertThat(targetsIn("fire")).extracting(Target::name).containsExactly("one", "two");
  }

  @Test
  void givesAShortestWayFromEachConstruct() {
    read(INDIRECT, Library.builtIn());
    CallGraph graph = CallGraph.of(program, calls);
    assertThat(graph.contexts(procedure("two")))
        .singleElement()
        .satisfies(
            context -> {
              assertThat(Stmts.describe(context.construct().stmt())).isEqualTo("parallel do");
              assertThat(context.path())
                  .extracting(step -> step.callee().name())
                  .containsExactly("relay", "apply", "two");
            });
    assertThat(graph.contexts(procedure("fire"))).isEmpty();
    assertThat(graph.graph().vertexSet()).hasSize(5).contains(new Node.Outside("nowhere", false));
  }

  @Test
  void bindsKeywordsAndLeavesAbsentArgumentsNull() {
    read(
        "subroutine s; call f(1, c=3); contains; subroutine f(a, b, c); integer, optional :: a, b, c; end subroutine; end",
        Library.builtIn());
    Expr[] actuals = Calls.bind(firstCallIn("s"), procedure("f"));
    assertThat(actuals)
        .extracting(actual -> actual == null ? null : actual.span().text())
        .containsExactly("1", null, "3");
  }

  @Test
  void prefersAModelToABodyOnlyForAStandardRoutineOrAUsersModel() {
    String text =
        """
        subroutine s; call dscal(1, 2d0, x, 1); end
        subroutine t; call dcopy(x); end
        subroutine dscal(n, a, x, i); end
        subroutine dcopy(x); end
        """;
    read(text, Library.builtIn());
    assertThat(targetsIn("s")).singleElement().isInstanceOf(Target.Modelled.class);
    assertThat(targetsIn("t")).singleElement().isInstanceOf(Target.Defined.class);
    read(text, Library.builtIn().with("mine", "dcopy(out x)"));
    assertThat(targetsIn("t")).singleElement().isInstanceOf(Target.Modelled.class);
  }

  @ParameterizedTest
  @CsvSource({
    "0d0, WRITE",
    "0.0_8, WRITE",
    "zero, WRITE",
    "0.01, UPDATE",
    "1d0, UPDATE",
    "beta, UPDATE"
  })
  void knowsThatAZeroBetaOverwrites(String beta, Effect effect) {
    read(
        "subroutine s; parameter (zero = 0.); call dgemm('n', 'n', 1, 1, 1, 1d0, a, 1, b, 1, "
            + beta
            + ", c, 1); end",
        Library.builtIn());
    assertThat(((Target.Modelled) targetsIn("s").get(0)).model().parameterFor(11, null).effect())
        .isEqualTo(effect);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          print *, 1; stop 1                                  | true
          call mpi_abort(0, 1, i); print *, 1                 | true
          call die                                            | true
          if (i > 0) then; call die; else; error stop; end if | true
          if (i > 0) stop                                     | false
          if (i > 0) return; stop                             | false
          if (i > 0) goto 9; stop; 9 continue                 | false
          call f(i)                                           | false
          call nowhere                                        | false
          """)
  void tellsRoutinesThatNeverReturn(String body, boolean expected) {
    read(
        "subroutine s; call f(1); end\nsubroutine die; call abort; end\nsubroutine f(i)\n"
            + body.replace("; ", "\n")
            + "\nend\n",
        Library.builtIn());
    assertThat(calls.neverReturns(firstCallIn("s"))).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({"\"N\", m", "\"transpose\", n", "how, ''"})
  void choosesExtentsByTheTransposeOption(String option, String extent) {
    read(
        "subroutine s; call dgemv(" + option + ", m, n, 1d0, a, m, x, 1, b, y, 1); end",
        Library.builtIn());
    Model model = ((Target.Modelled) targetsIn("s").get(0)).model();
    assertThat(String.join(",", model.parameterFor(9, null).extents())).isEqualTo(extent);
  }

  private void read(String text, Library library) {
    program = FortranProgram.ofText("test.f90", text);
    calls = new Calls(program, library);
  }

  private Procedure procedure(String name) {
    return program.proceduresNamed(name).get(0);
  }

  private Expr.Call firstCallIn(String caller) {
    return calls.sites(procedure(caller)).get(0).call();
  }

  private List<Target> targetsIn(String caller) {
    return calls.targets(firstCallIn(caller));
  }
}
