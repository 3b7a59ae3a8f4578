package racefort.dataflow.effects;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import racefort.dataflow.effects.Access.Manner;
import racefort.dataflow.symbolic.Location;
import racefort.dataflow.symbolic.Root;
import racefort.dataflow.symbolic.Scope;
import racefort.dataflow.symbolic.Step;
import racefort.dataflow.symbolic.Term;
import racefort.dataflow.symbolic.View;
import racefort.ir.Attribute;
import racefort.ir.Dimension;
import racefort.ir.Expr;
import racefort.ir.Home;
import racefort.ir.LoopControl;
import racefort.ir.Part;
import racefort.ir.Seq;
import racefort.ir.Stmt;
import racefort.ir.Type;
import racefort.ir.Uses;
import racefort.ir.Variable;

/** Notes the accesses that simple statements make, and what they do to the state. */
final class Recorder extends Uses {
  private static final int MOST_COPIED_COMPONENTS = 16;

  private final Walk walk;
  private final Evaluator evaluator;
  private final CallRecorder calls;
  private @Nullable Stmt current;

  Recorder(Walk walk, Evaluator evaluator) {
    this.walk = walk;
    this.evaluator = evaluator;
    this.calls = new CallRecorder(walk, evaluator, this);
  }

  Stmt stmt() {
    return Objects.requireNonNull(current);
  }

  /** Makes a statement the one that accesses are noted for. */
  void begin(Stmt stmt) {
    current = stmt;
    if (!walk.results.isEmpty()) {
      walk.results.clear();
    }
  }

  /** Runs a simple statement, or the head of a compound one. */
  void run(Stmt stmt) {
    begin(stmt);
    if (stmt instanceof Stmt.Assign assign && assign.target() instanceof Expr.Ref target) {
      assign(target, assign.value());
    } else if (stmt instanceof Stmt.Assign assign
        && assign.target() instanceof Expr.Call function) {
      visit(stmt);
      walk.doubt(Doubt.Kind.POINTER_TARGET, function.callee().name(), function.span());
    } else if (stmt instanceof Stmt.Select select
        && select.selector() instanceof Expr.Ref object
        && (object.rank() > 0
            || object.type() instanceof Type.Derived
            || object.type() instanceof Type.Unknown)) {
      readSubscripts(object);
      look(object, Access.Mode.INQUIRE);
    } else if (stmt instanceof Stmt.PointerAssign assign) {
      associate(assign);
    } else {
      visit(stmt);
    }
  }

  @Override
  public void use(Expr.Ref ref, Mode mode) {
    if (mode == Mode.READ) {
      look(ref, Access.Mode.READ);
    } else if (mode == Mode.WRITE) {
      overwrite(ref, evaluator.data(ref), Manner.PLAIN);
    } else if (mode == Mode.REBIND) {
      rebind(ref, Seq.of());
    } else if (passesPointer(ref)) {
      look(ref, Access.Mode.INQUIRE);
    }
  }

  @Override
  public void call(Expr.Call call) {
    calls.record(call);
  }

  @Override
  public void impliedDo(LoopControl control, Runnable items) {
    walk.shadowing(
        Seq.of(control.index().base()),
        () -> {
          walk.scope =
              walk.scope.enter(stmt(), Seq.of(evaluator.range(control)), Scope.Details.NONE);
          Location index = Location.of(walk.instantiate(control.index().base(), null));
          walk.memory.store(walk.state, index, walk.scope.indices().get(0).term(), walk.scope);
          items.run();
        });
  }

  /** Reads a designator's data, or only its shape and status. */
  void look(Expr.Ref ref, Access.Mode mode) {
    if (walk.recording && !walk.aborting && !isUnseen(ref)) {
      readPointer(ref);
      note(
          ref,
          mode == Access.Mode.READ ? evaluator.data(ref) : evaluator.descriptor(ref),
          mode,
          Manner.PLAIN);
    }
  }

  /** Writes a value that is not followed. */
  void overwrite(Expr.Ref ref, Seq<View> views, Manner manner) {
    write(ref, views, manner);
    if (Evaluator.holdsFollowed(ref.type())) {
      for (View view : views) {
        walk.memory.forget(walk.state, view.location(), walk.scope);
      }
    }
  }

  void set(Expr.Ref ref, Term value) {
    Seq<View> views = evaluator.data(ref);
    if (views.size() == 1 && ref.rank() == 0) {
      write(ref, views, Manner.PLAIN);
      walk.memory.store(walk.state, views.get(0).location(), value, walk.scope);
    } else {
      overwrite(ref, views, Manner.PLAIN);
    }
  }

  /** Allocates or nullifies when {@code targets} is empty; null stands for an unknown target. */
  void rebind(Expr.Ref ref, @Nullable Seq<View> targets) {
    Seq<View> pointers = evaluator.descriptor(ref);
    for (View pointer : pointers) {
      boolean fresh = targets != null && isOwn(targets, pointer.location().root());
      note(
          ref, Seq.of(pointer), fresh ? Access.Mode.ALLOCATE : Access.Mode.ASSOCIATE, Manner.PLAIN);
      if (targets == null || pointers.size() > 1) {
        walk.memory.forget(walk.state, pointer.location(), walk.scope);
      } else {
        walk.memory.point(walk.state, pointer.location(), targets, walk.scope);
      }
    }
  }

