package racefort.dataflow.effects;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import racefort.dataflow.symbolic.Atom;
import racefort.dataflow.symbolic.Atom.Aspect;
import racefort.dataflow.symbolic.Extent;
import racefort.dataflow.symbolic.Location;
import racefort.dataflow.symbolic.Root;
import racefort.dataflow.symbolic.Scope;
import racefort.dataflow.symbolic.Step;
import racefort.dataflow.symbolic.Term;
import racefort.dataflow.symbolic.Terms;
import racefort.dataflow.symbolic.View;
import racefort.ir.Attribute;
import racefort.ir.Expr;
import racefort.ir.Procedure;
import racefort.ir.Seq;
import racefort.ir.Type;
import racefort.ir.Variable;

/** One call of a summarized procedure. It restates the callee's facts in the caller's terms. */
final class CallSite {
  /**
   * What one dummy is given.
   *
   * @param actual null if it is absent
   * @param views the storage, if the actual is a variable
   * @param value its value, if it is not
   * @param shape the bounds of the array, if the actual is an element of one
   */
  record Binding(@Nullable Expr actual, Seq<View> views, @Nullable Term value, Seq<Extent> shape) {}

  private final Summary callee;
  private final Procedure procedure;
  private final Scope scope;
  private final Seq<Binding> bindings;
  private final Memory memory;
  private final State before;
  private final int order;
  private final Map<Atom, Term> atoms = new HashMap<>();
  private final Map<Scope, Scope> scopes = new HashMap<>();
  private final Map<Guard, Guard> guards = new HashMap<>();

  // The quick compiler makes each capturing lambda by a call into the JVM, so they are made once.
  private final Function<Atom, Term> liftsAtom = this::atom;
  private final UnaryOperator<Term> liftsTerm = this::term;
  private final UnaryOperator<Extent> liftsExtent = this::extent;
  private int @Nullable [] givenHashes;

  CallSite(
      Summary callee, Scope scope, Seq<Binding> bindings, Memory memory, State before, int order) {
    this.callee = callee;
    this.procedure = callee.body().procedure();
    this.scope = scope;
    this.bindings = bindings;
    this.memory = memory;
    this.before = before;
    this.order = order;
  }

  Summary callee() {
    return callee;
  }

  Scope scope() {
    return scope;
  }

  Seq<Binding> bindings() {
    return bindings;
  }

  /** False only if no argument is, or is part of, a root. */
  boolean mayBeGiven(Root root) {
    if (givenHashes == null) {
      givenHashes = new int[bindings.size()];
      int count = 0;
      for (Binding binding : bindings) {
        for (View view : binding.views()) {
          givenHashes =
              count < givenHashes.length ? givenHashes : Arrays.copyOf(givenHashes, 2 * count);
          givenHashes[count++] = view.location().root().hashCode();
        }
      }
      Arrays.sort(givenHashes);
    }
    return Arrays.binarySearch(givenHashes, root.hashCode()) >= 0;
  }

  /** Adds a callee's access as the caller sees it, unless this call cannot make it. */
  void lift(Access access, List<Access> lifted) {
    Guard guard = guard(access.guard());
    if (guard.isNever()) {
      return;
    }
    int position = access.location().root().positionIn(procedure);
    Seq<Expr.Ref> actuals = access.actuals();
    if (position >= 0 && bindings.get(position).actual() instanceof Expr.Ref actual) {
      actuals = actuals.then(actual);
    }
    Seq<HeldLock> locks = before.locks;
    if (!access.locks().isEmpty()) {
      locks = locks.thenAll(locks(access.locks()));
    }
    for (View view : locate(access.location())) {
      lifted.add(
          new Access(
              view.location(),
              access.mode(),
              access.origin(),
              scope(access.scope()),
              guard.and(view.when()),
              locks,
              actuals,
              order,
              access.exact()));
    }
  }

