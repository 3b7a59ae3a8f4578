package racefort.dataflow.effects;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import racefort.dataflow.calls.Calls;
import racefort.dataflow.calls.Target;
import racefort.dataflow.effects.Access.Manner;
import racefort.dataflow.library.Effect;
import racefort.dataflow.library.Model;
import racefort.dataflow.library.Parameter;
import racefort.dataflow.library.Trait;
import racefort.dataflow.symbolic.Extent;
import racefort.dataflow.symbolic.Location;
import racefort.dataflow.symbolic.Step;
import racefort.dataflow.symbolic.Term;
import racefort.dataflow.symbolic.Terms;
import racefort.dataflow.symbolic.View;
import racefort.ir.Attribute;
import racefort.ir.Callee;
import racefort.ir.Expr;
import racefort.ir.Part;
import racefort.ir.Procedure;
import racefort.ir.Seq;
import racefort.ir.Subscript;
import racefort.ir.Type;
import racefort.ir.Variable;

/** Notes what a call does: by a model, by an interface, or by linking to the callee's summary. */
final class CallRecorder {
  private final Walk walk;
  private final Evaluator evaluator;
  private final Recorder recorder;

  CallRecorder(Walk walk, Evaluator evaluator, Recorder recorder) {
    this.walk = walk;
    this.evaluator = evaluator;
    this.recorder = recorder;
  }

  void record(Expr.Call call) {
    if (call.callee() instanceof Callee.External
        && call.callee().name().startsWith("omp_")
        && !walk.recording) {
      if (call.callee().name().equals("omp_set_num_threads") && call.arguments().size() == 1) {
        walk.memory.store(
            walk.state,
            walk.teamSize(),
            evaluator.value(call.arguments().get(0).value()),
            walk.scope);
        return;
      } else if (call.arguments().isEmpty() || call.callee().name().startsWith("omp_set_")) {
        return;
      }
    }
    if (!(call.callee() instanceof Callee.Intrinsic) && (!walk.recording || walk.aborting)) {
      forgetArguments(call);
      return;
    }
    List<Target> targets = walk.calls().targets(call);
    for (int at = 0; at < targets.size(); at++) {
      Target target = targets.get(at);
      if (target instanceof Target.Modelled modelled) {
        applyModel(call, modelled.model());
      } else if (target instanceof Target.Defined defined
          && walk.effects.isTooDeep(defined.procedure())) {
        walk.doubt(Doubt.Kind.CALL_DEPTH, target.name(), call.span());
        forgetArguments(call);
      } else if (target instanceof Target.Defined defined) {
        Guard guard = walk.state.guard;
        walk.state.guard =
            targets.size() == 1 ? guard : guard.and(selects(call, at, defined.procedure()));
        if (!walk.state.guard.isNever()) {
          link(call, walk.effects.callee(defined.procedure()), targets.size() == 1);
        }
        walk.state.guard = guard;
      } else if (target instanceof Target.Declared declared) {
        applyInterface(call, declared.procedure());
      } else {
        walk.doubt(Doubt.Kind.UNKNOWN_CALLEE, target.name(), call.span());
        forgetArguments(call);
      }
    }
  }

  /** The condition that a pointer, or an object's type, picks one target out of several. */
  private Term selects(Expr.Call call, int target, Procedure procedure) {
    if (call.callee() instanceof Callee.Indirect indirect) {
      return Terms.equal(evaluator.value(indirect.pointer()), walk.effects.valueOf(procedure));
    }
    Expr chooser = null;
    for (Expr.Argument argument : call.arguments()) {
      if (chooser == null
          && argument.value().type() instanceof Type.Derived derived
          && derived.polymorphic()) {
        chooser = argument.value();
      }
    }
    return chooser == null
        ? Term.ONE
        : Terms.equal(
            Terms.function(call.callee().name(), Seq.of(evaluator.value(chooser))),
            Term.of(target));
  }

  private void forgetArguments(Expr.Call call) {
    for (Expr.Argument argument : call.arguments()) {
      if (walk.recording
          && argument.value() instanceof Expr.Ref ref
          && ref.parts().isEmpty()
          && ref.base().has(Attribute.POINTER)) {
        evaluator
            .descriptor(ref)
            .forEach(view -> walk.memory.forget(walk.state, view.location(), walk.scope));
      } else if (argument.value() instanceof Expr.Ref ref && Changes.mayChange(ref)) {
        for (View view : evaluator.data(ref)) {
          walk.memory.forget(walk.state, view.location(), walk.scope);
        }
      }
    }
    walk.memory.forgetStatics(walk.state, (root, stored) -> true, walk.scope);
    if (Changes.mayBeInternal(call)) {
      walk.memory.forgetValues(walk.state, (root, stored) -> root.scope() == null, walk.scope);
    }
  }

