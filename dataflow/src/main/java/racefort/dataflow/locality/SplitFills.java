package racefort.dataflow.locality;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import racefort.dataflow.calls.Site;
import racefort.dataflow.calls.Target;
import racefort.dataflow.library.Effect;
import racefort.dataflow.sharing.DataSharing;
import racefort.ir.Attribute;
import racefort.ir.Callee;
import racefort.ir.Expr;
import racefort.ir.Home;
import racefort.ir.Leaf;
import racefort.ir.Operator;
import racefort.ir.Procedure;
import racefort.ir.Stmt;
import racefort.ir.Subscript;
import racefort.ir.Type;
import racefort.ir.Variable;

/**
 * Finds the arrays of which each thread has its own, that only a worksharing loop fills, and that
 * are then read beyond the thread's own share.
 */
public final class SplitFills {
  /**
   * One array.
   *
   * @param team the region that runs the loop, or the loop itself if no caller is in sight
   * @param approach the calls that lead from that region to the loop's procedure
   * @param copy what makes the array private; null if it is a local of the procedure
   */
  public record Split(
      DataSharing team,
      List<Site> approach,
      Variable array,
      @Nullable PrivateCopy copy,
      Access store,
      Access read) {}

  private record Caller(DataSharing team, List<Site> approach) {}

  /** The most procedures that are searched for the region that calls an orphaned loop. */
  private static final int MAX_CALLERS = 40;

  private final Locality locality;

  public SplitFills(Locality locality) {
    this.locality = locality;
  }

  public List<Split> in(Procedure procedure) {
    Body body = locality.body(procedure);
    List<Split> found = new ArrayList<>();
    for (DataSharing table : body.tables) {
      // A loop that is the whole of its region leaves nothing to read the copies.
      if (table.construct() instanceof Stmt.Omp omp
          && omp.leaf() == Leaf.DO
          && omp.directive().leaves().get(0) == Leaf.DO
          && body.opaque.isEmpty()) {
        for (Variable variable : table.variables()) {
          Split split = variable.rank() > 0 ? of(body, table, variable) : null;
          if (split != null) {
            found.add(split);
          }
        }
      }
    }
    return found;
  }

  private @Nullable Split of(Body body, DataSharing loop, Variable array) {
    DataSharing team = body.team(body.start(loop));
    if (!Storage.isPlain(array)
        || array.has(Attribute.POINTER)
        || !(array.type() instanceof Type.Intrinsic)
        || Body.owner(loop, array) != team
        || !(team == null
            ? isPerCall(body, array)
            : team.entry(array).sharing().startsUndefined())) {
      return null;
    }
    Touches touches = new Touches(new Arguments(locality), body, Subject.of(array, team), true);
    Stmt.Do divided = DataSharing.associatedLoops((Stmt.Omp) loop.construct()).get(0);
    List<Mention> mentions = touches.mentions(body.start(team), body.end(team));
    Mention store = null;
    int dimension = -1;
    for (Mention mention : mentions) {
      if (mention.how() == Mention.How.WRITE) {
        int at = dimensionOf(mention.ref(), divided);
        if (at < 0 || !body.holds(divided, mention.node()) || (store != null && at != dimension)) {
          return null;
        }
        store = store == null ? mention : store;
        dimension = at;
      }
    }
    int end = body.end(loop);
    if (store == null || touches.maySet(body.start(team), body.start(loop))) {
      return null;
    }
    for (Mention mention : mentions) {
      if (mention.node() > end && readsOthers(touches, mention, divided, dimension)) {
        return touches.maySet(end, mention.node())
            ? null
            : split(body, loop, array, store.access(), mention.access());
      }
    }
    return null;
  }