  /** The caller's storage that the call may change, other than what is static. */
  List<Location> changes(Procedure caller) {
    List<Location> changed = new ArrayList<>();
    for (int position = 0; position < bindings.size(); position++) {
      for (View given : bindings.get(position).views()) {
        for (Seq<Step> slot : callee.changedThrough(position)) {
          for (View view : memory.follow(before, given, stepsOf(position, slot))) {
            changed.add(view.location());
          }
        }
      }
    }
    if (procedure.host() != null) {
      for (Root root : callee.writtenOuter()) {
        if (!root.isStatic() && root.variable().owner() == caller) {
          changed.add(Location.of(root));
        }
      }
    }
    return changed;
  }

  /** Stores the values and associations that the callee leaves in its arguments. */
  void copyOutputs(State after, Scope at) {
    for (int position = 0; position < bindings.size(); position++) {
      if (bindings.get(position).views().size() == 1
          && !callee.changedThrough(position).isEmpty()) {
        Root dummy = Root.of(procedure.dummies().get(position));
        copyOutputs(dummy, callee.leftIn(dummy), after, at);
      }
    }
  }

  private void copyOutputs(Root dummy, @Nullable Cell cell, State after, Scope at) {
    if (cell == null) {
      return;
    }
    copyOutputs(dummy, cell.next(), after, at);
    Seq<View> places =
        cell.value() == null && cell.targets() == null
            ? Seq.of()
            : locate(new Location(dummy, cell.slot()));
    Seq<View> targets = targets(cell);
    if (places.size() == 1 && cell.value() != null) {
      memory.store(after, places.get(0).location(), term(cell.value()), at);
    } else if (places.size() == 1 && targets != null) {
      memory.point(after, places.get(0).location(), targets, at);
    }
  }

  Term result() {
    Cell cell = resultCell();
    return cell == null || cell.value() == null
        ? unknown()
        : Terms.bounded(term(cell.value()), scope);
  }

  /** Where a pointer result points, or null if that is not known. */
  @Nullable Seq<View> resultTargets() {
    return targets(resultCell());
  }

  List<Location> locate(List<Location> locations) {
    List<Location> found = new ArrayList<>();
    for (Location location : locations) {
      locate(location).forEach(view -> found.add(view.location()));
    }
    return found;
  }

  Seq<HeldLock> locks(Seq<HeldLock> locks) {
    Seq<HeldLock> lifted = Seq.of();
    for (HeldLock held : locks) {
      Term granted = held.granted() == null ? null : term(held.granted());
      if (granted != null && granted.is(0)) {
        continue;
      }
      boolean certain = held.certain() || (granted != null && granted.is(1));
      Root root = held.lock().root();
      if (root.isLocalTo(procedure) && !held.lock().steps().contains(Step.Deref.TARGET)) {
        lifted =
            lifted.then(
                new HeldLock(Location.of(Root.instance(root.variable(), scope, null)), certain));
      }
      for (View view : locate(held.lock())) {
        lifted = lifted.then(new HeldLock(view.location(), certain, certain ? null : granted));
      }
    }
    return lifted;
  }

  private @Nullable Cell resultCell() {
    Variable result = procedure.result();
    return result == null ? null : Cell.covering(callee.leftIn(Root.of(result)), Seq.of());
  }

  private @Nullable Seq<View> targets(@Nullable Cell cell) {
    if (cell == null || cell.targets() == null) {
      return null;
    }
    List<View> lifted = new ArrayList<>();
    for (View target : cell.targets()) {
      if (target.location().root().isLocalTo(procedure)) {
        return callee.owns(target.location()) && cell.targets().size() == 1 ? Seq.of() : null;
      }
      Term when = term(target.when());
      Seq<Term> lowerBounds = terms(target.lowerBounds());
      for (View view : when.is(0) ? Seq.<View>of() : locate(target.location())) {
        lifted.add(new View(view.location(), lowerBounds, target.form(), view.when()).onlyIf(when));
      }
    }
    return Seq.copyOf(lifted);
  }

