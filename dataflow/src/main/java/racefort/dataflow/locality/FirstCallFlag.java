package racefort.dataflow.locality;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import racefort.dataflow.calls.Site;
import racefort.dataflow.sharing.DataSharing;
import racefort.ir.Attribute;
import racefort.ir.Expr;
import racefort.ir.Home;
import racefort.ir.Procedure;
import racefort.ir.Stmt;
import racefort.ir.Stmts;
import racefort.ir.Variable;

/**
 * A threadprivate variable that is set up on the first call, as told by a flag that all threads
 * share. The thread that comes first flips the flag, and the others skip their own set-up.
 *
 * @param read the first use after the set-up, or null while none has been found
 */
record FirstCallFlag(Expr.Ref flag, Access store, @Nullable Access read) {
  /** Follows the first store in a region down through the calls that make it. */
  static @Nullable FirstCallFlag in(Touches touches, DataSharing region) {
    FirstCallFlag found =
        between(touches, touches.body.start(region), touches.body.end(region), new HashSet<>());
    return found == null || found.read == null ? null : found;
  }

  private static @Nullable FirstCallFlag between(
      Touches touches, int after, int before, Set<Procedure> entered) {
    Body body = touches.body;
    int node = touches.next(after + 1);
    while (node < before && !touches.at(node).sets()) {
      node = touches.next(node + 1);
    }
    Access store = node < before ? touches.at(node).write() : null;
    if (store == null) {
      return null;
    }
    for (Stmt holder : body.ancestors(node, after)) {
      Expr.Ref flag = holder instanceof Stmt.If branch ? flagOf(body, branch, node, after) : null;
      if (flag != null) {
        return new FirstCallFlag(flag, store, null).readIn(touches, body.graph.end(holder), before);
      }
    }
    if (store.calls().isEmpty()) {
      return null;
    }
    Site site = store.calls().get(0);
    List<Procedure> callees = touches.locality().calls().definitions(site.call());
    if (callees.size() != 1 || !entered.add(callees.get(0))) {
      return null;
    }
    Touches inside = touches.in(touches.locality().body(callees.get(0)));
    FirstCallFlag below =
        between(inside, inside.body.graph.entry(), inside.body.graph.exit(), entered);
    if (below == null) {
      return null;
    }
    return below.read == null
        ? new FirstCallFlag(below.flag, store, null).readIn(touches, node, before)
        : new FirstCallFlag(below.flag, store, below.read.through(site));
  }

  /** Null if the variable is set some other way before it is read. */
  private @Nullable FirstCallFlag readIn(Touches touches, int after, int before) {
    for (int node = touches.next(after + 1); node < before; node = touches.next(node + 1)) {
      Touch touch = touches.at(node);
      if (touch.read() != null) {
        return new FirstCallFlag(flag, store, touch.read());
      } else if (touch.sets()) {
        return null;
      }
    }
    return this;
  }

  /** The shared scalar that a branch tests alone, and that the arm with the store then flips. */
  private static Expr.@Nullable Ref flagOf(Body body, Stmt.If branch, int store, int after) {
    // With a barrier in the arm, all the threads can have passed the test before the flip.
    if (!body.holds(branch.then(), store)
        || !branch.otherwise().isEmpty()
        || Stmts.any(branch.then(), stmt -> Outline.isMeeting(Body.leafOf(stmt)))) {
      return null;
    }
    for (Stmt stmt : branch.then()) {
      if (stmt instanceof Stmt.Assign assign
          && assign.target() instanceof Expr.Ref flag
          && flag.parts().isEmpty()
          && Conditions.isConstant(assign.value())
          && isShared(body, flag.base(), store, after)
          && testsOnly(branch, flag.base())) {
        return flag;
      }
    }
    return null;
  }

  private static boolean isShared(Body body, Variable flag, int node, int after) {
    return !flag.has(Attribute.THREADPRIVATE)
        && Storage.isPlain(flag)
        && Body.owner(body.context(node), flag) == null
        && (flag.isStatic()
            || (after != body.graph.entry() && !(flag.home() instanceof Home.Block)));
  }

  private static boolean testsOnly(Stmt.If branch, Variable flag) {
    return !Conditions.isConstant(branch.condition())
        && !Conditions.any(
            branch,
            part ->
                part instanceof Expr.Call
                    || (part instanceof Expr.Ref ref
                        && !ref.base().equals(flag)
                        && !ref.base().has(Attribute.PARAMETER)));
  }
}
