package racefort.dataflow.device;

import java.util.List;
import org.jspecify.annotations.Nullable;
import racefort.ir.Expr;
import racefort.ir.Span;
import racefort.ir.Stmt;

/** Something that a statement does to an item's copies. Identity is equality. */
sealed interface Event {
  /** An event that concerns some of the item's elements. */
  abstract sealed class Touch implements Event {
    final Frame frame;
    final Place place;
    final Stmt stmt;
    final Region region;

    /** As it is written here, with any subscripts; null where no designator names the item. */
    final Expr.@Nullable Ref ref;

    Touch(Frame frame, Place place, Stmt stmt, Region region, Expr.@Nullable Ref ref) {
      this.frame = frame;
      this.place = place;
      this.stmt = stmt;
      this.region = region;
      this.ref = ref;
    }

    Span span() {
      return ref == null ? stmt.span() : ref.span();
    }
  }

  /** A read or write of the copy on its place's side. */
  final class Access extends Touch {
    final boolean isWrite;

    Access(Frame frame, Place place, Stmt stmt, Region region, Expr.Ref ref, boolean isWrite) {
      super(frame, place, stmt, region, ref);
      this.isWrite = isWrite;
    }
  }

  /** The start or end of a mapping, or a TARGET UPDATE. */
  final class Motion extends Touch {
    /** What it does to the reference count. */
    enum Kind {
      ENTER,
      EXIT,
      DELETE,
      UPDATE
    }

    final Kind kind;
    final MapType type;

    /** The text of its DEVICE clause, or empty for the default device. */
    final String device;

    Motion(
        Frame frame,
        Place place,
        Stmt stmt,
        Region region,
        Expr.@Nullable Ref ref,
        Kind kind,
        MapType type,
        String device) {
      super(frame, place, stmt, region, ref);
      this.kind = kind;
      this.type = type;
      this.device = device;
    }

    boolean sharesDeviceWith(Motion other) {
      return device.equals(other.device);
    }
  }

  /** A call that runs one of these. */
  record Call(List<Frame> callees, boolean maySkip) implements Event {}

  /** The start of a statement whose blocks lie in {@code inside}. */
  record Approach(Place inside) implements Event {}

  /** The way back to the start of the loop whose body is {@code body}. */
  record Repeat(Place body, long loop) implements Event {}

  /** The events that need no details. */
  enum Plain implements Event {
    /** The item is new storage, which is not mapped. */
    RENEW,
    /** What becomes of the item can no longer be told. */
    LOSE,
    /** The program ends. */
    HALT
  }
}
