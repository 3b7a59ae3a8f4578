package racefort.dataflow.device;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import racefort.dataflow.device.Copies.Gap;
import racefort.dataflow.device.Event.Access;
import racefort.dataflow.device.Event.Motion;
import racefort.dataflow.device.Event.Touch;
import racefort.dataflow.device.MapFault.Kind;
import racefort.dataflow.device.MapFault.Point;
import racefort.dataflow.device.MapFault.Role;
import racefort.dataflow.device.Place.Side;
import racefort.ir.Attribute;
import racefort.ir.SourceFile;
import racefort.ir.Variable;

/** Judges one access by the state of the copies just before it. */
final class Diagnosis {
  private static final Pattern MAPPER = Pattern.compile("(?i)\\$omp\\s*declare\\s*mapper");

  private Diagnosis() {}

  static @Nullable MapFault of(Access access, Copies copies) {
    Side side = access.place.side();
    if (copies.isLost() || side == Side.EITHER) {
      return null;
    }
    Motion mapping = copies.mapping();
    if (side == Side.DEVICE && !copies.isMapped()) {
      return unmapped(access);
    } else if (side == Side.DEVICE && mapping != null && access.region.exceeds(mapping.region)) {
      return mapping.ref == null
          ? null
          : fault(Kind.SECTION_TOO_SMALL, access, null, mapping, null);
    } else if (access.isWrite) {
      return null;
    }
    Map.Entry<Touch, Gap> first = null;
    for (Map.Entry<Touch, Gap> gap : copies.gaps(side == Side.DEVICE).entrySet()) {
      if (readsGap(access, gap.getKey(), gap.getValue())
          && (first == null || precedes(gap.getKey(), first.getKey()))) {
        first = gap;
      }
    }
    if (first == null) {
      return null;
    }
    Touch origin = first.getKey();
    Motion missedBy = first.getValue().missedBy;
    return fault(kindOf(origin, side, missedBy, copies), access, origin, mapping, missedBy);
  }

  private static boolean precedes(Touch one, Touch other) {
    int order = one.span().compareTo(other.span());
    return order != 0 ? order < 0 : one.frame.serial() < other.frame.serial();
  }

  private static @Nullable MapFault unmapped(Access access) {
    Item item = access.frame.item();
    if (item.isStoredIn(0) || mayHaveMapper(access)) {
      return null;
    }
    boolean throughPointer =
        item.path().stream().skip(1).anyMatch(level -> level.has(Attribute.POINTER));
    Kind kind = throughPointer ? Kind.POINTER_NOT_MAPPED : Kind.ALLOCATABLE_NOT_MAPPED;
    return fault(kind, access, null, null, null);
  }

  /**
   * A default mapper maps components with their object. It is declared near the type or its use.
   */
  private static boolean mayHaveMapper(Access access) {
    Set<SourceFile> files = new HashSet<>(List.of(access.span().file()));
    access.frame.item().path().forEach(level -> files.add(level.declaration().file()));
    access.frame.path().forEach(step -> files.add(step.site().call().span().file()));
    return files.stream()
        .anyMatch(file -> MAPPER.matcher(file.text(0, file.bytes().length)).find());
  }

  private static boolean readsGap(Access read, Touch origin, Gap gap) {
    boolean sameKernel =
        origin.place.target() != null && origin.place.target() == read.place.target();
    if (sameKernel || read.place.mayExclude(origin.place)) {
      return false;
    }
    List<Region> always = new ArrayList<>();
    List<Region> inFirstTrip = new ArrayList<>();
    for (Touch filler : gap.filled) {
      always.add(filler.region);
      inFirstTrip.add(filler.region);
    }
    for (Touch filler : gap.filledEarlier) {
      always.add(filler.region);
      // A guarded read may wait for a later trip, but not for its own statement's write.
      if (read.place.guardedLoops() != 0 && filler.stmt != read.stmt) {
        inFirstTrip.add(filler.region);
      }
    }
    return read.region.meetsOutside(origin.region, always)
        || read.region.firstTrip().meetsOutside(origin.region, inFirstTrip);
  }

  private static Kind kindOf(Touch origin, Side reader, @Nullable Motion missedBy, Copies copies) {
    Side writer = origin.place.side();
    if (origin instanceof Motion) {
      return Kind.NOT_COPIED_IN;
    } else if (writer == Side.FIRSTPRIVATE) {
      return Kind.SCALAR_LEFT_BEHIND;
    }
    boolean dropped =
        missedBy != null && missedBy.kind != Motion.Kind.UPDATE && !missedBy.type.from();
    if (writer == Side.DEVICE && (dropped || !copies.isMapped())) {
      return Kind.NOT_COPIED_BACK;
    }
    return (writer == Side.DEVICE) == (reader == Side.DEVICE) ? Kind.OVERWRITTEN : Kind.NOT_UPDATED;
  }

  private static MapFault fault(
      Kind kind,
      Access use,
      @Nullable Touch origin,
      @Nullable Motion mapping,
      @Nullable Motion missedBy) {
    List<Point> points = new ArrayList<>();
    Touch made = origin instanceof Motion ? origin : mapping;
    if (made != null && kind != Kind.SCALAR_LEFT_BEHIND) {
      points.add(point(Role.MAPPING, made, false));
    }
    if (origin instanceof Access) {
      points.add(point(Role.WRITE, origin, false));
    }
    boolean onDevice = use.place.side() == Side.DEVICE;
    if (missedBy != null && kind != Kind.SCALAR_LEFT_BEHIND) {
      boolean copies =
          kind == Kind.OVERWRITTEN
              || (kind == Kind.NOT_COPIED_IN && !onDevice)
              || missedBy.type.always();
      points.add(point(Role.MISS, missedBy, copies));
    }
    points.add(point(Role.USE, use, false));
    return new MapFault(kind, points, onDevice, Probes.isProbe(kind, use, origin));
  }

  private static Point point(Role role, Touch touch, boolean copies) {
    String name =
        touch.ref != null
            ? touch.ref.designator()
            : touch.frame.item().path().stream()
                .map(Variable::name)
                .collect(Collectors.joining("%"));
    return new Point(
        role,
        name,
        touch.span(),
        touch.stmt,
        touch.frame.procedure(),
        touch.frame.outermostAround(touch.place.target()),
        copies,
        touch.frame.path());
  }
}