  private void applyInterface(Expr.Call call, Procedure callee) {
    boolean pure = callee.has(Procedure.Trait.PURE);
    if (!pure) {
      walk.doubt(Doubt.Kind.UNKNOWN_CALLEE, callee.name(), call.span());
    }
    @Nullable Expr[] actuals = Calls.bind(call, callee);
    for (int at = 0; at < actuals.length; at++) {
      Variable dummy = callee.dummies().get(at);
      if (!(actuals[at] instanceof Expr.Ref ref) || ref.base().has(Attribute.PARAMETER)) {
        continue;
      }
      boolean sequence = dummy.rank() > 0 && ref.rank() == 0;
      Seq<View> views = sequence ? sequence(ref, Seq.of()) : evaluator.data(ref);
      if (dummy.has(Attribute.INTENT_OUT) || (pure && dummy.has(Attribute.INTENT_INOUT))) {
        recorder.overwrite(
            ref, dummy.has(Attribute.INTENT_OUT) ? views : somewhereIn(views), Manner.PLAIN);
      } else if (dummy.has(Attribute.INTENT_IN) || dummy.has(Attribute.VALUE)) {
        recorder.note(ref, somewhereIn(views), Access.Mode.READ, Manner.PLAIN);
      } else if (Changes.mayChange(ref)) {
        views.forEach(view -> walk.memory.forget(walk.state, view.location(), walk.scope));
      }
    }
  }

  private static Seq<View> somewhereIn(Seq<View> views) {
    return Seq.map(
        views,
        view ->
            view.at(
                view.location()
                    .map(
                        extent ->
                            extent.kind() == Extent.Kind.POINT
                                ? extent
                                : extent.as(Extent.Kind.VAGUE))));
  }

  private void applyModel(Expr.Call call, Model model) {
    for (int at = 0; at < call.arguments().size(); at++) {
      Expr.Argument argument = call.arguments().get(at);
      if (argument.value() instanceof Expr.Ref ref && !ref.base().has(Attribute.PARAMETER)) {
        applyParameter(ref, model.parameterFor(at, argument.keyword()), call, model);
      }
    }
    if (model.has(Trait.NO_RETURN) && walk.recording) {
      walk.state.reachable = false;
    }
  }

  private void applyParameter(Expr.Ref ref, Parameter parameter, Expr.Call call, Model model) {
    boolean sequence = parameter.isSequence() && ref.rank() == 0 && ref.last().rank() > 0;
    switch (parameter.effect()) {
      case READ -> {
        if (sequence) {
          recorder.note(ref, sequence(ref, parameter, call, model), Access.Mode.READ, Manner.PLAIN);
        } else {
          recorder.look(ref, Access.Mode.READ);
        }
      }
      case WRITE, UPDATE -> {
        Seq<View> views = sequence ? sequence(ref, parameter, call, model) : evaluator.data(ref);
        recorder.overwrite(
            ref, views, parameter.effect() == Effect.UPDATE ? Manner.UPDATE : Manner.PLAIN);
      }
      case INQUIRE -> recorder.look(ref, Access.Mode.INQUIRE);
      case REBIND -> recorder.rebind(ref, ref.last().has(Attribute.POINTER) ? null : Seq.of());
      case NONE -> applyLockRoutine(call, model.name(), ref);
    }
  }

  /** The part that a routine touches from an element on. */
  private Seq<View> sequence(Expr.Ref element, Parameter parameter, Expr.Call call, Model model) {
    List<Extent> extents = new ArrayList<>();
    for (String name : parameter.extents()) {
      Expr count = model.actual(call, name);
      extents.add(Extent.full(Term.ONE, count == null ? null : evaluator.value(count)));
    }
    Expr stride = parameter.stride() == null ? null : model.actual(call, parameter.stride());
    Term step = stride == null ? Term.ONE : evaluator.value(stride);
    if (step.is(1)) {
      return sequence(element, Seq.copyOf(extents));
    }
    Seq<View> views = evaluator.data(element);
    Extent column = evaluator.shape(element.last()).get(0);
    boolean row =
        element.last().rank() > 1
            && column.lower() != null
            && column.upper() != null
            && step.equals(column.upper().minus(column.lower()).plus(1));
    Term count = extents.isEmpty() ? null : extents.get(0).upper();
    if (count != null && (row || element.last().rank() == 1)) {
      return Seq.map(views, view -> view.along(row ? 1 : 0, count, row ? Term.ONE : step));
    }
    views = Seq.map(views, view -> view.asSequence(element.last().rank(), 0, Seq.of()));
    return somewhereIn(views);
  }

  private Seq<View> sequence(Expr.Ref element, Seq<Extent> extents) {
    int rank = Math.max(1, extents.size());
    Seq<View> views = evaluator.data(element);
    Seq<Extent> shape = evaluator.shape(element.last());
    views =
        Seq.map(
            views,
            view -> view.asSequence(rank, 0, shape).withLowerBounds(Seq.repeat(Term.ONE, rank)));
    return Seq.map(
        views,
        view ->
            extents.isEmpty() || view.reshaped() ? view : view.select(new Step.Section(extents)));
  }

