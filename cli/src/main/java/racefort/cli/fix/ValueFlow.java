package racefort.cli.fix;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import racefort.dataflow.flow.ControlFlow;
import racefort.ir.Clause;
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
    this.flow = flow;
    this.variable = variable;
    this.start = flow.start(construct);
    this.end = flow.end(construct);
  }

  /** Whether a statement inside may do this before the construct has set the whole variable. */
  boolean mayStartWith(Predicate<Footprint> use) {
    return reaches(start, node -> isInside(node) && use.test(footprint(node)), false);
  }

  /** Whether a later statement may read the value that the construct leaves. */
  boolean mayBeReadAfter() {
    return reaches(
        end, node -> footprint(node).reads() || footprint(node).lends() || isListed(node), true);
  }

  boolean mayBeWrittenInside() {
    return mayBeWritten(start, end);
  }

  boolean mayBeWrittenOutside() {
    return mayBeWritten(0, start) || mayBeWritten(end, flow.exit());
  }

  /** Whether every iteration of a loop inside the construct sets the whole variable. */
  boolean isSetByEachIteration(Stmt.Do loop) {
    int latch = flow.repeat(loop) - 1;
    return !reaches(flow.start(loop), node -> node == latch, false);
  }

  private boolean mayBeWritten(int from, int to) {
    for (int node = from + 1; node < to; node++) {
      if (!isInside(node) && hides(node)) {
        node = flow.end(statement(node));
      } else if (footprint(node).mayWrite() || (!isInside(node) && isListed(node))) {
        return true;
      }
    }
    return false;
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
        if (outside && (node == start || hides(node))) {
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
    return footprint(node).replaces() && !(flow.parent(statement(node)) instanceof Stmt.Where);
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
