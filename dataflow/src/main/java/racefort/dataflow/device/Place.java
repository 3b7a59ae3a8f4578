package racefort.dataflow.device;

import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import racefort.ir.Stmt;
import racefort.ir.Variable;

/** The loops, branches and constructs around a statement, through all the calls that lead to it. */
final class Place {
  /** Which copy of the item the code here touches. */
  enum Side {
    HOST,
    DEVICE,
    /** A scalar's copy in one target region, which is never copied back. */
    FIRSTPRIVATE,
    /** The host's or the device's; the source does not say which. */
    EITHER
  }

  static final Place TOP = new Place(null, Side.HOST, null, 0, 0, Map.of(), Set.of());

  private final @Nullable Place outer;
  private final Side side;
  private final @Nullable Stmt target;
  private final int loops;
  private final long guardedLoops;
  private final Map<Variable, Interval> indices;
  private final Set<String> tested;

  private Place(
      @Nullable Place outer,
      Side side,
      @Nullable Stmt target,
      int loops,
      long guardedLoops,
      Map<Variable, Interval> indices,
      Set<String> tested) {
    this.outer = outer;
    this.side = side;
    this.target = target;
    this.loops = loops;
    this.guardedLoops = guardedLoops;
    this.indices = indices;
    this.tested = tested;
  }

  Side side() {
    return side;
  }

  @Nullable Stmt target() {
    return target;
  }

  /** The bit of a loop that starts here. */
  long nextLoop() {
    return 1L << Math.min(loops, Long.SIZE - 2);
  }

  /** The bits of the loops in some of whose trips this place is skipped. */
  long guardedLoops() {
    return guardedLoops;
  }

  Place on(Side newSide, @Nullable Stmt newTarget) {
    return new Place(this, newSide, newTarget, loops, guardedLoops, Map.of(), Set.of());
  }

  Place inLoop(Map<Variable, Interval> ranges, long alsoGuarded) {
    return new Place(this, side, target, loops + 1, guardedLoops | alsoGuarded, ranges, Set.of());
  }

  /** Inside a branch on the variables with these names. */
  Place inBranch(Set<String> names) {
    return new Place(this, side, target, loops, nextLoop() - 1, Map.of(), names);
  }

  @Nullable Interval index(Variable variable) {
    for (Place place = this; place != null; place = place.outer) {
      Interval range = place.indices.get(variable);
      if (range != null) {
        return range;
      }
    }
    return null;
  }

  /** Whether a branch inside its target construct leads here. */
  boolean isConditionalInKernel() {
    return target != null
        && (!tested.isEmpty() || (outer != null && outer.isConditionalInKernel()));
  }

  boolean isIn(Place other) {
    return this == other || (outer != null && outer.isIn(other));
  }

  /** Whether separate branches on one variable lead to the two, so that maybe never both run. */
  boolean mayExclude(Place other) {
    Set<String> own = testedApartFrom(other);
    own.retainAll(other.testedApartFrom(this));
    return !own.isEmpty();
  }

  private Set<String> testedApartFrom(Place other) {
    Set<String> names = new HashSet<>();
    for (Place place = this; place != null && !other.isIn(place); place = place.outer) {
      names.addAll(place.tested);
    }
    return names;
  }
}
