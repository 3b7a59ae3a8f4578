package racefort.cli.fix;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import racefort.dataflow.flow.ControlFlow;
import racefort.dataflow.sharing.DataSharing;
import racefort.ir.Clause;
import racefort.ir.Leaf;
import racefort.ir.Stmt;
import racefort.ir.Variable;

/**
 * Whether a variable's value may cross the edges of a construct or of its iterations. The rules
 * report what surely goes wrong; calling a fix safe needs what possibly does, which this answers.
 */
final class ValueFlow {
  private final ControlFlow flow;
  private final Variable variable;
  private final int start;
  private final int end;

  ValueFlow(ControlFlow flow, Stmt construct, Variable variable) {
    this(flow, variable, flow.start(construct), flow.end(construct));
  }

  /** Takes the whole graph for the construct. */
  ValueFlow(ControlFlow flow, Variable variable) {
    this(flow, variable, flow.entry(), flow.exit());
  }

  private ValueFlow(ControlFlow flow, Variable variable, int start, int end) {
    this.flow = flow;
    this.variable = variable;
    this.start = start;
    this.end = end;
  }

  /** Whether a statement inside may read some of the variable before all of it is set. */
  boolean mayBeReadFirst() {
    return reaches(start, this::mayRead, false);
  }

  private boolean mayRead(int node) {
    Footprint footprint = footprint(node);
    return footprint.reads() || footprint.lends() || (!isOwnLeaf(node) && isListed(node));
  }

  /** The later leaves of a combined construct carry its clauses too. */
  private boolean isOwnLeaf(int node) {
    return start != flow.entry()
        && flow.role(node) == ControlFlow.Role.HEAD
        && statement(node).span().equals(statement(start).span());
  }

  /** Whether a later statement may read the value that the construct leaves. */
  boolean mayBeReadAfter() {
    return reaches(end, this::mayRead, true);
  }

  boolean mayBeWrittenInside() {
    return IntStream.range(start + 1, end).anyMatch(node -> footprint(node).mayWrite());
  }

  /** Whether every iteration of a loop inside the construct sets the whole variable. */
  boolean isSetByEachIteration(Stmt.Do loop) {
    int latch = flow.repeat(loop) - 1;
    return !reaches(flow.start(loop), node -> node == latch, false);
  }

  /**
   * Searches the paths on which the variable keeps its value.
   *
   * @param outside whether to pass over the construct; if not, the search ends where that does
   */
  private boolean reaches(int from, IntPredicate goal, boolean outside) {
    BitSet seen = new BitSet();
    Deque<Integer> pending = new ArrayDeque<>(List.of(from));
    while (!pending.isEmpty()) {
      for (int node : flow.successors(pending.pop())) {
        if (seen.get(node) || (!outside && !isInside(node))) {
          continue;
        }
        seen.set(node);
        if ((outside && node == start) || (hides(node) && !isOwnLeaf(node))) {
          pending.push(flow.end(statement(node)));
        } else if (goal.test(node)) {
          return true;
        } else if (!replaces(node)) {
          pending.push(node);
        }
      }
    }
    return false;
  }

  private boolean replaces(int node) {
    if (!flow.evaluates(node)) {
      return false;
    }
    Stmt stmt = statement(node);
    Footprint footprint = footprint(node);
    Filling filling = new Filling(variable);
    return (footprint.replaces()
            || filling.fills(stmt)
            || (footprint.mayWrite() && filling.fillsOneByOne(assignmentsFrom(node))))
        && runsWhole(stmt);
  }

  private List<Stmt> assignmentsFrom(int first) {
    List<Stmt> run = new ArrayList<>();
    for (int node = first; flow.stmt(node) instanceof Stmt.Assign assign; ) {
      run.add(assign);
      node = flow.successors(node)[0];
    }
    return run;
  }

  /** Not if it is masked, or if threads share out its elements. */
  private boolean runsWhole(Stmt stmt) {
    for (Stmt outer = flow.parent(stmt); outer != null; outer = flow.parent(outer)) {
      if (outer instanceof Stmt.Where
          || (outer instanceof Stmt.Omp omp && omp.leaf() != Leaf.SIMD && divides(omp, stmt))) {
        return false;
      }
    }
    return true;
  }

  private boolean divides(Stmt.Omp omp, Stmt stmt) {
    return omp.leaf() == Leaf.WORKSHARE
        || (variable.rank() > 0
            && DataSharing.associatedLoops(omp).stream()
                .anyMatch(loop -> flow.start(loop) == flow.start(stmt)));
  }

  /** Whether a construct begins here that works on a copy and never touches the original. */
  private boolean hides(int node) {
    return lists(node, kind -> kind == Clause.Kind.PRIVATE);
  }

  /** Whether a clause here copies the variable's value in or out. */
  private boolean isListed(int node) {
    return lists(node, kind -> kind != Clause.Kind.PRIVATE && kind != Clause.Kind.SHARED);
  }

  private boolean lists(int node, Predicate<Clause.Kind> wanted) {
    return flow.role(node) == ControlFlow.Role.HEAD
        && ClauseRules.lists(statement(node), variable, wanted);
  }

  private boolean isInside(int node) {
    return start < node && node < end;
  }

  private Footprint footprint(int node) {
    return flow.evaluates(node)
        ? Footprint.of(variable, statement(node))
        : Footprint.none(variable);
  }

  private Stmt statement(int node) {
    return requireNonNull(flow.stmt(node));
  }
}
