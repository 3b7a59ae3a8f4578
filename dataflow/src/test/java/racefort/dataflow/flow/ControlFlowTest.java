package racefort.dataflow.flow;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.BitSet;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import racefort.ir.Stmt;
import racefort.parser.FortranProgram;

class ControlFlowTest {
  private static List<Stmt> body(String text) {
    return FortranProgram.ofText("t.f90", "subroutine s\n" + text + "end subroutine\n")
        .proceduresNamed("s")
        .get(0)
        .body();
  }

  @Test
  void aLoopCanBeLeftWithoutPassingItsBackEdge() {
    Stmt.Do loop = (Stmt.Do) body("do i = 1, n\n x = 1\n end do\n").get(0);
    ControlFlow graph = ControlFlow.of(List.of(loop));
    int inside = graph.start(loop.body().get(0));
    assertThat(graph.successors(graph.start(loop))).containsExactly(inside, graph.end(loop));
    assertThat(graph.successors(graph.successors(inside)[0]))
        .containsExactly(graph.repeat(loop), graph.end(loop));
    assertThat(graph.successors(graph.repeat(loop))).containsExactly(inside);
    assertThat(graph.parent(loop.body().get(0))).isSameAs(loop);
  }

  @Test
  void followsJumpsReturnAndStop() {
    List<Stmt> body = body("go to 10\n stop\n10 return\n x = 1\n");
    ControlFlow graph = ControlFlow.of(body);
    assertThat(graph.successors(graph.start(body.get(0))))
        .containsExactly(graph.start(body.get(2)));
    assertThat(graph.successors(graph.start(body.get(1)))).isEmpty();
    assertThat(graph.successors(graph.start(body.get(3)))).containsExactly(graph.exit());
    assertThat(graph.predecessors(graph.start(body.get(4)))).isEmpty();
  }

  @Test
  void aThreadRunsOneSectionAndMaySkipASingle() {
    List<Stmt> body =
        body(
            """
            !$omp sections
            x = 1
            !$omp section
            x = 2
            !$omp end sections
            !$omp single
            x = 3
            !$omp end single
            """);
    ControlFlow graph = ControlFlow.of(body);
    List<Stmt> sections = ((Stmt.Omp) body.get(0)).body();
    assertThat(graph.successors(graph.start(body.get(0))))
        .containsExactly(graph.start(sections.get(0)), graph.start(sections.get(1)));
    assertThat(graph.successors(graph.end(sections.get(0))))
        .containsExactly(graph.end(body.get(0)));
    assertThat(graph.successors(graph.start(body.get(1)))).contains(graph.end(body.get(1)));
  }

  /** With "the nodes passed so far" as the fact, the fixed point is plain reachability. */
  @Property(tries = 60, seed = "7")
  void theSolverAgreesWithASearch(@ForAll long seed, @ForAll boolean forward) {
    ControlFlow graph = ControlFlow.of(body(block(new Random(seed), 3, false)));
    Solver<BitSet> solution = Solver.solve(graph, new Passed(forward));
    BitSet live = new BitSet();
    for (int node = 0; node < graph.size(); node++) {
      if (forward ? node == graph.entry() : graph.successors(node).length == 0) {
        search(graph, node, forward, live);
      }
    }
    for (int node = 0; node < graph.size(); node++) {
      BitSet expected = new BitSet();
      search(graph, node, !forward, expected);
      expected.and(live);
      assertThat(forward ? solution.after(node) : solution.before(node))
          .isEqualTo(live.get(node) ? expected : null);
    }
  }

  private static void search(ControlFlow graph, int node, boolean forward, BitSet seen) {
    if (!seen.get(node)) {
      seen.set(node);
      for (int next : forward ? graph.successors(node) : graph.predecessors(node)) {
        search(graph, next, forward, seen);
      }
    }
  }

  private static String block(Random random, int depth, boolean inLoop) {
    StringBuilder text = new StringBuilder();
    for (int count = random.nextInt(4); count > 0; count--) {
      text.append(
          switch (random.nextInt(depth == 0 ? 4 : 8)) {
            case 0 -> "x = 1\n";
            case 1 -> "if (x > 0) return\n";
            case 2 -> inLoop ? "if (x > 0) cycle\n" : "if (x > 0) stop\n";
            case 3 -> inLoop ? "exit\n" : "x = 2\n";
            case 4 -> "do i" + depth + " = 1, n\n" + block(random, depth - 1, true) + "end do\n";
            case 5 -> "do while (x > 0)\n" + block(random, depth - 1, true) + "end do\n";
            case 6 ->
                "select case (n)\ncase (1)\n" + block(random, depth - 1, inLoop) + "end select\n";
            default ->
                "if (x > 0) then\n"
                    + block(random, depth - 1, inLoop)
                    + "else\n"
                    + block(random, depth - 1, inLoop)
                    + "end if\n";
          });
    }
    return text.toString();
  }

  private record Passed(boolean forward) implements Solver.Problem<BitSet> {
    @Override
    public Solver.Direction direction() {
      return forward ? Solver.Direction.FORWARD : Solver.Direction.BACKWARD;
    }

    @Override
    public BitSet boundary() {
      return new BitSet();
    }

    @Override
    public BitSet meet(BitSet first, BitSet second) {
      BitSet both = (BitSet) first.clone();
      both.or(second);
      return both;
    }

    @Override
    public BitSet transfer(int node, BitSet fact) {
      BitSet passed = (BitSet) fact.clone();
      passed.set(node);
      return passed;
    }
  }
}
