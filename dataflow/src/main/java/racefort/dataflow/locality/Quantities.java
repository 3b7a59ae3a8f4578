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
    boolean overlaps(Place other) {
      int common = Math.min(path.size(), other.path.size());
      return Storage.key(root).equals(Storage.key(other.root))
          && path.subList(0, common).equals(other.path.subList(0, common));
    }
  }

  private final Map<Object, Integer> names = new HashMap<>();
  private final Map<String, Integer> numbers = new HashMap<>();
  private final List<List<Place>> places = new ArrayList<>();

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
    places.add(dependsOn);
    return places.size() - 1;
  }

  List<Place> places(int quantity) {
    return places.get(quantity);
  }

  boolean mention(Variable variable) {
    return names.containsKey(Storage.key(variable));
  }

  /** Those that depend on a place that passes a test. */
  BitSet on(Predicate<Place> test) {
    BitSet found = new BitSet();
    for (int quantity = 0; quantity < places.size(); quantity++) {
      for (Place place : places.get(quantity)) {
        if (test.test(place)) {
          found.set(quantity);
          break;
        }
      }
    }
    return found;
  }
}
