package racefort.dataflow.locality;

import java.util.BitSet;
import org.jspecify.annotations.Nullable;
import racefort.dataflow.flow.ControlFlow;
import racefort.dataflow.flow.Solver;

/** The nodes that can be reached from one, in either direction, before something stops the way. */
abstract class Walk implements Solver.Problem<Boolean> {
  private final Solver.Direction direction;
  private final BitSet reached = new BitSet();

  Walk(Solver.Direction direction) {
    this.direction = direction;
  }

  /** Whether the way goes on through a node. It is not asked on setting out from the origin. */
  abstract boolean passes(int node);

  /** Whether an edge, named in the order that its nodes run, can be taken. */
  boolean crosses(int from, int to) {
    return true;
  }

  /** The nodes reached, those that stop the way included; the origin only if a loop leads to it. */
  final BitSet from(ControlFlow graph, int origin) {
    Solver.solveFrom(graph, origin, this);
    return reached;
  }

  @Override
  public final Solver.Direction direction() {
    return direction;
  }

  /** The fact says whether the way has left its origin. */
  @Override
  public final Boolean boundary() {
    return false;
  }

  @Override
  public final Boolean meet(Boolean first, Boolean second) {
    return first || second;
  }

  @Override
  public final @Nullable Boolean transfer(int node, Boolean left) {
    if (left) {
      reached.set(node);
    }
    return (!left || passes(node)) ? true : null;
  }

  @Override
  public final @Nullable Boolean along(int from, int to, Boolean fact) {
    return crosses(from, to) ? fact : null;
  }
}
