package racefort.dataflow.device;

import org.jspecify.annotations.Nullable;
import racefort.dataflow.symbolic.Atom;
import racefort.dataflow.symbolic.Term;

/**
 * The values of one subscript. Loops are taken to run at least once, and symbolic sizes to be
 * large.
 *
 * @param low null if unknown, as is {@code high}
 * @param first its value in the first trip of every loop, if known
 * @param exact whether it surely takes every value between its ends
 * @param loops a bit for each enclosing loop that it varies with, by depth
 */
record Interval(
    @Nullable Term low, @Nullable Term high, @Nullable Term first, boolean exact, long loops) {
  /** A whole dimension of unknown bounds. */
  static final Interval ALL = new Interval(null, null, null, true, 0);

  /** Some value, which may change from trip to trip of any loop. */
  static final Interval UNKNOWN = new Interval(null, null, null, false, -1);

  static Interval of(Term value) {
    return new Interval(value, value, value, true, 0);
  }

  /** From one value up to another, as in a section. */
  static Interval between(Interval from, Interval to) {
    return new Interval(
        from.low, to.high, from.first, from.exact && to.exact, from.loops | to.loops);
  }

  /** Its one value, if it has only one. */
  @Nullable Term value() {
    return low != null && low.equals(high) ? low : null;
  }

  /** Whether its length is no constant, so that a few single values do not fill it. */
  boolean isLong() {
    return low == null || high == null || !high.minus(low).isConstant();
  }

  Interval blurred() {
    return new Interval(low, high, null, false, loops);
  }

  Interval plus(Interval other) {
    return new Interval(
        sum(low, other.low),
        sum(high, other.high),
        sum(first, other.first),
        exact && other.exact && (loops & other.loops) == 0,
        loops | other.loops);
  }

  Interval times(long factor) {
    return new Interval(
        scale(factor < 0 ? high : low, factor),
        scale(factor < 0 ? low : high, factor),
        scale(first, factor),
        exact && (Math.abs(factor) == 1 || value() != null),
        loops);
  }

  boolean excludes(@Nullable Term point) {
    return isLess(point, low) || isLess(high, point);
  }

  boolean includes(Term point) {
    return !excludes(point)
        && ((low == null && high == null) || isOffset(low, point) || isOffset(point, high));
  }

  /** Whether it surely holds all of another. */
  boolean holds(Interval other) {
    return (exact && low == null && high == null)
        || (isOffset(low, other.low) && isOffset(other.high, high));
  }

  /** Whether there is reason to think that both take some value. */
  boolean meets(Interval other) {
    if (isUnbounded() || other.isUnbounded()) {
      return exact || other.exact || isUnbounded() != other.isUnbounded();
    }
    return includesAnEndOf(other) || other.includesAnEndOf(this);
  }

  private boolean isUnbounded() {
    return low == null && high == null;
  }

  private boolean includesAnEndOf(Interval other) {
    return (other.low != null && includes(other.low))
        || (other.high != null && includes(other.high));
  }

  private static boolean isOffset(@Nullable Term smaller, @Nullable Term larger) {
    if (smaller == null || larger == null) {
      return false;
    }
    Term difference = larger.minus(smaller);
    return difference.isConstant() && difference.constant() >= 0;
  }

  /** Two unrelated sizes are never ordered, but {@code n/2} is less than {@code n}. */
  private static boolean isLess(@Nullable Term smaller, @Nullable Term larger) {
    if (smaller == null || larger == null) {
      return false;
    } else if (isOffset(smaller.plus(1), larger)) {
      return true;
    } else if (smaller.size() != 1 || larger.size() != 1 || smaller.coefficient(0) < 0) {
      return false;
    } else if (smaller.atom(0).equals(larger.atom(0))) {
      return smaller.coefficient(0) < larger.coefficient(0);
    }
    return smaller.atom(0) instanceof Atom.Apply fraction
        && fraction.op() == Atom.Op.DIVIDE
        && fraction.operands().get(1).isConstant()
        && fraction.operands().get(1).constant() > smaller.coefficient(0)
        && larger.atom(0).equals(fraction.operands().get(0).soleAtom())
        && larger.coefficient(0) > 0;
  }

  private static @Nullable Term sum(@Nullable Term left, @Nullable Term right) {
    return left == null || right == null ? null : left.plus(right);
  }

  private static @Nullable Term scale(@Nullable Term term, long factor) {
    return term == null ? null : term.times(factor);
  }
}