  private Seq<View> locate(Location location) {
    Root root = location.root();
    int position = root.positionIn(procedure);
    if (position < 0 && root.isLocalTo(procedure)) {
      return Seq.of();
    }
    Seq<Step> steps = location.map(liftsExtent).steps();
    if (position < 0) {
      return memory.follow(before, View.of(Location.of(root)), steps);
    }
    Seq<View> found = Seq.of();
    if (lacksComponent(position, location.slot())) {
      return found;
    }
    for (View given : bindings.get(position).views()) {
      found =
          found.thenAll(
              memory.follow(
                  before,
                  location.hasSubscripts() ? asDummy(given, position) : given,
                  stepsOf(position, steps)));
    }
    return found;
  }

  /** A polymorphic dummy may be used as a type that this actual is not. */
  private boolean lacksComponent(int position, Seq<Step> slot) {
    Expr actual = bindings.get(position).actual();
    return !slot.isEmpty()
        && slot.get(0) instanceof Step.Field field
        && actual != null
        && actual.type() instanceof Type.Derived given
        && !given.polymorphic()
        && !(procedure.dummies().get(position).type() instanceof Type.Derived declared
            && !declared.polymorphic())
        && given.definition().components().stream()
            .noneMatch(component -> component.name().equals(field.variable().name()));
  }

  /** A pointer dummy that is given a plain target is already past its pointer. */
  private Seq<Step> stepsOf(int position, Seq<Step> steps) {
    boolean givenPointer =
        bindings.get(position).actual() instanceof Expr.Ref actual
            && actual.last().has(Attribute.POINTER);
    return !givenPointer && !steps.isEmpty() && steps.get(0) instanceof Step.Deref
        ? steps.subList(1, steps.size())
        : steps;
  }

  private View asDummy(View given, int position) {
    Variable dummy = procedure.dummies().get(position);
    Seq<Extent> shape = callee.shapeOf(dummy);
    if (shape.isEmpty()) {
      return given.withLowerBounds(Seq.of(Term.ONE));
    }
    List<Term> lowerBounds = new ArrayList<>();
    for (Extent extent : shape) {
      if (extent.lower() == null) {
        return given;
      }
      lowerBounds.add(term(extent.lower()));
    }
    Expr actual = bindings.get(position).actual();
    boolean sequence = shape.get(0).upper() != null || dummy.has(Attribute.ASSUMED_SIZE);
    return (sequence && actual != null
            ? given.asSequence(dummy.rank(), actual.rank(), bindings.get(position).shape())
            : given)
        .withLowerBounds(Seq.copyOf(lowerBounds));
  }

  private Guard guard(Guard guard) {
    Guard outer = guard.outer();
    if (outer == null) {
      return before.guard;
    }
    Guard lifted = guards.get(guard);
    if (lifted == null) {
      lifted = guard(outer);
      if (guard.isWorthKeeping()) {
        lifted = lifted.and(Terms.bounded(term(guard.condition()), scope));
      }
      guards.put(guard, lifted);
    }
    return lifted;
  }

  private Scope scope(Scope inner) {
    Scope parent = inner.parent();
    if (parent == null) {
      return scope;
    }
    Scope lifted = scopes.get(inner);
    if (lifted == null) {
      Expr.Call call = inner.call();
      lifted =
          call != null
              ? scope(parent).enterCall(inner.stmt(), call, inner.procedure())
              : scope(parent).enter(inner.stmt(), ranges(inner), details(inner.details()));
      scopes.put(inner, lifted);
    }
    return lifted;
  }

  private Seq<Atom.Range> ranges(Scope loop) {
    Seq<Atom.Range> ranges = Seq.of();
    for (Atom.Index index : loop.indices()) {
      Atom.Range range = index.range();
      ranges =
          ranges.then(
              new Atom.Range(
                  range.name(), term(range.first()), term(range.last()), term(range.step())));
    }
    return ranges;
  }

