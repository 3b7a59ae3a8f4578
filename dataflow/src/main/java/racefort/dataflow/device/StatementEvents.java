package racefort.dataflow.device;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import racefort.dataflow.calls.Calls;
import racefort.dataflow.calls.Site;
import racefort.dataflow.calls.Target;
import racefort.dataflow.device.Event.Plain;
import racefort.dataflow.device.Frame.View;
import racefort.dataflow.device.Place.Side;
import racefort.dataflow.library.Effect;
import racefort.dataflow.library.Model;
import racefort.dataflow.library.Parameter;
import racefort.ir.Attribute;
import racefort.ir.Callee;
import racefort.ir.Expr;
import racefort.ir.Home;
import racefort.ir.LoopControl;
import racefort.ir.Procedure;
import racefort.ir.Stmt;
import racefort.ir.Uses;
import racefort.ir.Variable;

/** What one statement's own expressions and calls do to an item. */
final class StatementEvents extends Uses {
  private final Offload offload;
  private final Frame frame;
  private final Stmt stmt;
  private final List<Event> events = new ArrayList<>();
  private Place place;

  private StatementEvents(Offload offload, Frame frame, Stmt stmt, Place place) {
    this.offload = offload;
    this.frame = frame;
    this.stmt = stmt;
    this.place = place;
  }

  static List<Event> of(Offload offload, Frame frame, Stmt stmt, Place place) {
    StatementEvents collector = new StatementEvents(offload, frame, stmt, place);
    if (stmt instanceof Stmt.Opaque) {
      return List.of(Plain.LOSE);
    } else if (stmt instanceof Stmt.Block block && block.locals().contains(frame.item().base())) {
      collector.events.add(frame.item().base().isStatic() ? Plain.LOSE : Plain.RENEW);
    }
    collector.visit(stmt);
    if (stmt instanceof Stmt.Do loop) {
      collector.overwrite(loop.control().index());
    }
    return collector.events;
  }

  @Override
  public void use(Expr.Ref ref, Mode mode) {
    View view = frame.view(ref, place);
    if (view == null) {
      return;
    }
    switch (mode) {
      case READ, WRITE -> access(ref, view, mode == Mode.WRITE);
      case REBIND -> events.add(isRenewal() ? Plain.RENEW : Plain.LOSE);
      case ADDRESS -> {
        if (!(stmt instanceof Stmt.Associate)) {
          events.add(Plain.LOSE);
        }
      }
    }
  }

  @Override
  public void impliedDo(LoopControl control, Runnable items) {
    Place outside = place;
    overwrite(control.index());
    place = place.inLoop(Map.of(control.index().base(), frame.values().ofLoop(control, place)), 0);
    items.run();
    place = outside;
  }

  @Override
  public void call(Expr.Call call) {
    boolean handed = false;
    for (int at = 0; at < call.arguments().size() && !handed; at++) {
      handed =
          call.arguments().get(at).value() instanceof Expr.Ref ref
              && frame.view(ref, place) != null;
    }
    if (!handed && call.callee() instanceof Callee.Intrinsic && !(stmt instanceof Stmt.Invoke)) {
      return;
    }
    List<Frame> callees = new ArrayList<>();
    List<Target> targets = offload.calls().targets(call);
    for (Target target : targets) {
      if (target instanceof Target.Modelled modelled) {
        applyModel(call, modelled.model());
      } else if (!(target instanceof Target.Defined defined)) {
        if (handed || frame.item().base().overlay() != null) {
          events.add(Plain.LOSE);
        }
      } else if (handed || seesItem(defined.procedure())) {
        enter(call, defined.procedure(), callees);
      }
    }
    if (!callees.isEmpty()) {
      events.add(new Event.Call(callees, callees.size() < targets.size()));
    } else if (stmt instanceof Stmt.Invoke && offload.calls().neverReturns(call)) {
      events.add(Plain.HALT);
    }
  }

  private boolean seesItem(Procedure callee) {
    Procedure host = callee.host();
    return (host != null && frame.lends(host)) || offload.mayReach(callee, frame.item().base());
  }

  private void enter(Expr.Call call, Procedure callee, List<Frame> callees) {
    if (frame.isInside(callee)) {
      events.add(Plain.LOSE);
      return;
    }
    @Nullable Expr[] actuals = Calls.bind(call, callee);
    for (int at = 0; at < actuals.length; at++) {
      if (callee.dummies().get(at).has(Attribute.VALUE) && actuals[at] instanceof Expr.Ref ref) {
        use(ref, Mode.READ);
      }
    }
    Site site = new Site(frame.procedure(), stmt, call);
    callees.add(frame.call(site, callee, offload.outline(callee), place));
  }

  private void applyModel(Expr.Call call, Model model) {
    for (int at = 0; at < call.arguments().size(); at++) {
      Expr.Argument argument = call.arguments().get(at);
      View view = argument.value() instanceof Expr.Ref ref ? frame.view(ref, place) : null;
      if (view != null) {
        apply(model.parameterFor(at, argument.keyword()), (Expr.Ref) argument.value(), view, model);
      }
    }
  }

  private void apply(Parameter parameter, Expr.Ref actual, View view, Model model) {
    Effect effect = parameter.effect();
    if (effect == Effect.REBIND || model.name().equals("c_loc") || model.name().equals("loc")) {
      events.add(Plain.LOSE);
      return;
    }
    View touched = view;
    if (parameter.isSequence()) {
      touched = actual.rank() == 0 ? frame.runningOn(view) : frame.blurred(view);
    }
    if (effect.readsValue()) {
      access(actual, touched, false);
    }
    if (effect.writesValue()) {
      access(actual, touched, true);
    }
  }

  private void access(Expr.Ref ref, View view, boolean isWrite) {
    if (view.level() == frame.item().lastLevel() || frame.item().isStoredIn(view.level())) {
      // Whoever reads a whole object need not use this component of it.
      if (isWrite || view.level() == frame.item().lastLevel()) {
        events.add(new Event.Access(frame, place, stmt, view.region(), ref, isWrite));
      }
    } else if (isWrite) {
      events.add(Plain.LOSE);
    }
  }

  /** A loop's index gets a value that nobody means to carry to the other side. */
  private void overwrite(Expr.Ref index) {
    View view = frame.view(index, place);
    if (view != null) {
      Place anywhere = place.on(Side.EITHER, null);
      events.add(new Event.Access(frame, anywhere, stmt, view.region(), index, true));
    }
  }

  /** Whether the statement gives the item storage that nothing can have mapped. */
  private boolean isRenewal() {
    if (place.side() != Side.HOST) {
      return false;
    }
    if (!(stmt instanceof Stmt.PointerAssign assign) || assign.target() == null) {
      return true;
    }
    Variable target = assign.target() instanceof Expr.Ref ref ? ref.base() : null;
    return target != null
        && frame.item().lastLevel() > 0
        && target.home() instanceof Home.Local local
        && !target.has(Attribute.POINTER)
        && offload.staysOnHost(target, local.owner());
  }
}
