package racefort.parser.semantics;

import static org.assertj.core.api.Assertions.assertThat;
import static racefort.parser.semantics.Lowered.statements;

import java.util.List;
import org.junit.jupiter.api.Test;
import racefort.ir.Attribute;
import racefort.ir.Clause;
import racefort.ir.Directive;
import racefort.ir.Procedure;
import racefort.ir.Stmt;

class RegionsTest {
  @Test
  void aCombinedConstructIsANestWhoseEndIsOptional() {
    String loop = "!$omp parallel do simd\ndo i=1,n\nend do\n";
    String expected = "omp parallel {omp do {omp simd {do i=1,n {}}}}; x = 1";
    assertThat(statements(loop + "x=1")).isEqualTo(expected);
    assertThat(statements(loop + "!$omp end parallel do simd\nx=1")).isEqualTo(expected);
  }

  @Test
  void theEndsClausesAreMerged() {
    Lowered lowered =
        Lowered.of("subroutine s\n!$omp do\ndo i=1,n\nend do\n!$omp end do nowait\nend");
    Directive directive = ((Stmt.Omp) lowered.procedure("s").body().get(0)).directive();
    assertThat(directive.has(Clause.Kind.NOWAIT)).isTrue();
    assertThat(directive.end().line()).isEqualTo(5);
  }

  @Test
  void aLoopDirectiveMayShareItsTerminalWithAnOuterLoop() {
    assertThat(statements("do 1 j=1,n\n!$omp do\ndo 1 i=1,n\n1 x=1\n!$omp end do\nx=2"))
        .isEqualTo("do j=1,n {omp do {do i=1,n {x = 1}}}; x = 2");
  }

  @Test
  void theFirstSectionIsMadeExplicit() {
    assertThat(statements("!$omp sections\nx=1\n!$omp section\nx=2\nx=3\n!$omp end sections"))
        .isEqualTo("omp sections {omp section {x = 1}; omp section {x = 2; x = 3}}");
  }

  @Test
  void atomicTakesOneStatementOrTwoToCapture() {
    assertThat(statements("!$omp atomic\nx=1\nx=2")).isEqualTo("omp atomic {x = 1}; x = 2");
    assertThat(statements("!$omp atomic capture\ny=x\nx=1\n!$omp end atomic\nx=2"))
        .isEqualTo("omp atomic {y = x; x = 1}; x = 2");
  }

  @Test
  void aBlockConstructEndsItsRegionUnlessAnEndComesLater() {
    String start = "!$omp parallel\nblock\nx=1\nend block\nx=2\n";
    assertThat(statements(start)).isEqualTo("omp parallel {block {x = 1}}; x = 2");
    assertThat(statements(start + "!$omp end parallel"))
        .isEqualTo("omp parallel {block {x = 1}; x = 2}");
  }

  @Test
  void aRegionWithoutItsEndOrLoopHasAProblem() {
    assertThat(statements("do\n!$omp single\nx=1\nend do\nx=2"))
        .isEqualTo("while  {omp single? {x = 1}}; x = 2");
    assertThat(statements("!$omp do\nx=1")).isEqualTo("omp do? {}; x = 1");
  }

  @Test
  void aCommonBlockInAClauseStandsForItsMembers() {
    Lowered lowered =
        Lowered.of(
            """
            module m
              common /work/ a, b
              !$omp requires unified_shared_memory
            end
            subroutine s
              use m
              !$omp parallel private(/work/)
              !$omp end parallel
            end
            """);
    Directive directive = ((Stmt.Omp) lowered.procedure("s").body().get(0)).directive();
    assertThat(directive.clause(Clause.Kind.PRIVATE).items())
        .map(Lowered::show)
        .containsExactly("a", "b");
    assertThat(lowered.program.requires(lowered.procedure("s"), "unified_shared_memory")).isTrue();
    assertThat(lowered.program.requires(lowered.procedure("s"), "unified_address")).isFalse();
  }

  @Test
  void aRequirementDoesNotReachAnotherMainProgram() {
    Lowered lowered =
        Lowered.files(
            "p.f90",
            "program p\n!$omp requires unified_shared_memory\nend",
            "q.f90",
            "program q\nend",
            "m.f90",
            "module m\n!$omp requires unified_address\nend");
    assertThat(lowered.program.requires(lowered.procedure("p"), "unified_shared_memory")).isTrue();
    assertThat(lowered.program.requires(lowered.procedure("q"), "unified_shared_memory")).isFalse();
    assertThat(lowered.program.requires(lowered.procedure("q"), "unified_address")).isTrue();
  }

  @Test
  void declarativeDirectivesReachVariablesAndProcedures() {
    Lowered lowered =
        Lowered.of(
            """
            module m
              interface
                subroutine outside
                  !$omp declare target
                end
              end interface
              !$omp declare target(listed)
            contains
              subroutine listed
                !$omp threadprivate(/work/)
                common /work/ a, b
              end
              subroutine plain
              end
            end
            subroutine outside
            end
            """);
    assertThat(lowered.local("listed", "b").has(Attribute.THREADPRIVATE)).isTrue();
    assertThat(List.of("listed", "outside", "plain"))
        .map(name -> lowered.procedure(name).has(Procedure.Trait.DECLARE_TARGET))
        .containsExactly(true, true, false);
    assertThat(lowered.program.proceduresWithDirectives()).isEmpty();
  }
}
