package racefort.dataflow.locality;

import java.util.BitSet;
import racefort.dataflow.flow.ControlFlow;
import racefort.dataflow.flow.Solver;

/** The nodes that can be reached from one, in either direction, before something stops the way. */
abstract class Walk {
  private final boolean forward;

  Walk(Solver.Direction direction) {
    forward = direction == Solver.Direction.FORWARD;
  }

  /** Whether the way goes on through a node. It is not asked on setting out from the origin. */
  abstract boolean passes(int node);

  /** Whether an edge, named in the order that its nodes run, can be taken. */
  boolean crosses(int from, int to) {
    return true;
  }

  /** The nodes reached, those that stop the way included; the origin only if a loop leads to it. */
  final BitSet from(ControlFlow graph, int origin) {
    BitSet reached = new BitSet(graph.size());
    BitSet pending = new BitSet(graph.size());
    for (int node = origin; node >= 0; ) {
      if (!reached.get(node) || passes(node)) {
        for (int next : forward ? graph.successors(node) : graph.predecessors(node)) {
          if (!reached.get(next) && (forward ? crosses(node, next) : crosses(next, node))) {
            reached.set(next);
            pending.set(next);
          }
        }
      }
      node = forward ? pending.nextSetBit(0) : pending.length() - 1;
      if (node >= 0) {
        pending.clear(node);
      }
    }
    return reached;
  }
}
