package racefort.dataflow.locality;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import racefort.dataflow.calls.Calls;
import racefort.ir.Expr;
import racefort.ir.Home;
import racefort.ir.Procedure;
import racefort.ir.Stmt;

/** What the calls of one procedure do to locks, and what the procedure does as a whole. */
final class LockSteps {
  /**
   * What one call does to one lock.
   *
   * @param takes where it waits for the lock, unless the lock is nestable or was released first
   * @param keeps where it takes the lock for its caller to release
   */
  record Step(
      int node, Lock lock, @Nullable Access takes, @Nullable Access keeps, boolean releases) {}

  private final Locality locality;
  private final Reachability usesLocks;
  private final Memo<List<Step>>.Session session;

  LockSteps(Locality locality, Reachability usesLocks, Memo<List<Step>> memo) {
    this.locality = locality;
    this.usesLocks = usesLocks;
    session = memo.session();
  }

  /** The steps of the calls between two nodes, in order. */
  List<Step> between(Body body, int after, int before) {
    List<Step> steps = new ArrayList<>();
    for (Body.Call call : body.calls(after, before)) {
      Expr.Call made = call.site().call();
      LockCall routine = LockCall.of(made);
      if (routine != null && made.arguments().get(0).value() instanceof Expr.Ref ref) {
        Access here = Access.at(made.span(), ref.designator());
        if (routine == LockCall.SET) {
          steps.add(
              new Step(
                  call.node(), Lock.of(ref), LockCall.isNestable(made) ? null : here, here, false));
        } else if (routine == LockCall.UNSET) {
          steps.add(new Step(call.node(), Lock.of(ref), null, null, true));
        } else if (routine == LockCall.TEST && LockTest.success(body, call.node()) >= 0) {
          steps.add(new Step(call.node(), Lock.of(ref), null, here, false));
        }
      } else if (usesLocks.from(made)) {
        List<Procedure> callees = locality.calls().definitions(made);
        for (Procedure callee : callees) {
          for (Step step : session.get(List.of(callee), List.of(), () -> summarize(callee))) {
            translate(step, call, callee, callees.size() == 1, steps);
          }
        }
      }
    }
    return steps;
  }

  /** The nodes that may release a lock. One that is never taken here may be another name for it. */
  static BitSet releases(Lock lock, List<Step> steps) {
    BitSet nodes = new BitSet();
    for (Step step : steps) {
      if (step.releases() && (step.lock().mayBe(lock) || !isTaken(step.lock(), steps))) {
        nodes.set(step.node());
      }
    }
    return nodes;
  }

  private static void translate(
      Step step, Body.Call call, Procedure callee, boolean only, List<Step> steps) {
    Lock lock = step.lock().outside();
    if (lock.root().home() instanceof Home.Dummy dummy && dummy.owner() == callee) {
      if (!(Calls.bind(call.site().call(), callee)[dummy.position()] instanceof Expr.Ref actual)) {
        return;
      }
      lock = step.lock().passed(actual);
    }
    Access takes = step.takes() == null || !only ? null : step.takes().through(call.site());
    Access keeps = step.keeps() == null || !only ? null : step.keeps().through(call.site());
    steps.add(new Step(call.node(), lock, takes, keeps, step.releases()));
  }

  /** One step for each lock, from the first thing that the procedure does to it. */
  private List<Step> summarize(Procedure procedure) {
    Body body = locality.body(procedure);
    List<Step> steps = between(body, body.graph.entry(), body.graph.exit());
    List<Step> summary = new ArrayList<>();
    for (Step step : steps) {
      boolean first = true;
      for (Step earlier : summary) {
        first &= !earlier.lock().mayBe(step.lock());
      }
      if (first) {
        boolean kept = releases(step.lock(), steps).isEmpty();
        boolean sure =
            body.team(step.node()) == null
                && !(body.stmt(step.node()) instanceof Stmt.If && step.takes() == null)
                && !Guards.isSwitched(body, step.node(), body.graph.entry());
        summary.add(
            new Step(
                0,
                step.lock(),
                sure ? step.takes() : null,
                sure && kept ? step.keeps() : null,
                step.releases()));
      }
    }
    return summary;
  }

  private static boolean isTaken(Lock lock, List<Step> steps) {
    for (Step step : steps) {
      if (step.keeps() != null && step.lock().mayBe(lock)) {
        return true;
      }
    }
    return false;
  }
}
