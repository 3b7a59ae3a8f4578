package racefort.dataflow.locality;

import org.jspecify.annotations.Nullable;
import racefort.dataflow.flow.ControlFlow;
import racefort.dataflow.flow.Solver;
import racefort.dataflow.sharing.DataSharing;
import racefort.ir.Attribute;
import racefort.ir.Home;
import racefort.ir.Span;
import racefort.ir.Stmt;
import racefort.ir.Variable;

/** What the original of a copy holds when the construct begins. */
final class Prior extends Walk {
  private final Touches touches;
  private final Body body;
  private final int head;
  private @Nullable Span source;
  private boolean mayHaveValue;
  private boolean used;
  private boolean scratch;
  private boolean leftOver;
  private boolean cleared;

  /** {@code touches} are those of the original; {@code head} is the construct's first node. */
  Prior(Touches touches, int head) {
    super(Solver.Direction.BACKWARD);
    this.touches = touches;
    this.body = touches.body;
    this.head = head;
    from(body.graph, head);
  }

  /** Where it gets its value: a store, or the declaration of what comes with one. */
  @Nullable Span source() {
    return source;
  }

  boolean mayHaveValue() {
    return mayHaveValue;
  }

  /** Whether it is a scalar that was cleared, which looks like a place made ready for a result. */
  boolean isPlaceholder() {
    return cleared && isPrepared();
  }

  /** Whether its value is what an earlier loop happened to leave in its scratch variable. */
  boolean isLeftOver() {
    return leftOver;
  }

  /** Whether the value was put there with nothing but the construct, or what follows, to use it. */
  boolean isPrepared() {
    return source != null && !used && !scratch;
  }

  @Override
  boolean passes(int node) {
    if (node == body.start(touches.subject.owner())) {
      arriveAtStart();
      return false;
    }
    Touch touch = touches.at(node);
    if (!touch.sets()) {
      used |= touch.read() != null && node < head;
      return true;
    }
    Stmt stmt = body.stmt(node);
    if (stmt instanceof Stmt.Do) {
      // What a finished loop leaves in its index is no value that anyone prepared.
      scratch = true;
      mayHaveValue |= body.holds(stmt, head);
      return false;
    }
    mayHaveValue = true;
    boolean nullifies = stmt instanceof Stmt.PointerAssign assign && assign.target() == null;
    if (touch.write() != null && node < head && source == null && !nullifies) {
      source = touch.write().origin();
      boolean temporary = touches.subject.last().rank() == 0 && isInOtherLoop(node);
      scratch |= temporary;
      cleared =
          touches.subject.last().rank() == 0
              && stmt instanceof Stmt.Assign assign
              && Conditions.isBlank(assign.value());
      leftOver = temporary && touch.read() == null && isUsedInSameIteration(node);
    }
    return false;
  }

  private boolean isUsedInSameIteration(int store) {
    int next = touches.next(store + 1);
    return body.graph.parent(body.stmt(store)) instanceof Stmt.Do loop
        && next < body.graph.end(loop)
        && touches.at(next).read() != null;
  }

  private boolean isInOtherLoop(int node) {
    for (Stmt holder : body.ancestors(node, body.graph.entry())) {
      if (ControlFlow.isLoop(holder) && !body.holds(holder, head)) {
        return true;
      }
    }
    return false;
  }

  private void arriveAtStart() {
    Variable variable = touches.subject.variable();
    DataSharing owner = touches.subject.owner();
    boolean given;
    if (owner != null) {
      given = !owner.entry(variable).sharing().startsUndefined();
    } else if (variable.home() instanceof Home.Dummy && variable.owner() == body.procedure) {
      given = !variable.has(Attribute.INTENT_OUT);
      scratch |= source == null && Subject.isOutput(variable);
    } else {
      given = variable.isStatic() || variable.owner() != body.procedure;
      scratch |= given && source == null && !Storage.hasInitialValue(variable);
    }
    mayHaveValue |= given;
    if (given && source == null) {
      source = variable.declaration();
    }
  }
}