  private Scope.Details details(Scope.Details details) {
    if (details.parameter() == null && details.dependences().isEmpty()) {
      return details;
    }
    List<Scope.Dependence> dependences = new ArrayList<>();
    for (Scope.Dependence dependence : details.dependences()) {
      Seq<View> items = dependence.item() == null ? Seq.of() : locate(dependence.item());
      // A callee's own variable still orders the tasks of one call.
      Location own =
          dependence.item() == null || dependence.item().hasSubscripts() ? null : dependence.item();
      dependences.add(
          new Scope.Dependence(
              dependence.type(), items.size() == 1 ? items.get(0).location() : own));
    }
    return new Scope.Details(
        details.parameter() == null ? null : term(details.parameter()), dependences);
  }

  private Seq<Term> terms(Seq<Term> terms) {
    return Seq.map(terms, liftsTerm);
  }

  private Extent extent(Extent extent) {
    return extent.map(liftsTerm);
  }

  private Term term(Term term) {
    return term.map(liftsAtom);
  }

  private Term atom(Atom atom) {
    Term lifted = atoms.get(atom);
    if (lifted == null) {
      lifted = Terms.bounded(liftAtom(atom), scope);
      atoms.put(atom, lifted);
    }
    return lifted;
  }

  private Term liftAtom(Atom atom) {
    if (atom instanceof Atom.Load load) {
      return load(load);
    } else if (atom instanceof Atom.Index index) {
      return scope(index.loop()).indices().get(index.loop().indices().indexOf(index)).term();
    } else if (atom instanceof Atom.Apply apply) {
      return Terms.reapply(apply, terms(apply.operands()));
    } else if (atom instanceof Atom.Team team) {
      return Atom.Team.ask(
          team.query(), team.construct() == null ? scope : scope(team.construct()));
    }
    Atom.Unknown unknown = (Atom.Unknown) atom;
    return unknown
        .movedTo(scope(unknown.scope()), unknown.initial() == null ? null : term(unknown.initial()))
        .term();
  }

  private Term load(Atom.Load load) {
    if (load.location().root().variable().has(Attribute.PARAMETER)
        && !load.location().hasSubscripts()) {
      return load.term();
    }
    int position = load.location().root().positionIn(procedure);
    Binding binding = position < 0 ? null : bindings.get(position);
    if (binding != null && load.aspect() == Aspect.PRESENT) {
      return presence(binding.actual());
    } else if (binding != null
        && binding.value() != null
        && load.version() == null
        && binding.views().isEmpty()) {
      boolean whole = load.aspect() == Aspect.VALUE && load.location().steps().isEmpty();
      return whole ? binding.value() : partOf(binding.value(), load);
    }
    Seq<View> views =
        load.location().root().variable().has(Attribute.PARAMETER)
            ? Seq.of(View.of(load.location().map(liftsExtent)))
            : locate(load.location());
    if (views.size() != 1) {
      return new Atom.Unknown(scope, null, load.term().threadTraits()).term();
    } else if (load.aspect() != Aspect.VALUE) {
      return IntrinsicValues.inquire(load.aspect(), views.get(0), load.dimension(), 0);
    }
    Location location = views.get(0).location();
    return load.version() == null
        ? memory.load(before, location)
        : new Atom.Load(Aspect.VALUE, location, 0, term(load.version())).term();
  }

  /** An element, component or size of a value that has no storage. */
  private Term partOf(Term value, Atom.Load load) {
    Seq<Term> operands = terms(load.operands()).then(value);
    return Terms.function(
        load.aspect() + load.location().designator() + load.dimension(), operands);
  }

  private Term presence(@Nullable Expr actual) {
    if (actual instanceof Expr.Ref ref
        && ref.parts().isEmpty()
        && ref.base().has(Attribute.OPTIONAL)) {
      return new Atom.Load(Aspect.PRESENT, Location.of(Root.of(ref.base())), 0, null).term();
    } else if (actual instanceof Expr.Ref ref && ref.last().hasDescriptor()) {
      return Terms.evaluation(ref.span(), Seq.of(), 0);
    }
    return Term.of(actual != null);
  }

  private Term unknown() {
    return new Atom.Unknown(scope, null, 0).term();
  }
}