  void note(Expr.Ref ref, Seq<View> views, Access.Mode mode, Manner given) {
    if (!walk.recording) {
      return;
    } else if (ref.isUnread()) {
      walk.doubt(Doubt.Kind.UNREAD_DECLARATION, ref.designator(), ref.span());
    }
    Manner manner =
        walk.aborting
            ? Manner.ABORTING
            : walk.atomic != null && walk.atomic.equals(ref.designator()) ? Manner.ATOMIC : given;
    for (View view : views) {
      Location location = view.location();
      if (mode.writes()) {
        walk.summary.noteWritten(location, walk.scope);
      }
      if (isWanted(location, mode, ref)) {
        Guard guard = walk.state.guard.and(view.when());
        boolean exact = !ref.base().has(Attribute.CRAY_POINTEE);
        walk.summary.add(
            new Access(
                location,
                mode,
                new Access.Origin(ref, stmt(), manner),
                walk.scope,
                guard,
                walk.state.locks,
                Seq.of(),
                walk.nextOrder(),
                exact));
      }
    }
  }

  /** A caller cannot see local storage, but it matters where a local pointer leads. */
  private boolean isWanted(Location location, Access.Mode mode, Expr.Ref ref) {
    if (walk.purpose != Walk.Purpose.CALLEE || !location.root().isLocalTo(walk.procedure())) {
      return true;
    }
    return mode.rebinds()
        || (mode.writes()
            && (ref.type() instanceof Type.Derived
                || location.steps().contains(Step.Deref.TARGET)));
  }

  private void assign(Expr.Ref target, Expr value) {
    read(value);
    readSubscripts(target);
    if (Evaluator.isFollowed(target.type()) && target.rank() == 0) {
      set(target, evaluator.followedValue(value));
    } else if (Evaluator.holdsFollowed(target.type()) || (walk.recording && !isUnseen(target))) {
      Seq<View> views = evaluator.data(target);
      overwrite(target, views, Manner.PLAIN);
      if (value instanceof Expr.Ref source
          && target.rank() == 0
          && views.size() == 1
          && walk.recording) {
        copyPointers(target.type(), Seq.of(), evaluator.data(source), views.get(0).location());
      }
    }
  }

  /** Assigning an object makes its pointers lead where those of the source do. */
  private void copyPointers(Type type, Seq<Step> path, Seq<View> sources, Location copy) {
    if (!(type instanceof Type.Derived derived)
        || path.size() > 2
        || sources.size() != 1
        || copy.hasSubscripts()
        || derived.definition().components().size() > MOST_COPIED_COMPONENTS) {
      return;
    }
    for (Variable component : derived.definition().components()) {
      Step field = new Step.Field(component);
      Seq<Step> longer = path.then(field);
      if (Evaluator.isPointer(component)) {
        longer = longer.then(Step.Deref.TARGET);
        walk.memory.point(
            walk.state,
            copy.then(field),
            walk.memory.follow(walk.state, sources.get(0), longer),
            walk.scope);
      } else if (component.rank() == 0 && !component.has(Attribute.ALLOCATABLE)) {
        copyPointers(component.type(), longer, sources, copy.then(field));
      }
    }
  }

  private void write(Expr.Ref ref, Seq<View> views, Manner manner) {
    readPointer(ref);
    note(ref, views, Access.Mode.WRITE, manner);
  }

  private void associate(Stmt.PointerAssign assign) {
    readShape(assign.bounds());
    visit(assign.target(), Mode.ADDRESS);
    readSubscripts(assign.pointer());
    Seq<View> targets = Seq.of();
    if (assign.target() instanceof Expr.Ref target) {
      targets = withBounds(evaluator.target(target), assign.bounds());
    } else if (assign.target() instanceof Expr.Call function
        && !function.callee().name().equals("null")) {
      CallSite site = walk.results.get(function);
      targets = site == null ? null : site.resultTargets();
    } else if (assign.target() instanceof Expr.ProcedureName) {
      targets = null;
    }
    rebind(assign.pointer(), targets);
  }

  private Seq<View> withBounds(Seq<View> targets, Seq<Dimension> bounds) {
    if (bounds.isEmpty()) {
      return targets;
    }
    Seq<Term> lower =
        Seq.map(bounds, bound -> bound.lower() == null ? Term.ONE : evaluator.value(bound.lower()));
    boolean remapped = bounds.get(0).upper() != null;
    return Seq.map(
        targets,
        view ->
            new View(
                view.location(),
                lower,
                remapped ? View.Form.RESHAPED : View.Form.SAME_SHAPE,
                view.when()));
  }

  /** Whether the targets are the holder's own storage, or were allocated here through a local. */
  private boolean isOwn(Seq<View> targets, Root holder) {
    for (View target : targets) {
      Location location = target.location();
      if (!(location.root().equals(holder) && !Evaluator.isPointer(holder.variable()))
          && !(location.root().isLocalTo(walk.procedure())
              && walk.memory.owns(walk.state, location))) {
        return false;
      }
    }
    return true;
  }

  /** An access that is redirected to a pointer's target still reads the pointer. */
  private void readPointer(Expr.Ref ref) {
    if (walk.recording && Evaluator.isPointer(ref.base()) && !walk.aborting) {
      note(ref, evaluator.named(ref.base()), Access.Mode.INQUIRE, Manner.PLAIN);
    }
  }

  private boolean isUnseen(Expr.Ref ref) {
    Variable base = ref.base();
    return walk.purpose == Walk.Purpose.CALLEE
        && !(base.home() instanceof Home.Dummy)
        && base.owner() == walk.procedure()
        && !base.isStatic()
        && !(ref.type() instanceof Type.Derived)
        && !passesPointer(ref);
  }

  private static boolean passesPointer(Expr.Ref ref) {
    for (int at = 0; at < ref.parts().size(); at++) {
      if (ref.parts().get(at) instanceof Part.Component component
          && Evaluator.isPointer(component.variable())) {
        return true;
      }
    }
    return Evaluator.isPointer(ref.base());
  }
}
