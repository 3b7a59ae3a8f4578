package racefort.dataflow.effects;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import racefort.dataflow.calls.Calls;
import racefort.dataflow.calls.Target;
import racefort.dataflow.flow.ControlFlow;
import racefort.dataflow.library.Effect;
import racefort.dataflow.library.Model;
import racefort.dataflow.symbolic.Location;
import racefort.dataflow.symbolic.Root;
import racefort.dataflow.symbolic.Scope;
import racefort.dataflow.symbolic.Step;
import racefort.dataflow.symbolic.View;
import racefort.ir.Attribute;
import racefort.ir.Callee;
import racefort.ir.Expr;
import racefort.ir.Home;
import racefort.ir.Procedure;
import racefort.ir.Seq;
import racefort.ir.Stmt;
import racefort.ir.Uses;
import racefort.ir.Variable;

/** What a block of statements may change, found ahead of walking it. */
final class Changes extends Uses {
  /** A designator, and the part of it that changes. */
  private record Change(Expr.Ref ref, Seq<Step> slot, boolean descriptor) {}

  private final Walk walk;
  private final IdentityHashMap<Stmt, Changes> known;
  private final Map<String, Change> changes = new LinkedHashMap<>();
  private final Set<Summary> callees = new LinkedHashSet<>();
  private boolean unknownCalls;
  private boolean internalCalls;

  /** {@code known} holds the changes of the loops seen so far, so that a nest is read once. */
  Changes(Walk walk, IdentityHashMap<Stmt, Changes> known, List<Stmt> block) {
    this.walk = walk;
    this.known = known;
    scan(block);
  }

  static Changes of(Walk walk, IdentityHashMap<Stmt, Changes> known, Stmt.Nest nest) {
    Changes changes = known.get(nest);
    if (changes == null) {
      changes = new Changes(walk, known, nest.body());
      if (nest instanceof Stmt.While) {
        changes.visit(nest);
      }
      known.put(nest, changes);
    }
    return changes;
  }

  /** Whether a callee that is not looked into could change anything followed through it. */
  static boolean mayChange(Expr.Ref actual) {
    Variable base = actual.base();
    return Evaluator.holdsFollowed(actual.type())
        && !base.has(Attribute.PARAMETER)
        && !base.has(Attribute.INTENT_IN);
  }

  static boolean mayBeInternal(Expr.Call call) {
    return call.callee() instanceof Callee.Declared declared
        && declared.candidates().get(0).host() != null;
  }

  /**
   * Forgets what the block may change.
   *
   * @param atLoopHead whether to remember what a loop's first trip sees
   * @param owner a construct whose own copies are left alone
   */
  void forget(Evaluator evaluator, boolean atLoopHead, @Nullable Scope owner) {
    Memory memory = walk.memory;
    List<Location> changed = new ArrayList<>();
    for (Change change : changes.values()) {
      for (View given :
          change.descriptor() ? evaluator.descriptor(change.ref()) : evaluator.data(change.ref())) {
        for (View view : memory.follow(walk.state, given, change.slot())) {
          changed.add(view.location());
        }
      }
    }
    for (Location location : changed) {
      if (atLoopHead) {
        memory.vary(walk.state, location, walk.scope);
      } else if (owner == null || location.root().scope() != owner) {
        memory.forget(walk.state, location, walk.scope);
      }
    }
    if (unknownCalls || !callees.isEmpty()) {
      memory.forgetValues(
          walk.state, (root, stored) -> root.scope() == null && changesOuter(root), walk.scope);
    }
  }

  private boolean changesOuter(Root root) {
    if (root.isStatic() ? unknownCalls : internalCalls) {
      return true;
    }
    for (Summary callee : callees) {
      if ((root.isStatic() || callee.body().procedure().host() != null)
          && callee.mayWriteOuter(root)) {
        return true;
      }
    }
    return false;
  }

