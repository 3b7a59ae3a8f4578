package racefort.dataflow.device;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import racefort.dataflow.calls.CallGraph;
import racefort.dataflow.calls.Calls;
import racefort.dataflow.calls.Site;
import racefort.dataflow.symbolic.Term;
import racefort.ir.Attribute;
import racefort.ir.Dimension;
import racefort.ir.Expr;
import racefort.ir.Home;
import racefort.ir.Overlay;
import racefort.ir.Part;
import racefort.ir.Procedure;
import racefort.ir.Stmt;
import racefort.ir.Stmts;
import racefort.ir.Subscript;
import racefort.ir.Variable;

/** One call of a procedure, and the names by which it knows an item. */
final class Frame {
  /**
   * What a name or designator denotes of the item.
   *
   * @param level how far down the item's path it reaches
   * @param isWhole whether it is all of that level, so that its subscripts are the item's own
   */
  record View(int level, Region region, boolean isWhole) {}

  private final Item item;
  private final Procedure procedure;
  private final Outline outline;
  private final Values values;
  private final Place place;
  private final @Nullable Frame caller;
  private final @Nullable Site site;
  private final Map<Variable, View> views = new HashMap<>();
  private final Frame first;
  private final int serial;
  private int framesMade;

  private Frame(
      Item item,
      Procedure procedure,
      Outline outline,
      Place place,
      @Nullable Frame caller,
      @Nullable Site site) {
    this.item = item;
    this.procedure = procedure;
    this.outline = outline;
    this.place = place;
    this.caller = caller;
    this.site = site;
    first = caller == null ? this : caller.first;
    serial = first.framesMade++;
    values = new Values(procedure, outline, caller == null ? null : caller.values);
  }

  /** The call from which an item is followed. */
  static Frame first(Item item, Procedure procedure, Outline outline) {
    Frame frame = new Frame(item, procedure, outline, Place.TOP, null, null);
    frame.views.put(item.base(), new View(0, frame.wholeRegion(), true));
    return frame;
  }

  Frame call(Site made, Procedure callee, Outline calleeOutline, Place at) {
    Frame frame = new Frame(item, callee, calleeOutline, at, this, made);
    @Nullable Expr[] actuals = Calls.bind(made.call(), callee);
    List<Variable> dummies = callee.dummies();
    for (int position = 0; position < actuals.length; position++) {
      Expr actual = actuals[position];
      Interval value = actual == null ? Interval.UNKNOWN : values.of(actual, at);
      if (value.low() != null || value.high() != null || at.nextLoop() > 1) {
        frame.values.pass(dummies.get(position), value);
      }
    }
    for (int position = 0; position < actuals.length; position++) {
      Variable dummy = dummies.get(position);
      if (actuals[position] instanceof Expr.Ref actual && !dummy.has(Attribute.VALUE)) {
        View view = view(actual, at);
        if (view != null) {
          frame.views.put(dummy, frame.received(view, actual, dummy));
        }
      }
    }
    return frame;
  }

  Item item() {
    return item;
  }

  Procedure procedure() {
    return procedure;
  }

  Outline outline() {
    return outline;
  }

  Values values() {
    return values;
  }

  /** Orders the calls of one procedure, the same way on every run. */
  int serial() {
    return serial;
  }

  /** Where the call is made. */
  Place place() {
    return place;
  }

  boolean isInside(Procedure other) {
    return procedure == other || (caller != null && caller.isInside(other));
  }

  /** Whether a procedure contained in {@code host} sees the item by host association. */
  boolean lends(Procedure host) {
    return procedure == host ? !views.isEmpty() : caller != null && caller.lends(host);
  }

  /**
   * The outermost construct, of this procedure or a caller, that is or holds a target construct.
   */
  @Nullable Stmt outermostAround(@Nullable Stmt target) {
    List<Stmt> around = new ArrayList<>();
    for (Stmt construct : Stmts.outermostConstructs(procedure.body())) {
      Stmts.forEach(
          List.of(construct),
          stmt -> around.addAll(stmt == target ? List.of(construct) : List.of()));
    }
    if (!around.isEmpty()) {
      return around.get(0);
    }
    return caller == null ? null : caller.outermostAround(target);
  }

  /** The calls that lead here. */
  List<CallGraph.Step> path() {
    List<CallGraph.Step> path = caller == null ? new ArrayList<>() : caller.path();
    if (site != null) {
      path.add(new CallGraph.Step(site, procedure));
    }
    return path;
  }

  @Nullable View view(Variable variable, Place at) {
    if (variable.home() instanceof Home.Alias alias) {
      return alias.selector() instanceof Expr.Ref selector ? view(selector, at) : null;
    }
    View view = views.get(isSameCommonMember(variable) ? item.base() : variable);
    boolean outside = variable.owner() != procedure || variable.isStatic();
    return view == null && outside && caller != null ? caller.view(variable, at) : view;
  }

