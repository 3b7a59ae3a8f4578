package racefort.dataflow.locality;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import racefort.dataflow.calls.Calls;
import racefort.dataflow.calls.Site;
import racefort.dataflow.calls.Target;
import racefort.dataflow.library.Effect;
import racefort.dataflow.library.Model;
import racefort.dataflow.library.Trait;
import racefort.ir.Attribute;
import racefort.ir.Expr;
import racefort.ir.Home;
import racefort.ir.Procedure;
import racefort.ir.Variable;

/** What calls do to a subject that they are handed, or that they reach by association. */
final class Arguments {
  private final Locality locality;
  private final Memo<Touch>.Session session;

  Arguments(Locality locality) {
    this.locality = locality;
    session = locality.touches.session();
  }

  Locality locality() {
    return locality;
  }

  /** The dummy that an argument goes to, if the target has an interface. */
  static @Nullable Variable dummy(Target target, Expr.Call call, int position) {
    Procedure callee =
        target instanceof Target.Defined defined
            ? defined.procedure()
            : target instanceof Target.Declared declared ? declared.procedure() : null;
    if (callee != null) {
      @Nullable Expr[] actuals = Calls.bind(call, callee);
      for (int at = 0; at < actuals.length; at++) {
        if (actuals[at] == call.arguments().get(position).value()) {
          return callee.dummies().get(at);
        }
      }
    }
    return null;
  }

  /** For a binding, the argument is the pointer or allocatable itself or a structure with it. */
  Touch passed(Body body, Mention mention, Subject subject) {
    Expr.Call call = Objects.requireNonNull(mention.call());
    Touch touch = null;
    for (Target target : locality.calls().targets(call)) {
      Touch one =
          target instanceof Target.Modelled modelled
              ? modelled(modelled.model(), call, mention, subject)
              : declared(body, target, call, mention, subject);
      touch = touch == null ? one : touch.or(one);
    }
    return Objects.requireNonNull(touch);
  }

  /** What a call does to a module, COMMON, saved or host variable by naming it. */
  Touch reached(Site site, Subject subject) {
    Touch touch = null;
    for (Target target : locality.calls().targets(site.call())) {
      Touch one = Touch.NONE;
      if (target instanceof Target.Defined defined && locality.reaches(site, subject.variable())) {
        one = summary(defined.procedure(), subject).through(site, site.call().span());
      } else if (Storage.isCommon(subject.variable())
          && (target instanceof Target.Unknown || target instanceof Target.Declared)) {
        one = Touch.UNKNOWN;
      }
      touch = touch == null ? one : touch.or(one);
    }
    return Objects.requireNonNull(touch);
  }

  private static Touch modelled(Model model, Expr.Call call, Mention mention, Subject subject) {
    Touch read = Touch.reading(mention.access(), Touch.Certainty.SURE);
    Touch write = Touch.writing(mention.access());
    Effect effect = mention.effect(model);
    String name = model.name();
    LockCall lock = LockCall.of(call);
    // A thread that asks whether its own copy is allocated is ready for either answer.
    boolean probes = name.equals("allocated") && subject.variable().has(Attribute.THREADPRIVATE);
    if (effect == Effect.REBIND || probes || name.equals("c_loc") || name.equals("loc")) {
      return Touch.UNKNOWN;
    } else if (subject.binding()) {
      return onBinding(name, mention, subject);
    } else if (lock != null && mention.position() == 0) {
      return lock == LockCall.INIT ? write : read;
    }
    return switch (effect) {
      // MERGE is free to ignore the source that it does not choose.
      case READ -> name.equals("merge") ? read.atMost(Touch.Certainty.CONDITIONAL) : read;
      case WRITE -> write;
      case UPDATE ->
          (addsTo(model, call) ? read : read.atMost(Touch.Certainty.CONDITIONAL)).then(write);
      case INQUIRE -> Touch.NONE;
      case REBIND, NONE -> Touch.UNKNOWN;
    };
  }

  /** Whether a routine surely builds on what it updates: a zero beta would have made it a write. */
  private static boolean addsTo(Model model, Expr.Call call) {
    Expr beta = model.has(Trait.SCALED_BY_BETA) ? model.actual(call, "beta") : null;
    return beta == null ? model.name().endsWith("axpy") : Conditions.isConstant(beta);
  }

  private static Touch onBinding(String routine, Mention mention, Subject subject) {
    // Only a private pointer has no status to ask for.
    if (routine.equals("allocated")
        || (routine.equals("associated")
            && subject.variable().isStatic()
            && subject.owner() == null)) {
      return Touch.UNKNOWN;
    }
    boolean structure =
        subject.component() != null && Storage.firstComponent(mention.ref()) == null;
    return structure ? Touch.UNKNOWN : Touch.reading(mention.access(), Touch.Certainty.SURE);
  }

  private Touch declared(
      Body body, Target target, Expr.Call call, Mention mention, Subject subject) {
    Variable dummy = dummy(target, call, mention.position());
    if (dummy == null || mention.node() == body.graph.entry()) {
      return Touch.UNKNOWN;
    }
    Subject inside = subject.as(dummy, mention);
    Touch promised = Touch.reading(mention.access(), Touch.Certainty.CONDITIONAL);
    if (inside == null) {
      return dummy.has(Attribute.POINTER)
          ? Touch.UNKNOWN
          : dummy.has(Attribute.OPTIONAL) ? Touch.NONE : promised;
    }
    if (dummy.has(Attribute.INTENT_OUT)) {
      return Touch.writing(mention.access());
    }
    if (!(target instanceof Target.Defined defined)) {
      return Subject.isOutput(dummy) ? Touch.UNKNOWN : promised;
    }
    Site site = new Site(body.procedure, body.stmt(mention.node()), call);
    return summary(defined.procedure(), inside).through(site, mention.ref().span());
  }

  private Touch summary(Procedure callee, Subject subject) {
    Variable variable = subject.variable();
    List<Object> key = List.of(callee, variable, subject.last(), subject.binding());
    return session.get(key, Touch.UNKNOWN, () -> summarize(callee, subject));
  }

  private static Touch firstRead(Touches touches) {
    Exposure exposure = Exposure.within(touches, null);
    Touch touch = Touch.NONE;
    for (Exposure.Read read : exposure.reads()) {
      if (read.isUnset()) {
        boolean guarded = new Guards(touches.body, null).isGuarded(read.node());
        // A callee that sets it on one path and reads it on another is told which to take.
        if (!guarded || !exposure.setsAfresh()) {
          Touch.Certainty limit = guarded ? Touch.Certainty.CONDITIONAL : Touch.Certainty.SURE;
          touch = touch.then(Touch.reading(read.access(), read.certainty().atMost(limit)));
        }
      }
    }
    return touch;
  }

  private Touch summarize(Procedure callee, Subject subject) {
    Body body = locality.body(callee);
    Touches touches = new Touches(this, body, subject, true);
    Touch touch =
        touches.isSetBeforeEachRead(-1, body.graph.exit()) ? Touch.NONE : firstRead(touches);
    Variable variable = subject.variable();
    boolean input =
        variable.owner() == callee
            && variable.home() instanceof Home.Dummy
            && !Subject.isOutput(variable);
    return input ? touch : touch.then(touches.stores(body.graph.entry(), body.graph.exit()));
  }
}
