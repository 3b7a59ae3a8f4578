package racefort.dataflow.device;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import racefort.dataflow.device.Event.Access;
import racefort.dataflow.device.Event.Motion;
import racefort.dataflow.device.Event.Touch;

/**
 * The state of an item's host and device copies at one point. Each side has gaps: the writes on the
 * other side, or the allocations with no copy-in, whose values it lacks. A gap is there if some
 * path opens it, and filled where any path fills it, so a conditional update is taken to be right.
 */
final class Copies {
  private static final int LOST_COUNT = -1;
  private static final int PERMANENT_COUNT = Integer.MAX_VALUE;

  /** Nothing is known, so nothing is reported. */
  static final Copies LOST = withCount(LOST_COUNT);

  /** Of a DECLARE TARGET variable, which is always mapped. */
  static final Copies PERMANENT = withCount(PERMANENT_COUNT);

  /** What has been done about one missing value. */
  static final class Gap {
    private static final Gap OPEN = new Gap(Set.of(), Set.of(), null);

    /** The copies and writes that have since replaced parts of it. */
    final Set<Touch> filled;

    /** Those that did so in earlier trips of a loop, and so not in the first. */
    final Set<Touch> filledEarlier;

    /** The last directive that could have filled it, or that spread it to this side. */
    final @Nullable Motion missedBy;

    private Gap(Set<Touch> filled, Set<Touch> filledEarlier, @Nullable Motion missedBy) {
      this.filled = filled;
      this.filledEarlier = filledEarlier;
      this.missedBy = missedBy;
    }

    private boolean isClosed(Touch origin) {
      return filled.stream().anyMatch(each -> each.region.holds(origin.region));
    }

    private Gap meet(Gap other) {
      return new Gap(
          union(filled, other.filled),
          union(filledEarlier, other.filledEarlier),
          later(missedBy, other.missedBy));
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Gap gap
          && missedBy == gap.missedBy
          && filled.equals(gap.filled)
          && filledEarlier.equals(gap.filledEarlier);
    }

    @Override
    public int hashCode() {
      return filled.hashCode();
    }
  }

  private final int count;
  private final @Nullable Motion mapping;
  private final Map<Touch, Gap> hostGaps;
  private final Map<Touch, Gap> deviceGaps;

  private Copies(
      int count, @Nullable Motion mapping, Map<Touch, Gap> hostGaps, Map<Touch, Gap> deviceGaps) {
    this.count = count;
    this.mapping = mapping;
    this.hostGaps = hostGaps;
    this.deviceGaps = deviceGaps;
  }

  /** With this reference count, and both copies current. */
  static Copies withCount(int count) {
    return new Copies(count, null, Map.of(), Map.of());
  }

  boolean isLost() {
    return count == LOST_COUNT;
  }

  boolean isMapped() {
    return count > 0;
  }

  /** The directive that made the device's copy, if it is in sight. */
  @Nullable Motion mapping() {
    return mapping;
  }

  Map<Touch, Gap> gaps(boolean onDevice) {
    return onDevice ? deviceGaps : hostGaps;
  }

  Copies meet(Copies other) {
    if (count != other.count || isLost()) {
      return LOST;
    } else if (mapping != null && other.mapping != null && differ(mapping, other.mapping)) {
      return LOST;
    }
    return new Copies(
        count,
        later(mapping, other.mapping),
        meet(hostGaps, other.hostGaps),
        meet(deviceGaps, other.deviceGaps));
  }

  Copies write(Access write) {
    return switch (write.place.side()) {
      case HOST -> with(fill(hostGaps, write), isMapped() ? open(deviceGaps, write) : deviceGaps);
      case DEVICE -> isMapped() ? with(open(hostGaps, write), fill(deviceGaps, write)) : LOST;
      case FIRSTPRIVATE -> with(open(fill(hostGaps, write), write), deviceGaps);
      case EITHER -> with(fill(hostGaps, write), fill(deviceGaps, write));
    };
  }

  Copies move(Motion motion) {
    if (!isMapped()) {
      return motion.kind == Motion.Kind.ENTER ? map(motion) : this;
    } else if (mapping == null
        ? count == PERMANENT_COUNT && !motion.device.isEmpty()
        : !motion.sharesDeviceWith(mapping)) {
      return LOST;
    } else if (motion.kind == Motion.Kind.UPDATE) {
      return motion.type.to() ? copyIn(motion) : copyOut(motion);
    } else if (mapping != null && motion.ref != null && motion.region.exceeds(mapping.region)) {
      // Another section has a count of its own.
      return LOST;
    } else if (motion.kind == Motion.Kind.ENTER) {
      Copies copied =
          motion.type.to() && motion.type.always()
              ? copyIn(motion)
              : with(hostGaps, motion.type.to() ? miss(deviceGaps, motion) : deviceGaps);
      return copied.recounted(1);
    }
    boolean ends = count != PERMANENT_COUNT && (count == 1 || motion.kind == Motion.Kind.DELETE);
    Copies copied = this;
    if (motion.type.from() && (ends || motion.type.always())) {
      copied = copyOut(motion);
    }
    Map<Touch, Gap> onHost =
        ends || motion.type.from() ? miss(copied.hostGaps, motion) : copied.hostGaps;
    return ends
        ? new Copies(0, null, onHost, Map.of())
        : with(onHost, copied.deviceGaps).recounted(-1);
  }

