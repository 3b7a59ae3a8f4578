package racefort.dataflow.races;

import java.util.List;
import org.jspecify.annotations.Nullable;
import racefort.dataflow.effects.Access;
import racefort.dataflow.symbolic.Atom;
import racefort.dataflow.symbolic.Scope;
import racefort.ir.Dimension;
import racefort.ir.Expr;
import racefort.ir.Exprs;
import racefort.ir.LoopControl;
import racefort.ir.Part;
import racefort.ir.Stmt;
import racefort.ir.Stmts;
import racefort.ir.Subscript;

/** Loops over a whole array, which meet any other access to it whatever its subscripts. */
final class Sweep {
  private Sweep() {}

  /** Whether one of the two sweeps the array while the other runs in another part of the region. */
  static boolean meets(Access first, Access second, Shapes shapes, Pairing pairing) {
    return pairing.relation == Conflict.Relation.PHASES
        && pairing.doubt == null
        && shapes.exact()
        && (coversAll(first, pairing.region) || coversAll(second, pairing.region));
  }

  private static boolean coversAll(Access access, Region region) {
    Expr.Ref array = access.origin().ref();
    if (!access.actuals().isEmpty()
        || array.parts().stream().filter(Part.Subscripts.class::isInstance).count() != 1
        || !(array.parts().get(array.parts().size() - 1) instanceof Part.Subscripts list)
        || access.guard().conditions().stream()
            .anyMatch(
                condition ->
                    condition.has(Atom.THREAD)
                        || condition.mentions(Atom.Index.class::isInstance))) {
      return false;
    }
    for (int axis = 0; axis < list.subscripts().size(); axis++) {
      Subscript subscript = list.subscripts().get(axis);
      boolean whole =
          subscript instanceof Subscript.Triplet all
              && all.lower() == null
              && all.upper() == null
              && all.stride() == null;
      LoopControl loop = loopOver(subscript, access.scope().below(region.scope()));
      if (!whole && (loop == null || !spans(loop, array, axis, access.scope()))) {
        return false;
      }
    }
    return true;
  }

  private static @Nullable LoopControl loopOver(Subscript subscript, List<Scope> scopes) {
    for (Scope scope : scopes) {
      if (scope.stmt() instanceof Stmt.Do loop
          && loop.control().step() == null
          && subscript instanceof Subscript.Index index
          && Exprs.same(index.value(), loop.control().index())) {
        return loop.control();
      }
    }
    return null;
  }

  private static boolean spans(LoopControl loop, Expr.Ref array, int axis, Scope scope) {
    boolean asksSize =
        Exprs.argumentOf("size", loop.last()) instanceof Expr.Ref asked
            && asked.last().equals(array.last())
            && asked.parts().stream().noneMatch(Part.Subscripts.class::isInstance);
    return (asksSize && isOne(loop.first()))
        || matches(loop, array.last().shape(), axis)
        || Stmts.any(
            scope.procedure().body(),
            stmt ->
                stmt instanceof Stmt.Allocate allocate
                    && allocate.objects().stream()
                        .anyMatch(
                            made ->
                                made.object().last().equals(array.last())
                                    && matches(loop, made.bounds(), axis)));
  }

  private static boolean matches(LoopControl loop, List<Dimension> shape, int axis) {
    if (axis >= shape.size()) {
      return false;
    }
    Expr lower = shape.get(axis).lower();
    return Exprs.same(loop.last(), shape.get(axis).upper())
        && (lower == null ? isOne(loop.first()) : Exprs.same(loop.first(), lower));
  }

  private static boolean isOne(Expr expr) {
    return expr instanceof Expr.Int literal && literal.value() == 1;
  }
}
