package racefort.dataflow.locality;

import java.util.ArrayList;
import java.util.List;
import racefort.dataflow.locality.Quantities.Place;
import racefort.ir.Attribute;
import racefort.ir.Overlay;
import racefort.ir.Type;
import racefort.ir.Variable;

/** Tells which places of one frame may be the same storage under different names. */
final class Aliases {
  /** The actual arguments that are targets only while a call lasts. */
  private final List<Place> lent = new ArrayList<>(0);

  void inherit(Aliases caller) {
    lent.addAll(caller.lent);
  }

  void lend(Place actual) {
    lent.add(actual);
  }

  /** Whether a variable may change with no store that {@link #mayShare} would account for. */
  static boolean isUntracked(Variable variable) {
    return !Storage.isPlain(variable)
        && (variable.overlay() != null
            || variable.has(Attribute.VOLATILE)
            || variable.has(Attribute.UNREAD)
            || variable.has(Attribute.CRAY_POINTEE));
  }

  boolean mayHaveAny(Place place) {
    return place.root().overlay() != null || isTarget(place);
  }

  /** Places that overlap by name are left out. */
  boolean mayShare(Place one, Place other) {
    return !one.overlaps(other)
        && (mayOverlay(one.root(), other.root())
            || ((isIndirect(one) || isIndirect(other))
                && isTarget(one)
                && isTarget(other)
                && mayMatch(one.last(), other.last())));
  }

  boolean isTarget(Place place) {
    for (Place actual : lent) {
      if (actual.overlaps(place)) {
        return true;
      }
    }
    return place.root().has(Attribute.TARGET) || isIndirect(place);
  }

  private static boolean isIndirect(Place place) {
    for (Variable component : place.path()) {
      if (component.has(Attribute.POINTER)) {
        return true;
      }
    }
    return place.root().has(Attribute.POINTER);
  }

  /** A structure may hold anything; two other names meet only if one is a pointer of that type. */
  private static boolean mayMatch(Variable one, Variable other) {
    if (isStructure(one) || isStructure(other) || one.equals(other)) {
      return true;
    }
    return (one.has(Attribute.POINTER) || other.has(Attribute.POINTER))
        && (one.type() instanceof Type.Intrinsic type
            ? other.type().is(type.category())
            : other.type() instanceof Type.Text);
  }

  private static boolean isStructure(Variable variable) {
    return !(variable.type() instanceof Type.Intrinsic || variable.type() instanceof Type.Text);
  }

  private static boolean mayOverlay(Variable first, Variable second) {
    Overlay one = first.overlay();
    Overlay other = second.overlay();
    return one != null
        && other != null
        && one.area().equals(other.area())
        && !endsBefore(one, other)
        && !endsBefore(other, one);
  }

  private static boolean endsBefore(Overlay one, Overlay other) {
    return one.offset() >= 0 && one.size() >= 0 && one.offset() + one.size() <= other.offset();
  }
}