  /**
   * Forgets that the writes ahead were answered last time, or a way around them would say so again.
   */
  Copies approach(Place inside) {
    return isCurrent()
        ? this
        : with(withoutAnswered(hostGaps, inside), withoutAnswered(deviceGaps, inside));
  }

  Copies repeat(Event.Repeat repeat) {
    return isCurrent() ? this : with(repeat(hostGaps, repeat), repeat(deviceGaps, repeat));
  }

  private Copies map(Motion motion) {
    Map<Touch, Gap> gaps =
        motion.type.to() ? spread(hostGaps, Map.of(), motion) : open(Map.of(), motion);
    return new Copies(1, motion, hostGaps, gaps);
  }

  private Copies copyIn(Motion motion) {
    return with(hostGaps, spread(hostGaps, fill(deviceGaps, motion), motion));
  }

  private Copies copyOut(Motion motion) {
    return with(spread(deviceGaps, fill(hostGaps, motion), motion), deviceGaps);
  }

  private Copies recounted(int change) {
    return count == PERMANENT_COUNT
        ? this
        : new Copies(count + change, mapping, hostGaps, deviceGaps);
  }

  private boolean isCurrent() {
    return hostGaps.isEmpty() && deviceGaps.isEmpty();
  }

  private Copies with(Map<Touch, Gap> onHost, Map<Touch, Gap> onDevice) {
    return new Copies(count, mapping, onHost, onDevice);
  }

  private static Map<Touch, Gap> withoutAnswered(Map<Touch, Gap> gaps, Place inside) {
    Map<Touch, Gap> result = new HashMap<>(gaps);
    result
        .entrySet()
        .removeIf(each -> !each.getValue().filled.isEmpty() && each.getKey().place.isIn(inside));
    return result;
  }

  private static Map<Touch, Gap> open(Map<Touch, Gap> gaps, Touch origin) {
    Map<Touch, Gap> result = new HashMap<>(gaps);
    result.put(origin, Gap.OPEN);
    return result;
  }

  private static Map<Touch, Gap> fill(Map<Touch, Gap> gaps, Touch filler) {
    Map<Touch, Gap> result = new HashMap<>(gaps);
    result.replaceAll(
        (origin, gap) ->
            gap.isClosed(origin)
                ? gap
                : new Gap(union(gap.filled, Set.of(filler)), gap.filledEarlier, gap.missedBy));
    return result;
  }

  /** Blames a directive for the gaps that it leaves open, unless it is only implicit. */
  private static Map<Touch, Gap> miss(Map<Touch, Gap> gaps, Motion motion) {
    if (motion.ref == null && motion.type.to() && motion.type.from()) {
      return gaps;
    }
    Map<Touch, Gap> result = new HashMap<>(gaps);
    result.replaceAll(
        (origin, gap) ->
            gap.isClosed(origin) || (gap.missedBy != null && !gap.missedBy.type.from())
                ? gap
                : new Gap(gap.filled, gap.filledEarlier, motion));
    return result;
  }

  /** A copy hands on whatever its source lacks. */
  private static Map<Touch, Gap> spread(Map<Touch, Gap> source, Map<Touch, Gap> gaps, Motion copy) {
    Map<Touch, Gap> result = new HashMap<>(gaps);
    source.forEach(
        (origin, gap) -> {
          if (copy.region.holds(origin.region)) {
            boolean wasDropped = copy.kind == Motion.Kind.ENTER && gap.missedBy != null;
            result.put(
                origin, new Gap(gap.filled, gap.filledEarlier, wasDropped ? gap.missedBy : copy));
          }
        });
    return result;
  }

  private static Map<Touch, Gap> repeat(Map<Touch, Gap> gaps, Event.Repeat repeat) {
    Map<Touch, Gap> result = new HashMap<>();
    gaps.forEach(
        (origin, gap) -> {
          if (!origin.place.isIn(repeat.body())) {
            result.put(
                origin, new Gap(Set.of(), union(gap.filled, gap.filledEarlier), gap.missedBy));
          } else if (!gap.isClosed(origin) && !origin.region.variesWith(repeat.loop())) {
            // A gap that moves with the loop concerns other elements than the next trip does.
            result.put(origin, gap);
          }
        });
    return result;
  }

  private static Map<Touch, Gap> meet(Map<Touch, Gap> first, Map<Touch, Gap> second) {
    Map<Touch, Gap> result = new HashMap<>(first);
    second.forEach((origin, gap) -> result.merge(origin, gap, Gap::meet));
    return result;
  }

  private static Set<Touch> union(Set<Touch> first, Set<Touch> second) {
    if (first.containsAll(second)) {
      return first;
    }
    Set<Touch> union = new HashSet<>(first);
    union.addAll(second);
    return union;
  }

  private static boolean differ(Motion first, Motion second) {
    return !first.sharesDeviceWith(second)
        || first.region.exceeds(second.region)
        || second.region.exceeds(first.region);
  }

  private static @Nullable Motion later(@Nullable Motion first, @Nullable Motion second) {
    return first == null || (second != null && second.span().compareTo(first.span()) > 0)
        ? second
        : first;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Copies copies
        && count == copies.count
        && mapping == copies.mapping
        && hostGaps.equals(copies.hostGaps)
        && deviceGaps.equals(copies.deviceGaps);
  }

  @Override
  public int hashCode() {
    return Objects.hash(count, hostGaps, deviceGaps);
  }
}
