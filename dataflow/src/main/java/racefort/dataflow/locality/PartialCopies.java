package racefort.dataflow.locality;

import java.util.List;
import org.jspecify.annotations.Nullable;
import racefort.dataflow.sharing.Sharing;
import racefort.ir.Attribute;
import racefort.ir.Clause;
import racefort.ir.Expr;
import racefort.ir.Stmt;

/** Finds the copies that hold only what one thread's iterations left, and are taken for more. */
final class PartialCopies {
  private PartialCopies() {}

  static UnsetCopies.@Nullable Unset of(Locality locality, Body body, PrivateCopy copy) {
    Clause clause = copy.entry().clause();
    Sharing sharing = copy.entry().sharing();
    if (clause == null
        || (sharing != Sharing.LASTPRIVATE && sharing != Sharing.REDUCTION)
        || copy.variable().rank() > 0
        || copy.variable().has(Attribute.POINTER)) {
      return null;
    }
    Touches touches =
        new Touches(new Arguments(locality), body, Subject.of(copy.variable(), copy.table()), true);
    List<String> words = clause.words();
    if (sharing == Sharing.LASTPRIVATE) {
      return words.contains("conditional") ? null : lastMatch(touches, copy);
    }
    return words.contains("inscan") || !(words.contains("+") || words.contains("*"))
        ? null
        : runningTotal(touches, copy);
  }

  /** A lastprivate that is stored only when an iteration's data pass a test. */
  private static UnsetCopies.@Nullable Unset lastMatch(Touches touches, PrivateCopy copy) {
    Body body = touches.body;
    int start = body.start(copy.table());
    int end = body.end(copy.table());
    Access store = touches.stores(start, end).write();
    int stores = 0;
    boolean tested = false;
    for (int node = touches.next(start + 1); node < end; node = touches.next(node + 1)) {
      if (touches.at(node).sets()) {
        stores++;
        tested =
            body.graph.parent(body.stmt(node)) instanceof Stmt.If branch
                && testsOwnData(new Guards(body, copy.table()), branch, node);
      }
    }
    return store == null
            || stores > 1
            || !tested
            || !Exposure.within(touches, copy.table()).mayLast()
            || !touches
                .locality()
                .mayBeReadAfter(body.procedure, copy.table().construct(), copy.variable())
        ? null
        : unset(
            copy, UnsetCopies.Cause.LAST_MATCH, Access.at(copy.cause(), copy.designator()), store);
  }

  private static boolean testsOwnData(Guards guards, Stmt.If branch, int node) {
    // A test of the index itself is a way to pick the last iteration.
    return Conditions.any(
            branch, part -> part instanceof Expr.Ref ref && guards.isOwnElement(ref, node))
        && !Conditions.any(
            branch,
            part -> part instanceof Expr.Ref ref && guards.isDividedIndex(ref.base(), node));
  }

  /** A sum so far that an iteration stores in its element of a shared array. */
  private static UnsetCopies.@Nullable Unset runningTotal(Touches touches, PrivateCopy copy) {
    Body body = touches.body;
    Guards guards = new Guards(body, copy.table());
    int start = body.start(copy.table());
    int end = body.end(copy.table());
    for (Mention mention : touches.mentions(start, end)) {
      if (mention.how() == Mention.How.READ
          && body.stmt(mention.node()) instanceof Stmt.Assign assign
          && assign.target() instanceof Expr.Ref target
          && guards.isOwnElement(target, mention.node())) {
        List<Mention> updates = touches.mentions(start, end);
        updates.removeIf(each -> each.how() != Mention.How.WRITE);
        // One that is also reset is scratch, whatever its clause says.
        return body.reductionOver(updates).isEmpty()
            ? null
            : unset(
                copy, UnsetCopies.Cause.RUNNING_TOTAL, mention.access(), updates.get(0).access());
      }
    }
    return null;
  }

  private static UnsetCopies.Unset unset(
      PrivateCopy copy, UnsetCopies.Cause cause, Access read, Access store) {
    return new UnsetCopies.Unset(copy, cause, false, read, store, null, true, false, false, "");
  }
}
