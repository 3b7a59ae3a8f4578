package racefort.dataflow.locality;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import racefort.dataflow.effects.Doubt;
import racefort.dataflow.sharing.DataSharing;
import racefort.dataflow.sharing.Sharing;
import racefort.ir.Attribute;
import racefort.ir.Expr;
import racefort.ir.Leaf;
import racefort.ir.Procedure;
import racefort.ir.Stmt;
import racefort.ir.Variable;

/** Finds the values that are stored in a private copy and wanted from the original afterwards. */
public final class LostResults {
  /**
   * One copy.
   *
   * @param use where the original is read; null if it is handed back to the caller
   * @param undefined whether the original has no value at all by then
   * @param perIteration whether each iteration stores to elements of its own
   * @param conditional whether an iteration may leave the copy alone
   * @param reduction the operator, if the copy only accumulates
   */
  public record Lost(
      PrivateCopy copy,
      Access store,
      @Nullable Access use,
      boolean undefined,
      boolean perIteration,
      boolean conditional,
      String reduction) {}

  private final Locality locality;

  public LostResults(Locality locality) {
    this.locality = locality;
  }

  /** Adds to {@code doubts} the copies whose values may or may not be wanted. */
  public List<Lost> in(Procedure procedure, List<CopyDoubt> doubts) {
    Body body = locality.body(procedure);
    for (PrivateCopy copy : locality.copies(procedure)) {
      Doubt doubt = isDiscarded(copy) ? locality.laterReads.doubt(body, copy) : null;
      if (doubt != null) {
        doubts.add(CopyDoubt.of(locality, copy, doubt));
      }
    }
    return of(body, null);
  }

  /** A scalar left on a device is a matter of mapping. */
  private static boolean isDiscarded(PrivateCopy copy) {
    return !copy.entry().sharing().copiesOut()
        && Body.leafOf(copy.table().construct()) != Leaf.TARGET;
  }

  /** Those of one variable, or of all for null. */
  List<Lost> of(Body body, @Nullable Variable variable) {
    List<Lost> found = new ArrayList<>();
    Map<List<Object>, OpenReads> reads = new HashMap<>();
    for (PrivateCopy copy : locality.copies(body.procedure)) {
      if ((variable == null || variable.equals(copy.variable()))
          && isDiscarded(copy)
          && mayBeWanted(body, copy, reads)) {
        Lost lost = judge(body, copy);
        // An accumulator that is also unset has one cause and one repair.
        if (lost != null && new UnsetCopies(locality).of(body, copy) == null) {
          found.add(lost);
        }
      }
    }
    return found;
  }

  private @Nullable Lost judge(Body body, PrivateCopy copy) {
    Variable variable = copy.variable();
    int start = body.start(copy.table());
    int end = body.end(copy.table());
    Touches inside =
        new Touches(new Arguments(locality), body, Subject.of(variable, copy.table()), true);
    Touches outside = inside.original();
    DataSharing outer = outside.subject.owner();

    Exposure exposure = Exposure.after(outside, outer, end);
    Access use = firstUse(exposure, start, end);
    if (use == null && !(isOutput(body, variable, outer) && exposure.survives())) {
      return null;
    }
    Access store = inside.stores(start, end).write();
    if (store == null) {
      return null;
    }
    List<Mention> mentions = inside.mentions(start, end);
    Prior prior = new Prior(outside, start);
    boolean undefined = !prior.mayHaveValue();
    boolean perIteration = isPerIteration(new Guards(body, copy.table()), mentions);
    // An array that the caller provides may be only work space.
    boolean evident =
        ((undefined || prior.isLeftOver()) && (use != null || variable.rank() == 0))
            || (use != null && prior.isPlaceholder() && isLoop(copy))
            || perIteration
            || isOnlyStored(body, mentions, use == null || use.calls().isEmpty());
    String reduction = body.reductionOver(mentions);
    if (!evident) {
      return null;
    }
    boolean conditional = Exposure.within(inside, copy.table()).mayLast();
    return new Lost(copy, store, use, undefined, perIteration, conditional, reduction);
  }

  private static boolean mayBeWanted(
      Body body, PrivateCopy copy, Map<List<Object>, OpenReads> known) {
    Variable variable = copy.variable();
    DataSharing outer = Body.owner(copy.table().enclosing(), variable);
    if (isOutput(body, variable, outer)) {
      return true;
    }
    return known
        .computeIfAbsent(
            List.of(variable, body.start(outer)), key -> new OpenReads(body, variable, outer))
        .mayFollow(copy.table());
  }

  private static boolean isLoop(PrivateCopy copy) {
    return copy.entry().sharing() == Sharing.PRIVATE
        && !(copy.table().construct() instanceof Stmt.Omp omp && !omp.leaf().isLoopAssociated());
  }

  private static boolean isOutput(Body body, Variable variable, @Nullable DataSharing outer) {
    return outer == null && variable.owner() == body.procedure && Subject.isOutput(variable);
  }

  private static @Nullable Access firstUse(Exposure exposure, int start, int end) {
    for (Exposure.Read read : exposure.reads()) {
      if (read.kind() == Exposure.Kind.NEVER_SET
          && read.certainty() != Touch.Certainty.CONDITIONAL
          && (read.node() < start || read.node() > end)) {
        return read.access();
      }
    }
    return null;
  }

  private static boolean isPerIteration(Guards guards, List<Mention> mentions) {
    for (Mention mention : mentions) {
      if (mention.how() == Mention.How.WRITE
          && !mention.ref().base().has(Attribute.POINTER)
          && Storage.firstPointerComponent(mention.ref()) == null) {
        for (Expr index : Storage.indices(mention.ref())) {
          if (index instanceof Expr.Ref ref && guards.isDividedIndex(ref.base(), mention.node())) {
            return true;
          }
        }
      }
    }
    return false;
  }

  /** Whether the construct makes no use of what it stores, other than to update it. */
  private boolean isOnlyStored(Body body, List<Mention> mentions, boolean plainUse) {
    for (Mention mention : mentions) {
      Variable variable = mention.ref().base();
      boolean stores =
          body.stmt(mention.node()) instanceof Stmt.Assign assign
              && assign.target() instanceof Expr.Ref target
              && target.base().equals(variable)
              && !variable.has(Attribute.POINTER)
              && Storage.firstPointerComponent(target) == null;
      if (!stores
          && !(plainUse && variable.rank() == 0 && Liveness.isOutputOnly(locality, mention))) {
        return false;
      }
    }
    return true;
  }
}
