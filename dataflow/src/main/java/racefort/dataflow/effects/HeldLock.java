package racefort.dataflow.effects;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import racefort.dataflow.symbolic.Location;
import racefort.dataflow.symbolic.Term;
import racefort.dataflow.symbolic.Terms;
import racefort.ir.Seq;

/**
 * An OpenMP lock that the thread holds; unless {@code certain}, only on some paths.
 *
 * @param granted the condition under which it is held, if that is known
 */
public record HeldLock(Location lock, boolean certain, @Nullable Term granted) {
  HeldLock(Location lock, boolean certain) {
    this(lock, certain, null);
  }

  /** What is held where a condition is known to hold. */
  static Seq<HeldLock> given(Seq<HeldLock> locks, Term condition) {
    Seq<HeldLock> known = locks;
    for (HeldLock held : locks) {
      if (held.granted != null && held.granted.equals(condition)) {
        known = with(without(known, held.lock), new HeldLock(held.lock, true));
      } else if (held.granted != null && held.granted.equals(Terms.not(condition))) {
        known = without(known, held.lock);
      }
    }
    return known;
  }

  private HeldLock onlyIf(@Nullable Term condition) {
    return new HeldLock(lock, false, certain ? condition : null);
  }

  boolean isLike(Location other) {
    return lock.root().equals(other.root()) && lock.slot().equals(other.slot());
  }

  static Seq<HeldLock> with(Seq<HeldLock> held, HeldLock more) {
    List<HeldLock> all = new ArrayList<>(held);
    all.add(more);
    return Seq.copyOf(all);
  }

  static Seq<HeldLock> without(Seq<HeldLock> held, Location released) {
    List<HeldLock> rest = new ArrayList<>(held);
    for (int at = rest.size() - 1; at >= 0; at--) {
      if (rest.get(at).isLike(released)) {
        rest.remove(at);
        break;
      }
    }
    return Seq.copyOf(rest);
  }

  /** What is held after two paths meet. */
  @SuppressWarnings("ReferenceEquality") // Unchanged lists are shared.
  static Seq<HeldLock> meet(Seq<HeldLock> one, Seq<HeldLock> other, @Nullable Term onOne) {
    if (one == other) {
      return one;
    }
    List<HeldLock> met = new ArrayList<>();
    for (HeldLock held : one) {
      HeldLock twin = find(other, held.lock);
      met.add(
          twin == null
              ? held.onlyIf(onOne)
              : twin.certain
                  ? held
                  : held.certain
                      ? twin
                      : Objects.equals(held.granted, twin.granted) ? held : held.onlyIf(null));
    }
    for (HeldLock held : other) {
      if (find(one, held.lock) == null) {
        met.add(held.onlyIf(onOne == null ? null : Terms.not(onOne)));
      }
    }
    return Seq.copyOf(met);
  }

  static @Nullable HeldLock find(Seq<HeldLock> among, Location lock) {
    for (HeldLock held : among) {
      if (held.isLike(lock)) {
        return held;
      }
    }
    return null;
  }
}
