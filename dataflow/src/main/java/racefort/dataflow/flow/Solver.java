package racefort.dataflow.flow;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The fixed point of a dataflow problem, found with a worklist. */
public final class Solver<F> {
  /** Which way facts travel. */
  public enum Direction {
    FORWARD,
    BACKWARD
  }

  /**
   * Facts are never changed once handed over, and {@code equals} tells when they have settled. Null
   * stands for "no path comes here". A node's fact only ever meets new ones, so the solver ends as
   * long as {@code meet} cannot descend for ever.
   */
  public interface Problem<F> {
    Direction direction();

    /** The fact at the entry or, going backward, at the exit and at each STOP. */
    F boundary();

    F meet(F first, F second);

    /** The fact on a node's far side, or null if no path goes through it. */
    @Nullable F transfer(int node, F fact);

    /** The fact across the edge between two nodes, named in the order that they run. */
    default @Nullable F along(int from, int to, F fact) {
      return fact;
    }
  }

  private final ControlFlow graph;
  private final Problem<F> problem;
  private final boolean forward;
  private final List<@Nullable F> inputs;
  private final List<@Nullable F> outputs;
  private final BitSet pending = new BitSet();

  private Solver(ControlFlow graph, Problem<F> problem) {
    this.graph = graph;
    this.problem = problem;
    forward = problem.direction() == Direction.FORWARD;
    inputs = new ArrayList<>(Collections.nCopies(graph.size(), null));
    outputs = new ArrayList<>(inputs);
  }

  public static <F> Solver<F> solve(ControlFlow graph, Problem<F> problem) {
    Solver<F> solver = new Solver<>(graph, problem);
    if (solver.forward) {
      solver.offer(graph.entry(), problem.boundary());
    }
    for (int node = 0; !solver.forward && node < graph.size(); node++) {
      if (graph.successors(node).length == 0) {
        solver.offer(node, problem.boundary());
      }
    }
    return solver.run();
  }

  /** The fact just before a node runs, whatever the direction; null if no path gives one. */
  public @Nullable F before(int node) {
    return (forward ? inputs : outputs).get(node);
  }

  /** The fact just after a node has run; null if no path gives one. */
  public @Nullable F after(int node) {
    return (forward ? outputs : inputs).get(node);
  }

  private Solver<F> run() {
    while (!pending.isEmpty()) {
      // Source order settles each loop before what follows it.
      int node = forward ? pending.nextSetBit(0) : pending.length() - 1;
      pending.clear(node);
      F input = inputs.get(node);
      F output = input == null ? null : problem.transfer(node, input);
      if (output != null) {
        outputs.set(node, output);
        for (int next : forward ? graph.successors(node) : graph.predecessors(node)) {
          offer(next, problem.along(forward ? node : next, forward ? next : node, output));
        }
      }
    }
    return this;
  }

  private void offer(int node, @Nullable F fact) {
    F known = inputs.get(node);
    if (fact == null || fact == known) {
      return;
    }
    F met = known == null ? fact : problem.meet(known, fact);
    if (!met.equals(known)) {
      inputs.set(node, met);
      pending.set(node);
    }
  }
}
