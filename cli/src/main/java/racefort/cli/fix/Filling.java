package racefort.cli.fix;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import racefort.ir.Attribute;
import racefort.ir.Dimension;
import racefort.ir.Expr;
import racefort.ir.LoopControl;
import racefort.ir.Part;
import racefort.ir.Stmt;
import racefort.ir.Stmts;
import racefort.ir.Subscript;
import racefort.ir.Variable;

/** The everyday ways to set all of an array without naming it whole, and before reading any. */
final class Filling {
  private final Variable array;

  Filling(Variable array) {
    this.array = array;
  }

  /** Whether it is {@code w(:) = ...}, or a nest of loops that assigns to each element. */
  boolean fills(Stmt stmt) {
    return array.rank() > 0 && !array.has(Attribute.POINTER) && fills(stmt, List.of());
  }

  private boolean fills(Stmt stmt, List<LoopControl> loops) {
    if (!(stmt instanceof Stmt.Do loop)) {
      return covers(subscriptsAssigned(stmt), loops);
    }
    List<LoopControl> nest = new ArrayList<>(loops);
    nest.add(loop.control());
    List<Stmt> all = new ArrayList<>();
    Stmts.forEach(loop.body(), all::add);
    if (all.stream().anyMatch(each -> each instanceof Stmt.Jump)) {
      return false;
    }
    // Any other use in the loop could read an element that a later iteration sets.
    List<Stmt> uses = all.stream().filter(this::uses).toList();
    for (Stmt inner : loop.body()) {
      if (fills(inner, nest)) {
        List<Stmt> filler = new ArrayList<>();
        Stmts.forEach(List.of(inner), filler::add);
        return filler.stream().filter(this::uses).count() == uses.size();
      }
    }
    return false;
  }

  /** Whether statements that run one after another assign to each element of a vector. */
  boolean fillsOneByOne(List<Stmt> run) {
    if (array.rank() != 1 || array.has(Attribute.POINTER)) {
      return false;
    }
    Dimension bounds = array.shape().get(0);
    double lower = bounds.lower() == null ? 1 : StackUse.value(bounds.lower());
    double upper = StackUse.value(bounds.upper());
    Set<Double> assigned = new HashSet<>();
    for (Stmt stmt : run) {
      List<Subscript> subscripts = subscriptsAssigned(stmt);
      if (!subscripts.isEmpty() && subscripts.get(0) instanceof Subscript.Index index) {
        double element = StackUse.value(index.value());
        if (lower <= element
            && element <= upper
            && assigned.add(element)
            && assigned.size() > upper - lower) {
          return true;
        }
      } else if (uses(stmt)) {
        return false;
      }
    }
    return false;
  }

  /** Empty unless it assigns to the array itself and does not read it. */
  private List<Subscript> subscriptsAssigned(Stmt stmt) {
    Footprint footprint = Footprint.of(array, stmt);
    return stmt instanceof Stmt.Assign assign
            && !footprint.reads()
            && !footprint.lends()
            && assign.target() instanceof Expr.Ref ref
            && ref.base().equals(array)
            && ref.parts().size() == 1
            && ref.parts().get(0) instanceof Part.Subscripts list
        ? list.subscripts()
        : List.of();
  }

  /** Each loop must run over one whole dimension, so none of them can be empty. */
  private boolean covers(List<Subscript> subscripts, List<LoopControl> loops) {
    List<LoopControl> unused = new ArrayList<>(loops);
    for (int at = 0; at < Math.min(subscripts.size(), array.rank()); at++) {
      Dimension bounds = array.shape().get(at);
      Subscript subscript = subscripts.get(at);
      boolean whole =
          subscript instanceof Subscript.Triplet section
              ? section.stride() == null
                  && (section.lower() == null || isLowerBound(section.lower(), bounds))
                  && (section.upper() == null || isSame(section.upper(), bounds.upper()))
              : unused.removeIf(loop -> sweeps(loop, subscript, bounds));
      if (!whole) {
        return false;
      }
    }
    return subscripts.size() == array.rank() && unused.isEmpty();
  }

  private static boolean sweeps(LoopControl loop, Subscript subscript, Dimension bounds) {
    return subscript instanceof Subscript.Index index
        && index.value() instanceof Expr.Ref ref
        && ref.base().equals(loop.index().base())
        && loop.step() == null
        && isLowerBound(loop.first(), bounds)
        && isSame(loop.last(), bounds.upper());
  }

  private static boolean isLowerBound(Expr expr, Dimension bounds) {
    return bounds.lower() == null ? StackUse.value(expr) == 1 : isSame(expr, bounds.lower());
  }

  private static boolean isSame(Expr expr, @Nullable Expr bound) {
    return StackUse.value(expr) == StackUse.value(bound)
        || (expr instanceof Expr.Ref one
            && bound instanceof Expr.Ref other
            && one.parts().isEmpty()
            && one.base().equals(other.base())
            && one.base().has(Attribute.INTENT_IN));
  }

  private boolean uses(Stmt stmt) {
    Footprint footprint = Footprint.of(array, stmt);
    return footprint.reads() || footprint.mayWrite();
  }
}
