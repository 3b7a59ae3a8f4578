package racefort.dataflow.locality;

import static racefort.dataflow.locality.Formulas.TRUE;

import java.util.IdentityHashMap;
import java.util.List;
import racefort.dataflow.flow.ControlFlow;
import racefort.ir.Expr;
import racefort.ir.Leaf;
import racefort.ir.LoopControl;
import racefort.ir.Stmt;

/** What holds on each way out of a branch, and at each stage of a counted loop. */
final class Branching {
  private final Formulas formulas;
  private final Premises premises;
  private final Frame frame;
  private final IdentityHashMap<Stmt.Do, Boolean> steady = new IdentityHashMap<>(2);

  Branching(Formulas formulas, Premises premises, Frame frame) {
    this.formulas = formulas;
    this.premises = premises;
    this.frame = frame;
  }

  /** {@code way} counts the successors of the statement's head. */
  int on(Stmt stmt, int way) {
    if (stmt instanceof Stmt.If branch) {
      return premises.of(branch.condition(), way == 0);
    } else if (stmt instanceof Stmt.While loop && loop.condition() != null) {
      return premises.of(loop.condition(), way == 0);
    } else if (stmt instanceof Stmt.Do loop) {
      LoopControl control = loop.control();
      return precedes(control, control.first(), control.last(), way == 0);
    } else if (stmt instanceof Stmt.Select select) {
      return on(select, way);
    } else if (stmt instanceof Stmt.Omp omp && omp.directive().clauses().isEmpty()) {
      // With no filter, the same thread runs each of them.
      return omp.leaf() == Leaf.MASKED
          ? formulas.atMost(frame.quantities.number("masked", List.of()), 0, way == 0)
          : TRUE;
    }
    return TRUE;
  }

  private int on(Stmt.Select select, int way) {
    List<Stmt.Arm> arms = select.arms();
    if (way < arms.size() && !arms.get(way).isDefault()) {
      return premises.of(select.selector(), arms.get(way), true);
    }
    int none = TRUE;
    for (Stmt.Arm arm : arms) {
      none = formulas.and(none, premises.of(select.selector(), arm, false));
    }
    return none;
  }

  /** A thread's first iteration of a divided loop may be any. */
  int inIteration(Stmt.Do loop, boolean first) {
    LoopControl control = loop.control();
    if (!hasSteadyBounds(loop)) {
      return TRUE;
    }
    int within =
        formulas.and(
            precedes(control, control.first(), control.index(), true),
            precedes(control, control.index(), control.last(), true));
    return frame.body.divider(loop) >= 0
        ? within
        : formulas.and(within, premises.equal(control.index(), control.first(), first));
  }

  /** What holds at the end of the last iteration. */
  int onLeaving(Stmt.Do loop) {
    LoopControl control = loop.control();
    if (!hasSteadyBounds(loop) || frame.body.divider(loop) >= 0 || Math.abs(step(control)) != 1) {
      return TRUE;
    }
    return formulas.and(
        premises.equal(control.index(), control.last(), true),
        formulas.or(
            premises.equal(control.index(), control.first(), false),
            premises.equal(control.first(), control.last(), true)));
  }

  private int precedes(LoopControl control, Expr first, Expr second, boolean holds) {
    double step = step(control);
    if (step == 0) {
      return TRUE;
    }
    return step > 0 ? premises.atMost(first, second, holds) : premises.atMost(second, first, holds);
  }

  /** Zero if it is unknown. */
  private double step(LoopControl control) {
    if (control.step() == null) {
      return 1;
    }
    Double step = frame.constant(control.step());
    return step == null ? 0 : step;
  }

  private boolean hasSteadyBounds(Stmt.Do loop) {
    return steady.computeIfAbsent(loop, unused -> !mayChangeBounds(loop));
  }

  private boolean mayChangeBounds(Stmt.Do loop) {
    List<Quantities.Place> inputs = frame.inputs(loop.control().first(), true);
    inputs.addAll(frame.inputs(loop.control().last(), true));
    ControlFlow graph = frame.body.graph;
    return StaleValues.mayChange(frame, inputs, graph.start(loop), graph.end(loop));
  }
}