  @Override
  public void use(Expr.Ref ref, Mode mode) {
    if (mode == Mode.REBIND || (mode == Mode.WRITE && Evaluator.holdsFollowed(ref.type()))) {
      add(ref, Seq.of(), mode == Mode.REBIND);
    }
  }

  @Override
  public void call(Expr.Call call) {
    if (!walk.recording && !(call.callee() instanceof Callee.Intrinsic)) {
      addUnknown(call);
      return;
    }
    for (Target target : walk.calls().targets(call)) {
      if (target instanceof Target.Modelled modelled) {
        addModelled(call, modelled.model());
      } else if (target instanceof Target.Defined defined
          && !walk.effects.isTooDeep(defined.procedure())) {
        addDefined(call, walk.effects.callee(defined.procedure()));
      } else {
        addUnknown(call);
      }
    }
  }

  private void addUnknown(Expr.Call call) {
    unknownCalls = true;
    internalCalls |= mayBeInternal(call);
    for (Expr.Argument argument : call.arguments()) {
      if (argument.value() instanceof Expr.Ref ref && mayChange(ref)) {
        add(ref, Seq.of(), false);
      }
    }
  }

  private void addModelled(Expr.Call call, Model model) {
    for (int at = 0; at < call.arguments().size(); at++) {
      Expr.Argument argument = call.arguments().get(at);
      Effect effect = model.parameterFor(at, argument.keyword()).effect();
      if (argument.value() instanceof Expr.Ref ref
          && (effect == Effect.WRITE || effect == Effect.UPDATE || effect == Effect.REBIND)) {
        use(ref, effect == Effect.REBIND ? Mode.REBIND : Mode.WRITE);
      }
    }
  }

  private void addDefined(Expr.Call call, Summary callee) {
    callees.add(callee);
    Procedure procedure = callee.body().procedure();
    @Nullable Expr[] actuals = Calls.bind(call, procedure);
    for (int at = 0; at < actuals.length; at++) {
      Variable dummy = procedure.dummies().get(at);
      boolean descriptor = dummy.has(Attribute.POINTER);
      if (actuals[at] instanceof Expr.Ref ref
          && (descriptor || Evaluator.holdsFollowed(ref.type()))) {
        for (Seq<Step> slot : callee.changedThrough(at)) {
          add(ref, slot, descriptor);
        }
      }
    }
  }

  private void add(Expr.Ref ref, Seq<Step> slot, boolean descriptor) {
    String key = ref.parts().isEmpty() ? ref.base().name() : ref.designator();
    if (descriptor
        || !slot.isEmpty()
        || ref.base().home() instanceof Home.Alias
        || ref.base().home() instanceof Home.Block) {
      StringBuilder longer =
          new StringBuilder(key)
              .append(descriptor ? '*' : ' ')
              .append(ref.base().declaration().start());
      for (Step step : slot) {
        longer.append('%').append(step instanceof Step.Field field ? field.variable().name() : "");
      }
      key = longer.toString();
    }
    changes.putIfAbsent(key, new Change(ref, slot, descriptor));
  }

  private void scan(List<Stmt> block) {
    for (Stmt stmt : block) {
      visit(stmt);
      if (stmt instanceof Stmt.Do loop) {
        add(loop.control().index(), Seq.of(), false);
      }
      if (stmt instanceof Stmt.Nest nest
          && (nest instanceof Stmt.Omp || ControlFlow.isLoop(nest))) {
        include(of(walk, known, nest));
        continue;
      }
      for (List<Stmt> nested : stmt.blocks()) {
        if (!walk.recording || stmt instanceof Stmt.Nest || !Walker.aborts(nested, walk.calls())) {
          scan(nested);
        }
      }
    }
  }

  private void include(Changes inner) {
    inner.changes.forEach(changes::putIfAbsent);
    callees.addAll(inner.callees);
    unknownCalls |= inner.unknownCalls;
    internalCalls |= inner.internalCalls;
  }
}