  private @Nullable Split split(
      Body body, DataSharing loop, Variable array, Access store, Access read) {
    DataSharing team = body.team(body.start(loop));
    if (team != null) {
      PrivateCopy copy = new PrivateCopy(body.procedure, team, array, array.name());
      return new Split(team, List.of(), array, copy, store, read);
    }
    Caller caller =
        locality.calls().callers(body.procedure).isEmpty()
            ? new Caller(loop, List.of())
            : teamCalling(body.procedure, new HashSet<>());
    return caller == null
        ? null
        : new Split(caller.team, caller.approach, array, null, store, read);
  }

  private @Nullable Caller teamCalling(Procedure callee, Set<Procedure> seen) {
    if (seen.size() > MAX_CALLERS || !seen.add(callee)) {
      return null;
    }
    for (Site site : locality.calls().callers(callee)) {
      Body body = locality.body(site.caller());
      DataSharing team = body.team(body.graph.start(site.stmt()));
      Caller outer = team != null ? new Caller(team, List.of()) : teamCalling(site.caller(), seen);
      if (outer != null) {
        List<Site> approach = new ArrayList<>(outer.approach);
        approach.add(site);
        return new Caller(outer.team, approach);
      }
    }
    return null;
  }

  private static boolean isPerCall(Body body, Variable array) {
    return array.home() instanceof Home.Local
        && array.owner() == body.procedure
        && !array.isStatic()
        && body.procedure.kind() != Procedure.Kind.PROGRAM;
  }

  /** The dimension whose subscript is a loop's index, or -1. */
  private static int dimensionOf(Expr.Ref ref, Stmt.Do loop) {
    List<Subscript> subscripts = Storage.subscripts(ref);
    for (int at = 0; at < subscripts.size(); at++) {
      if (subscripts.get(at) instanceof Subscript.Index index && counts(index.value(), loop)) {
        return at;
      }
    }
    return -1;
  }

  private static boolean counts(Expr expr, Stmt.Do loop) {
    return expr instanceof Expr.Ref ref && ref.base().equals(loop.control().index().base());
  }

  /** Whether a mention surely reads elements that other threads' iterations were to set. */
  private static boolean readsOthers(
      Touches touches, Mention mention, Stmt.Do fill, int dimension) {
    Body body = touches.body;
    if (!isRead(touches.locality(), mention)) {
      return false;
    }
    List<Subscript> subscripts = Storage.subscripts(mention.ref());
    Subscript subscript = dimension < subscripts.size() ? subscripts.get(dimension) : null;
    boolean others =
        subscript == null
            || (subscript instanceof Subscript.Triplet range
                && range.lower() == null
                && range.upper() == null);
    for (Stmt guard : new Guards(body, null).around(mention.node(), body.graph.end(fill))) {
      if (guard instanceof Stmt.Do loop) {
        // A static schedule gives a thread the same iterations again, but no others.
        others |=
            subscript instanceof Subscript.Index index
                && hasSameRange(loop, fill)
                && Conditions.any(index.value(), part -> counts(part, loop))
                && (body.divider(loop) < 0 || isShifted(index.value()));
      } else if (!Guards.isForOneThread(guard)) {
        return false;
      }
    }
    return others;
  }

  private static boolean isRead(Locality locality, Mention mention) {
    Expr.Call call = mention.call();
    return call == null
        ? mention.how() == Mention.How.READ
        : call.callee() instanceof Callee.Intrinsic
            && locality.calls().targets(call).get(0) instanceof Target.Modelled modelled
            && mention.effect(modelled.model()) == Effect.READ;
  }

  private static boolean isShifted(Expr subscript) {
    return subscript instanceof Expr.Operation sum
        && (sum.operator() == Operator.ADD || sum.operator() == Operator.SUBTRACT);
  }

  private static boolean hasSameRange(Stmt.Do one, Stmt.Do other) {
    return Conditions.spelling(one.control().first())
            .equals(Conditions.spelling(other.control().first()))
        && Conditions.spelling(one.control().last())
            .equals(Conditions.spelling(other.control().last()));
  }
}