  @Nullable View view(Expr.Ref ref, Place at) {
    View view = view(ref.base(), at);
    for (int next = 0; view != null && next < ref.parts().size(); next++) {
      Part part = ref.parts().get(next);
      if (part instanceof Part.Subscripts list) {
        view = select(view, list.subscripts(), at);
      } else if (part instanceof Part.Component component && view.level() < item.lastLevel()) {
        boolean onPath = item.path().get(view.level() + 1).equals(component.variable());
        view = onPath ? new View(view.level() + 1, view.region(), true) : null;
      } else {
        view = part instanceof Part.Coindex ? null : blurred(view);
      }
    }
    return view;
  }

  View blurred(View view) {
    int level = view.level();
    Region region =
        view.region().blurred(item.firstDimension(level), item.firstDimension(level + 1));
    return new View(level, region, false);
  }

  /** The view of a sequence that starts at an element and runs on for an unknown length. */
  View runningOn(View view) {
    Region region = view.region();
    int level = view.level();
    for (int at = item.firstDimension(level); at < item.firstDimension(level + 1); at++) {
      region = region.with(at, Interval.UNKNOWN);
    }
    return new View(level, region, false);
  }

  private View select(View view, List<Subscript> subscripts, Place at) {
    boolean all = true;
    for (Subscript subscript : subscripts) {
      all &= isColon(subscript);
    }
    if (all) {
      return view;
    } else if (!view.isWhole() || subscripts.size() != item.path().get(view.level()).rank()) {
      return blurred(view);
    }
    Region region = view.region();
    int dimension = item.firstDimension(view.level());
    for (Subscript subscript : subscripts) {
      Interval whole = region.sides().get(dimension);
      region = region.with(dimension++, values.ofSubscript(subscript, whole, at));
    }
    return new View(view.level(), region, false);
  }

  private View received(View view, Expr.Ref actual, Variable dummy) {
    if (dummy.rank() == 0 || (dummy.hasDescriptor() && view.isWhole())) {
      return view;
    } else if (actual.rank() == 0) {
      return runningOn(view);
    }
    boolean assumedShape =
        dummy.shape().get(0).upper() == null && !dummy.has(Attribute.ASSUMED_SIZE);
    View renumbered = assumedShape ? new View(view.level(), view.region(), false) : blurred(view);
    if (!view.isWhole() || dummy.rank() != item.path().get(view.level()).rank()) {
      return renumbered;
    }
    Region region = view.region();
    int at = item.firstDimension(view.level());
    for (Dimension dimension : dummy.shape()) {
      Interval side = region.sides().get(at);
      Term lower = values.lowerBound(dimension, place).value();
      if (lower == null || !lower.equals(side.low())) {
        return renumbered;
      } else if (!assumedShape) {
        Interval declared = values.ofDimension(dimension, place);
        region = region.with(at, declared == null ? side.blurred() : declared);
      }
      at++;
    }
    return new View(view.level(), region, true);
  }

  private Region wholeRegion() {
    List<Interval> sides = new ArrayList<>();
    for (Variable level : item.path()) {
      List<Dimension> allocated = level.hasDescriptor() ? soleAllocation(level) : List.of();
      for (Dimension dimension : allocated.size() == level.rank() ? allocated : level.shape()) {
        Interval bounds = values.ofDimension(dimension, place);
        if (bounds == null && !level.hasDescriptor()) {
          bounds = Interval.between(values.lowerBound(dimension, place), Interval.ALL);
        }
        sides.add(bounds == null ? Interval.ALL : bounds);
      }
    }
    return new Region(sides);
  }

  private List<Dimension> soleAllocation(Variable level) {
    List<List<Dimension>> shapes = new ArrayList<>();
    Stmts.forEach(
        procedure.body(),
        stmt -> {
          if (stmt instanceof Stmt.Allocate allocate) {
            for (Stmt.Allocation each : allocate.objects()) {
              if (each.object().last().equals(level) && each.object().base().equals(item.base())) {
                shapes.add(each.bounds());
              }
            }
          }
        });
    return shapes.size() == 1 ? shapes.get(0) : List.of();
  }

  private boolean isSameCommonMember(Variable variable) {
    Overlay own = item.base().overlay();
    Overlay other = variable.overlay();
    return own != null
        && other != null
        && own.isCommon()
        && own.area().equals(other.area())
        && own.position() == other.position()
        && variable.rank() == item.base().rank();
  }

  private static boolean isColon(Subscript subscript) {
    return subscript instanceof Subscript.Triplet triplet
        && triplet.lower() == null
        && triplet.upper() == null
        && triplet.stride() == null;
  }
}
