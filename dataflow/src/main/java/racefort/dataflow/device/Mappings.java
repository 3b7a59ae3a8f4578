package racefort.dataflow.device;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import racefort.dataflow.device.Event.Motion;
import racefort.dataflow.device.Event.Plain;
import racefort.dataflow.device.Place.Side;
import racefort.dataflow.sharing.DataSharing;
import racefort.dataflow.sharing.Reason;
import racefort.dataflow.sharing.Sharing;
import racefort.ir.Attribute;
import racefort.ir.Clause;
import racefort.ir.Expr;
import racefort.ir.Leaf;
import racefort.ir.Stmt;
import racefort.ir.Variable;

/** What one target or target data directive does to an item, by its clauses or implicitly. */
final class Mappings {
  private record Section(Expr.Ref ref, Region region, MapType type) {}

  private final List<Section> sections = new ArrayList<>();
  private final Frame frame;
  private final Stmt.Omp omp;
  private final Place place;
  private Side side;
  private @Nullable MapType type;
  private @Nullable Region region;
  private Expr.@Nullable Ref listed;
  private final Set<String> tested = new HashSet<>();
  private String device = "";
  private boolean named;
  private boolean obscure;

  Mappings(Frame frame, Stmt.Omp omp, Place place) {
    this.frame = frame;
    this.omp = omp;
    this.place = place;
    side = omp.leaf() == Leaf.TARGET ? Side.DEVICE : place.side();
    for (Clause clause : omp.directive().clauses()) {
      readClause(clause);
    }
    if (omp.leaf() == Leaf.TARGET) {
      mapImplicitly();
    }
    if (named) {
      for (Clause clause : omp.directive().clauses()) {
        if (clause.kind() == Clause.Kind.DEVICE || clause.kind() == Clause.Kind.IF) {
          readChoice(clause);
        }
      }
    }
    obscure |= omp.directive().problem() != null;
  }

  static boolean isDataDirective(Leaf leaf) {
    return switch (leaf) {
      case TARGET, TARGET_DATA, TARGET_ENTER_DATA, TARGET_EXIT_DATA, TARGET_UPDATE, UNKNOWN -> true;
      default -> false;
    };
  }

  /** Whether it is a scalar's copy that no clause asks for. */
  static boolean isImplicitCopy(DataSharing.Entry entry) {
    return entry.reason() == Reason.TARGET_SCALAR;
  }

  Place inside() {
    return (tested.isEmpty() ? place : place.inBranch(tested))
        .on(side, omp.leaf() == Leaf.TARGET ? omp : place.target());
  }

  List<Event> atStart() {
    if (obscure) {
      return List.of(Plain.LOSE);
    }
    return switch (omp.leaf()) {
      case TARGET_UPDATE -> updates();
      case TARGET_EXIT_DATA ->
          motion(type != null && type.delete() ? Motion.Kind.DELETE : Motion.Kind.EXIT);
      default -> motion(Motion.Kind.ENTER);
    };
  }

  List<Event> atEnd() {
    boolean structured = omp.leaf() == Leaf.TARGET || omp.leaf() == Leaf.TARGET_DATA;
    return structured ? motion(Motion.Kind.EXIT) : List.of();
  }

  /** Each section of an update is copied on its own. */
  private List<Event> updates() {
    List<Event> events = new ArrayList<>();
    for (Section each : sections) {
      events.add(
          new Motion(
              frame,
              place,
              omp,
              each.region(),
              each.ref(),
              Motion.Kind.UPDATE,
              each.type(),
              device));
    }
    return events;
  }

  private List<Event> motion(Motion.Kind kind) {
    return type == null || region == null
        ? List.of()
        : List.of(new Motion(frame, place, omp, region, listed, kind, type, device));
  }

  private void readClause(Clause clause) {
    Clause.Kind kind = clause.kind();
    boolean moves = kind == Clause.Kind.MAP || kind == Clause.Kind.TO || kind == Clause.Kind.FROM;
    for (Expr item :
        moves || kind == Clause.Kind.DEVICE_ADDRESS ? clause.items() : List.<Expr>of()) {
      Frame.View view = item instanceof Expr.Ref ref ? frame.view(ref, place) : null;
      if (view == null) {
        continue;
      }
      named = true;
      if (!moves) {
        // Whatever is handed a device address works on the device's copy.
        side = omp.leaf() == Leaf.TARGET ? Side.DEVICE : Side.EITHER;
        obscure |= omp.leaf() == Leaf.TARGET;
      } else if (clause.words().contains("mapper") || clause.words().contains("iterator")) {
        obscure = true;
      } else if (frame.item().isStoredIn(view.level()) && omp.leaf() == Leaf.TARGET_UPDATE) {
        sections.add(new Section((Expr.Ref) item, view.region(), MapType.of(clause)));
      } else if (frame.item().isStoredIn(view.level())) {
        obscure |= region != null && !region.holds(view.region());
        type = type == null ? MapType.of(clause) : type.or(MapType.of(clause));
        region = view.region();
        listed = (Expr.Ref) item;
      } else {
        // Some compilers copy an object's allocatable components with it, and some do not.
        obscure |= omp.leaf() == Leaf.TARGET_UPDATE;
      }
    }
  }

  private void mapImplicitly() {
    DataSharing sharing = frame.outline().sharing(omp);
    if (sharing == null) {
      return;
    }
    for (Variable variable : sharing.variables()) {
      Frame.View view = frame.view(variable, place);
      named |= view != null;
      if (view != null && type == null && frame.item().isStoredIn(view.level())) {
        DataSharing.Entry entry = sharing.entry(variable);
        Clause fallback = entry.reason() == Reason.DEFAULTMAP ? entry.clause() : null;
        if (isImplicitCopy(entry)) {
          side = Side.FIRSTPRIVATE;
        } else if (entry.sharing() == Sharing.MAPPED) {
          obscure |= variable.has(Attribute.ASSUMED_SIZE);
          type = fallback == null ? MapType.TOFROM : MapType.of(fallback);
          region = view.region();
        }
      }
    }
  }

  /**
   * A flag that switches offloading on is taken to be set. With any other condition or a changing
   * device, only a target construct that does all its own mapping can be followed.
   */
  private void readChoice(Clause clause) {
    boolean ofTarget = clause.words().isEmpty() || clause.words().get(0).startsWith("target");
    for (Expr value : clause.values()) {
      boolean steady = frame.values().of(value, place).value() != null;
      if (clause.kind() == Clause.Kind.DEVICE) {
        device += value.span().text().toLowerCase(Locale.ROOT);
        obscure |= clause.words().contains("ancestor");
      } else if (ofTarget && omp.leaf() != Leaf.TARGET_UPDATE) {
        tested.addAll(Refs.names(value));
        obscure |= frame.values().is(false, value, place);
      } else {
        continue;
      }
      if (!steady) {
        device += "@" + omp.span().start();
        obscure |= omp.leaf() != Leaf.TARGET;
      }
    }
  }
}
