package racefort.dataflow.locality;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import racefort.ir.Variable;

/** Numbers the values that conditions test, and knows which storage each depends on. */
final class Quantities {
  /** What of its storage a quantity depends on. */
  enum Need {
    VALUE,
    /** Its value, which only picks an element. */
    SUBSCRIPT,
    /** Its bounds, allocation or association. */
    DESCRIPTOR
  }

  /** A variable, or the component of it that the names in {@code path} lead to. */
  record Place(Variable root, List<Variable> path, Need need) {
    Variable last() {
      return path.isEmpty() ? root : path.get(path.size() - 1);
    }

    boolean overlaps(Place other) {
      int common = Math.min(path.size(), other.path.size());
      return Storage.key(root).equals(Storage.key(other.root))
          && (common == 0 || path.subList(0, common).equals(other.path.subList(0, common)));
    }
  }

  private final Map<Object, Integer> names = new HashMap<>();
  private final Map<String, Integer> numbers = new HashMap<>();
  private final List<List<Place>> places = new ArrayList<>();
  private final Map<Object, BitSet> byRoot = new HashMap<>();
  private final BitSet global = new BitSet();

  /** A number that stands for a variable or a text, and for nothing else. */
  int name(Object thing) {
    Integer known = names.putIfAbsent(thing, names.size());
    return known != null ? known : names.size() - 1;
  }

  int number(String spelling, List<Place> dependsOn) {
    Integer known = numbers.putIfAbsent(spelling, places.size());
    if (known != null) {
      return known;
    }
    for (Place place : dependsOn) {
      byRoot.computeIfAbsent(Storage.key(place.root), key -> new BitSet()).set(places.size());
      if (Storage.isGlobal(place.root)) {
        global.set(places.size());
      }
    }
    places.add(dependsOn);
    return places.size() - 1;
  }

  List<Place> places(int quantity) {
    return places.get(quantity);
  }

  Some all() {
    BitSet all = new BitSet();
    all.set(0, places.size());
    return new Some(all);
  }

  Some only(BitSet numbers) {
    return new Some(numbers);
  }

  /** The quantities that a question is about. Asking of each may mean looking into callees. */
  final class Some {
    private final BitSet numbers;

    private Some(BitSet numbers) {
      this.numbers = numbers;
    }

    /** Those that depend on a place that passes a test. */
    BitSet on(Predicate<Place> test) {
      return among(numbers, test);
    }

    /** The same, where only a place that overlaps a given one can pass. */
    BitSet on(Place changed, Predicate<Place> test) {
      BitSet near = byRoot.get(Storage.key(changed.root));
      return near == null || !near.intersects(numbers)
          ? new BitSet(0)
          : among(near, place -> place.overlaps(changed) && test.test(place));
    }

    /** The same, where only module and COMMON variables can pass. */
    BitSet onGlobal(Predicate<Place> test) {
      return among(global, test);
    }

    private BitSet among(BitSet some, Predicate<Place> test) {
      BitSet found = new BitSet();
      for (int quantity = some.nextSetBit(0);
          quantity >= 0;
          quantity = some.nextSetBit(quantity + 1)) {
        if (numbers.get(quantity) && dependsOn(quantity, test)) {
          found.set(quantity);
        }
      }
      return found;
    }
  }

  private boolean dependsOn(int quantity, Predicate<Place> test) {
    for (Place place : places.get(quantity)) {
      if (test.test(place)) {
        return true;
      }
    }
    return false;
  }
}