  private void applyLockRoutine(Expr.Call call, String name, Expr.Ref lock) {
    Seq<View> views = walk.recording && name.startsWith("omp_") ? evaluator.data(lock) : Seq.of();
    if (views.isEmpty()) {
      return;
    }
    // Using a lock reads what initializing and destroying it write.
    boolean changes = name.startsWith("omp_init_") || name.startsWith("omp_destroy_");
    recorder.note(lock, views, changes ? Access.Mode.WRITE : Access.Mode.READ, Manner.LOCK);
    Location location = views.get(0).location();
    if (name.startsWith("omp_unset_")) {
      release(location);
    } else if (name.startsWith("omp_set_")) {
      acquire(new HeldLock(location, views.size() == 1));
    } else if (name.startsWith("omp_test_")) {
      Term granted = walk.unknown();
      walk.tested.put(call, granted);
      acquire(new HeldLock(location, false, granted));
    }
  }

  private void acquire(HeldLock lock) {
    walk.state.locks = HeldLock.with(walk.state.locks, lock);
    walk.synchronize();
  }

  private void release(Location lock) {
    if (HeldLock.find(walk.state.locks, lock) == null) {
      walk.summary.released().add(lock);
    }
    walk.state.locks = HeldLock.without(walk.state.locks, lock);
  }

  private void link(Expr.Call call, Summary callee, boolean certain) {
    State exit = callee.exit();
    if (exit != null && !exit.reachable && !callee.synchronizes()) {
      walk.state.reachable &= !certain;
      return;
    }
    Procedure procedure = callee.body().procedure();
    @Nullable Expr[] actuals = Calls.bind(call, procedure);
    List<CallSite.Binding> bindings = new ArrayList<>(actuals.length);
    for (int at = 0; at < actuals.length; at++) {
      Variable dummy = procedure.dummies().get(at);
      bindings.add(bind(actuals[at], dummy));
      if (actuals[at] instanceof Expr.Ref section
          && !callee.changedThrough(at).isEmpty()
          && isCopiedInAndOut(section, dummy)) {
        recorder.note(section, evaluator.data(section), Access.Mode.WRITE, Manner.COPY_OUT);
      }
    }
    walk.memory.forgetStatics(walk.state, (root, stored) -> callee.mayWriteOuter(root), walk.scope);
    CallSite site =
        new CallSite(
            callee,
            walk.scope.enterCall(recorder.stmt(), call, procedure),
            Seq.copyOf(bindings),
            walk.memory,
            walk.state.copy(),
            walk.nextOrder());
    walk.summary.add(site);
    for (Location changed : site.changes(walk.procedure())) {
      walk.summary.noteWritten(changed, walk.scope);
      walk.memory.forget(walk.state, changed, walk.scope);
    }
    if (callee.synchronizes()) {
      walk.synchronize();
    }
    if (certain && exit != null) {
      walk.results.put(call, site);
      site.copyOutputs(walk.state, walk.scope);
      site.locate(callee.released()).forEach(this::release);
      site.locks(exit.locks).forEach(this::acquire);
      walk.state.reachable &= exit.reachable;
    }
  }

  /**
   * A dummy that must be contiguous gets a copy of a section with gaps, and all of that is copied
   * back.
   */
  private static boolean isCopiedInAndOut(Expr.Ref actual, Variable dummy) {
    boolean contiguous =
        dummy.rank() > 0
            && (dummy.shape().get(0).upper() != null
                || dummy.has(Attribute.ASSUMED_SIZE)
                || dummy.has(Attribute.CONTIGUOUS));
    if (!contiguous
        || actual.rank() == 0
        || actual.parts().isEmpty()
        || !(actual.parts().get(actual.parts().size() - 1) instanceof Part.Subscripts list)) {
      return false;
    }
    return !(list.subscripts().get(0) instanceof Subscript.Triplet first)
        || (first.stride() instanceof Expr.Int stride && stride.value() != 1);
  }

  private CallSite.Binding bind(@Nullable Expr actual, Variable dummy) {
    if (actual instanceof Expr.Ref ref
        && !(ref.base().has(Attribute.PARAMETER) && ref.rank() == 0)) {
      if (dummy.has(Attribute.VALUE)) {
        recorder.look(ref, Access.Mode.READ);
      } else if (!dummy.has(Attribute.POINTER) && Evaluator.isPointer(ref.base())) {
        recorder.look(ref, Access.Mode.INQUIRE);
      }
      boolean asPointer = dummy.has(Attribute.POINTER) && ref.last().has(Attribute.POINTER);
      return new CallSite.Binding(
          ref,
          asPointer ? evaluator.descriptor(ref) : evaluator.data(ref),
          null,
          dummy.rank() > 0 && ref.rank() == 0 ? evaluator.shape(ref.last()) : Seq.of());
    }
    CallSite function = actual instanceof Expr.Call call ? walk.results.get(call) : null;
    Seq<View> targets = function == null ? null : function.resultTargets();
    return new CallSite.Binding(
        actual,
        targets == null ? Seq.of() : targets,
        actual == null ? null : evaluator.value(actual),
        Seq.of());
  }
}
