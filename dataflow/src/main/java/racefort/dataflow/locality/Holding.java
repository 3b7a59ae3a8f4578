package racefort.dataflow.locality;

import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import racefort.dataflow.calls.Target;
import racefort.dataflow.flow.ControlFlow;
import racefort.dataflow.flow.Solver;
import racefort.dataflow.sharing.DataSharing;
import racefort.ir.Stmt;
import racefort.ir.Stmts;
import racefort.ir.Variable;

/** Where a thread can get to, once it has taken a lock, without releasing it. */
final class Holding extends Walk {
  private final Locality locality;
  private final Body body;
  private final List<LockSteps.Step> steps;
  private final LockSteps.Step taking;
  private final Guards guards;
  private final BitSet releases;
  private final @Nullable DataSharing scope;
  private final BitSet held;

  /** Where a successful test goes on; negative if the lock is waited for. */
  private final int success;

  Holding(Locality locality, Body body, List<LockSteps.Step> steps, LockSteps.Step taking) {
    super(Solver.Direction.FORWARD);
    this.locality = locality;
    this.body = body;
    this.steps = steps;
    this.taking = taking;
    DataSharing task = body.context(taking.node());
    while (task != null && !Stmts.isConstruct(task.construct())) {
      task = task.enclosing();
    }
    scope = task;
    guards = new Guards(body, scope);
    releases = LockSteps.releases(taking.lock(), steps);
    success = LockTest.success(body, taking.node());
    held = from(body.graph, taking.node());
  }

  /** Where the thread then waits for the same simple lock. */
  @Nullable Access takenAgain() {
    for (LockSteps.Step step : steps) {
      // Coming round to the same place past a release is a release that was skipped.
      boolean skipped = step.node() <= taking.node() && !releases.isEmpty();
      if (step.takes() != null
          && held.get(step.node())
          && !skipped
          && step.lock().is(taking.lock())
          && guards.leadsTo(taking.node(), step.node())
          && keepsIndices(step.node())) {
        return step.takes();
      }
    }
    return null;
  }

  /** The jump or branch by which the thread gets past the release, or the end of its construct. */
  @Nullable Access leftHeld() {
    String name = taking.lock().name();
    if (!held.get(body.end(scope)) && !held.get(taking.node())) {
      return null;
    }
    if (releases.isEmpty()) {
      // A procedure that never releases it takes it for its caller.
      // One that is only tested may be meant to let a single thread through.
      return scope == null || body.stmt(taking.node()) instanceof Stmt.If || hasUnknownCall()
          ? null
          : Access.at(scope.construct().span(), name);
    }
    for (int jump = body.jumps.nextSetBit(0); jump >= 0; jump = body.jumps.nextSetBit(jump + 1)) {
      int next = releases.nextSetBit(jump);
      if (held.get(jump) && next >= 0 && guards.landing(jump) > next) {
        return Access.at(body.stmt(jump).span(), name);
      }
    }
    // Several conditional releases may cover all the cases between them.
    int last = releases.length() - 1;
    if (releases.cardinality() == 1 && last > taking.node()) {
      for (Stmt holder : body.ancestors(last, taking.node())) {
        if (Conditions.isBranch(holder) && held.get(body.graph.end(holder))) {
          return Access.at(holder.span(), name);
        }
      }
    }
    return null;
  }

  @Override
  boolean crosses(int from, int to) {
    return from != taking.node() || success < 0 || to == success;
  }

  @Override
  boolean passes(int node) {
    if (node >= body.end(scope)
        || node <= body.start(scope)
        || releases.get(node)
        || body.opaque.get(node)) {
      return false;
    }
    Stmt stmt = body.stmt(node);
    if (stmt instanceof Stmt.Invoke invoke) {
      return !locality.calls().neverReturns(invoke.call());
    }
    if (body.graph.role(node) != ControlFlow.Role.HEAD || body.holds(stmt, taking.node())) {
      return true;
    }
    // A lock that is taken under a condition is, as a rule, released under the same one.
    boolean releasing =
        releases.nextSetBit(node) >= 0 && releases.nextSetBit(node) < body.graph.end(stmt);
    return !Stmts.isConstruct(stmt)
        && !(releasing
            && (ControlFlow.isLoop(stmt)
                || stmt instanceof Stmt.Omp
                || !guards.leadsTo(taking.node(), node)));
  }

  private boolean keepsIndices(int node) {
    for (Variable index : Objects.requireNonNull(taking.lock().indices())) {
      for (Mention mention : body.mentions(index)) {
        if (mention.mayChange()
            && (node <= taking.node()
                || (mention.node() > taking.node() && mention.node() < node))) {
          return false;
        }
      }
    }
    return true;
  }

  private boolean hasUnknownCall() {
    for (Body.Call call : body.calls) {
      Target target =
          held.get(call.node()) ? locality.calls().targets(call.site().call()).get(0) : null;
      if (target instanceof Target.Unknown || target instanceof Target.Declared) {
        return true;
      }
    }
    return false;
  }
}
