package racefort.dataflow.locality;

import racefort.dataflow.flow.ControlFlow;
import racefort.ir.Stmt;

/**
 * Finds long runs of statements that do not use a subject. Walking them for each of a construct's
 * many copies would take quadratic time.
 */
final class Stretches {
  /** How many nodes before a use are still walked, for the flags that they set. */
  private static final int MARGIN = 128;

  private Stretches() {}

  /** The statement of the same block at which a run from a node ends, or else that node. */
  static int end(Touches touches, int node, int limit) {
    Body body = touches.body;
    ControlFlow graph = body.graph;
    int jump = body.jumps.nextSetBit(node);
    int last = Math.min(Math.min(touches.next(node), limit), jump < 0 ? limit : jump) - MARGIN;
    if (last - node < MARGIN || graph.start(body.stmt(node)) != node) {
      return node;
    }
    Stmt target = body.stmt(Math.min(last, body.lastReachedOnlyThrough(node)));
    for (Stmt holder : body.ancestors(graph.start(target), node - 1)) {
      target = holder;
    }
    return graph.start(target);
  }
}
