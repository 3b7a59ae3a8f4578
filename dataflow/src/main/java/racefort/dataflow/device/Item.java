package racefort.dataflow.device;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import racefort.ir.Expr;
import racefort.ir.Home;
import racefort.ir.Part;
import racefort.ir.Variable;

/**
 * A variable, or a component of one, whose copies are followed. Its level 0 is the variable, and
 * each component is one level further. Its dimensions are those of all its levels in turn.
 */
record Item(List<Variable> path) {
  /** What a designator names, or null if that is the value of an expression. */
  static @Nullable Item of(Expr.Ref ref) {
    List<Variable> path = new ArrayList<>();
    if (ref.base().home() instanceof Home.Alias alias) {
      Item selector = alias.selector() instanceof Expr.Ref selected ? of(selected) : null;
      if (selector == null) {
        return null;
      }
      path.addAll(selector.path);
    } else {
      path.add(ref.base());
    }
    for (Part part : ref.parts()) {
      if (part instanceof Part.Component component) {
        path.add(component.variable());
      }
    }
    return new Item(path);
  }

  Variable base() {
    return path.get(0);
  }

  Variable leaf() {
    return path.get(lastLevel());
  }

  int lastLevel() {
    return path.size() - 1;
  }

  /** This item as a caller sees it, who passes {@code actual} for its base. */
  Item through(Item actual) {
    List<Variable> joined = new ArrayList<>(actual.path);
    joined.addAll(path.subList(1, path.size()));
    return new Item(joined);
  }

  /** The number of dimensions before those of a level. */
  int firstDimension(int level) {
    int dimensions = 0;
    for (int at = 0; at < level; at++) {
      dimensions += path.get(at).rank();
    }
    return dimensions;
  }

  /** Whether it lies in the storage of a level, so that mapping the level maps it too. */
  boolean isStoredIn(int level) {
    for (int at = level + 1; at < path.size(); at++) {
      if (path.get(at).hasDescriptor()) {
        return false;
      }
    }
    return true;
  }

  /** False if each element of an array has one of its own, with its own reference count. */
  boolean isOneAllocation() {
    for (int level = 0; level < lastLevel(); level++) {
      if (path.get(level).rank() > 0 && !isStoredIn(level)) {
        return false;
      }
    }
    return true;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Item item && path.equals(item.path);
  }

  @Override
  public int hashCode() {
    return path.hashCode();
  }
}
