package racefort.dataflow.locality;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import racefort.ir.Attribute;
import racefort.ir.Expr;
import racefort.ir.Home;
import racefort.ir.Overlay;
import racefort.ir.Part;
import racefort.ir.Subscript;
import racefort.ir.Type;
import racefort.ir.Variable;

/** Questions about where a variable lives and what a designator goes through. */
public final class Storage {
  private Storage() {}

  /** The same for all the names that different procedures give to one COMMON member. */
  static Object key(Variable variable) {
    Overlay overlay = variable.overlay();
    return overlay != null && overlay.isCommon() ? overlay.area() + overlay.position() : variable;
  }

  static boolean isCommon(Variable variable) {
    return variable.overlay() != null && variable.overlay().isCommon();
  }

  /** Whether procedures other than its owner and those inside that can name it. */
  static boolean isGlobal(Variable variable) {
    return variable.owner() == null || isCommon(variable);
  }

  /** Whether all that happens to it can be seen at the places that name it. */
  static boolean isPlain(Variable variable) {
    return !(variable.home() instanceof Home.Unresolved)
        && !(variable.home() instanceof Home.Alias)
        && !variable.has(Attribute.UNREAD)
        && !variable.has(Attribute.VOLATILE)
        && !variable.has(Attribute.CRAY_POINTEE)
        && (variable.overlay() == null || isCommon(variable));
  }

  /** Whether a designator surely shares storage with a variable through EQUIVALENCE. */
  static boolean overlaps(Expr.Ref ref, Variable variable) {
    Overlay one = ref.base().overlay();
    Overlay other = variable.overlay();
    if (one == null
        || other == null
        || !one.area().equals(other.area())
        || Math.min(Math.min(one.offset(), one.size()), Math.min(other.offset(), other.size()))
            < 0) {
      return false;
    }
    List<Expr> indices = indices(ref);
    boolean first = indices.size() == ref.base().rank();
    for (int at = 0; first && at < indices.size(); at++) {
      first =
          indices.get(at) instanceof Expr.Int index
              && index.value() == 1
              && ref.base().shape().get(at).lower() == null;
    }
    // Of an array, only the first element and the whole are placed; any other may be anywhere in
    // it.
    long reach = first && !indices.isEmpty() ? 1 : one.size();
    boolean placed = first || ref.parts().isEmpty();
    return placed
        ? one.offset() < other.offset() + other.size() && other.offset() < one.offset() + reach
        : one.offset() >= other.offset() && one.offset() + reach <= other.offset() + other.size();
  }

  static boolean hasInitialValue(Variable variable) {
    return variable.initializer() != null || variable.has(Attribute.DATA);
  }

  public static @Nullable Variable firstComponent(Expr.Ref ref) {
    for (Part part : ref.parts()) {
      if (part instanceof Part.Component component) {
        return component.variable();
      }
    }
    return null;
  }

  /** Those of the base name. */
  static List<Subscript> subscripts(Expr.Ref ref) {
    return !ref.parts().isEmpty() && ref.parts().get(0) instanceof Part.Subscripts list
        ? list.subscripts()
        : List.of();
  }

  /** The subscripts that pick single elements. */
  static List<Expr> indices(Expr.Ref ref) {
    List<Expr> indices = new ArrayList<>();
    for (Part part : ref.parts()) {
      if (part instanceof Part.Subscripts list) {
        for (Subscript subscript : list.subscripts()) {
          if (subscript instanceof Subscript.Index index) {
            indices.add(index.value());
          }
        }
      }
    }
    return indices;
  }

  /** Whether nothing follows the last name. */
  static boolean endsInName(Expr.Ref ref) {
    return ref.parts().isEmpty()
        || ref.parts().get(ref.parts().size() - 1) instanceof Part.Component;
  }

  /**
   * The first component on the way that is, or whose declaration is out of sight and may be, a
   * pointer.
   */
  static @Nullable Variable firstPointerComponent(Expr.Ref ref) {
    for (Part part : ref.parts()) {
      if (part instanceof Part.Component step
          && (step.variable().has(Attribute.POINTER)
              || step.variable().type() instanceof Type.Unknown)) {
        return step.variable();
      }
    }
    return null;
  }

  /** Whether default initialization may give some of it a value in a new copy. */
  static boolean mayHaveDefault(Expr.Ref ref) {
    for (Part part : ref.parts()) {
      if (part instanceof Part.Component step && step.variable().initializer() != null) {
        return true;
      }
    }
    Type type = ref.last().type();
    return !ref.last().has(Attribute.POINTER)
        && (type instanceof Type.Derived || type instanceof Type.Unknown);
  }
}
