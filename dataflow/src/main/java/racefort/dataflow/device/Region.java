package racefort.dataflow.device;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import racefort.dataflow.symbolic.Term;

/** A box of an item's elements. Questions about it are settled at its corners. */
record Region(List<Interval> sides) {
  Region with(int dimension, Interval side) {
    List<Interval> changed = new ArrayList<>(sides);
    changed.set(dimension, side);
    return new Region(changed);
  }

  /** The same box, of which only some unknown part is meant in these dimensions. */
  Region blurred(int from, int to) {
    List<Interval> changed = new ArrayList<>(sides);
    for (int dimension = from; dimension < to; dimension++) {
      Interval side = sides.get(dimension);
      changed.set(dimension, side.value() == null ? side.blurred() : side);
    }
    return new Region(changed);
  }

  boolean variesWith(long loop) {
    return sides.stream().anyMatch(side -> (side.loops() & loop) != 0);
  }

  boolean holds(Region other) {
    for (int at = 0; at < sides.size(); at++) {
      if (!sides.get(at).holds(other.sides.get(at))) {
        return false;
      }
    }
    return true;
  }

  /** Whether some element of it surely lies outside another. */
  boolean exceeds(Region other) {
    for (int at = 0; at < sides.size(); at++) {
      Interval side = sides.get(at);
      Interval limit = other.sides.get(at);
      if (side.exact() && (limit.excludes(side.low()) || limit.excludes(side.high()))) {
        return true;
      }
    }
    return false;
  }

  /** The part of it that the first trip of each loop touches. */
  Region firstTrip() {
    List<Interval> first = new ArrayList<>();
    for (Interval side : sides) {
      Term start = side.exact() ? side.first() : null;
      first.add(side.loops() == 0 ? side : start == null ? side.blurred() : Interval.of(start));
    }
    return new Region(first);
  }

  /** Whether it shares an element with {@code other} that surely lies in none of the covers. */
  boolean meetsOutside(Region other, Collection<Region> covers) {
    return meetsOutside(other, covers, 0);
  }

  private boolean meetsOutside(Region other, Collection<Region> covers, int dimension) {
    if (dimension == sides.size()) {
      return covers.isEmpty();
    }
    Interval own = sides.get(dimension);
    Interval theirs = other.sides.get(dimension);
    if (!own.meets(theirs)) {
      return false;
    }
    // Only the corners that escape some cover are worth trying, which keeps high ranks cheap.
    List<List<Region>> tried = new ArrayList<>();
    for (Predicate<Interval> escapes : escapes(own, theirs, listsConstants(covers, dimension))) {
      List<Region> left = new ArrayList<>(covers);
      left.removeIf(cover -> escapes.test(cover.sides.get(dimension)));
      if (left.size() < covers.size() && !tried.contains(left)) {
        tried.add(left);
        if (meetsOutside(other, left, dimension + 1)) {
          return true;
        }
      }
    }
    return tried.isEmpty() && meetsOutside(other, covers, dimension + 1);
  }

  /** Several constant subscripts may well be all there are, as with the parts of a vector. */
  private static boolean listsConstants(Collection<Region> covers, int dimension) {
    return covers.stream()
            .map(cover -> cover.sides.get(dimension).value())
            .filter(value -> value != null && value.isConstant())
            .distinct()
            .count()
        > 1;
  }

  /** For each shared value worth trying, which intervals surely lack it. */
  private static List<Predicate<Interval>> escapes(
      Interval first, Interval second, boolean mayBeShort) {
    List<Predicate<Interval>> escapes = new ArrayList<>();
    if (first.exact() && second.exact()) {
      addCorner(first.low(), second, escapes);
      addCorner(first.high(), second, escapes);
      addCorner(second.low(), first, escapes);
      addCorner(second.high(), first, escapes);
      if (!mayBeShort && first.isLong() && second.isLong()) {
        escapes.add(cover -> cover.value() != null);
      }
    }
    return escapes;
  }

  private static void addCorner(
      @Nullable Term end, Interval other, List<Predicate<Interval>> escapes) {
    if (end != null && other.includes(end)) {
      escapes.add(cover -> cover.excludes(end));
    }
  }
}
