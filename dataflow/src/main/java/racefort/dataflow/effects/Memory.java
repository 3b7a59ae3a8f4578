package racefort.dataflow.effects;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;
import racefort.dataflow.symbolic.Atom;
import racefort.dataflow.symbolic.Location;
import racefort.dataflow.symbolic.Root;
import racefort.dataflow.symbolic.Scope;
import racefort.dataflow.symbolic.Step;
import racefort.dataflow.symbolic.Term;
import racefort.dataflow.symbolic.Terms;
import racefort.dataflow.symbolic.View;
import racefort.ir.Overlay;
import racefort.ir.Procedure;
import racefort.ir.Seq;
import racefort.ir.Type;

/** Reads and writes the {@link State}s of one procedure: values of scalars, targets of pointers. */
final class Memory {
  private static final int MOST_TARGETS = 6;

  private final Procedure procedure;
  private final Map<Root, Integer> numbers = new HashMap<>();
  private final List<Root> roots = new ArrayList<>();
  private final BitSet statics = new BitSet();
  private final Map<Root, Set<Root>> holders = new LinkedHashMap<>();

  Memory(Procedure procedure) {
    this.procedure = procedure;
  }

  /** For each root, those whose pointers point into it at some time. */
  Map<Root, Set<Root>> holders() {
    return holders;
  }

  @Nullable Cell cells(State state, Root root) {
    Integer number = numbers.get(root);
    return number == null ? null : state.cells(number);
  }

  Term load(State state, Location location) {
    Seq<Step> slot = location.slot();
    Cell cell = Cell.covering(cells(state, location.root()), slot);
    Root original = location.root().original();
    if (cell == null && original != null) {
      return load(state, new Location(original, location.steps()));
    } else if (cell != null && cell.value() != null && slot.size() == cell.slot().size()) {
      return cell.value();
    }
    return new Atom.Load(Atom.Aspect.VALUE, location, 0, cell == null ? null : cell.version())
        .term();
  }

  void store(State state, Location location, Term value, Scope scope) {
    if (location.hasSubscripts() || location.root().variable().overlay() != null) {
      put(state, location.root(), Cell.unknown(changedSlot(location), scope, value.threadTraits()));
    } else {
      put(
          state,
          location.root(),
          new Cell(location.steps(), Terms.bounded(value, scope), null, null, scope, null));
    }
  }

  void forget(State state, Location location, Scope scope) {
    if (!isRunningIndex(cells(state, location.root()), location.root(), scope)) {
      put(state, location.root(), Cell.unknown(changedSlot(location), scope, 0));
    }
  }

  /** Nothing may change the index of a loop that is running, not even a callee that is given it. */
  private static boolean isRunningIndex(@Nullable Cell cell, Root root, Scope scope) {
    return cell != null
        && cell.value() != null
        && cell.value().soleAtom() instanceof Atom.Index index
        && cell.scope() == index.loop()
        && scope.isIn(index.loop())
        && index.range().name().equals(root.variable().name());
  }

  /** Forgets a value that the trips of {@code loop} change, but for what the first one sees. */
  void vary(State state, Location location, Scope loop) {
    Cell cell = Cell.covering(cells(state, location.root()), location.steps());
    if (cell == null
        && location.root().original() != null
        && location.steps().isEmpty()
        && location.variable().type().is(Type.Category.INTEGER)
        && location.variable().rank() == 0
        && !Evaluator.isPointer(location.variable())) {
      store(state, location, new Atom.Unknown(loop, load(state, location), 0).term(), loop);
    } else if (cell == null
        || cell.value() == null
        || cell.slot().size() != location.steps().size()) {
      forget(state, location, loop);
    } else if (cell.scope() != loop && !isRunningIndex(cell, location.root(), loop)) {
      Term first = cell.value();
      store(state, location, new Atom.Unknown(loop, first, first.threadTraits()).term(), loop);
    }
  }

  /** Forgets the values that pass a test on their root and on where they were stored. */
  void forgetValues(State state, BiPredicate<Root, Scope> test, Scope scope) {
    for (int number = 0; number < roots.size(); number++) {
      forgetValuesOf(number, state, test, scope);
    }
  }

  /** The same for static roots alone, so that a call costs nothing for each local. */
  void forgetStatics(State state, BiPredicate<Root, Scope> test, Scope scope) {
    for (int number = statics.nextSetBit(0); number >= 0; number = statics.nextSetBit(number + 1)) {
      forgetValuesOf(number, state, test, scope);
    }
  }

  private void forgetValuesOf(int number, State state, BiPredicate<Root, Scope> test, Scope scope) {
    Root root = roots.get(number);
    for (Cell cell = state.cells(number); cell != null; cell = cell.next()) {
      if ((cell.value() != null || cell.targets() != null)
          && test.test(root, cell.scope())
          && !isRunningIndex(cell, root, scope)) {
        put(state, root, Cell.unknown(cell.slot(), scope, 0));
      }
    }
  }

  void point(State state, Location pointer, Seq<View> targets, Scope scope) {
    for (View target : targets) {
      holders
          .computeIfAbsent(target.location().root(), root -> new LinkedHashSet<>())
          .add(pointer.root());
    }
    Term version = new Atom.Unknown(scope, null, 0).term();
    put(
        state,
        pointer.root(),
        new Cell(
            pointer.slot(), null, pointer.hasSubscripts() ? null : targets, version, scope, null));
  }

  /** Whether a pointer was last allocated or nullified, so that nobody else has its target. */
  boolean owns(State state, Location target) {
    Seq<Step> slot = target.slot();
    int last = slot.lastIndexOf(Step.Deref.TARGET);
    Cell cell = last < 0 ? null : Cell.covering(cells(state, target.root()), slot.subList(0, last));
    return cell != null && cell.targets() != null && cell.targets().isEmpty();
  }

  /** Where {@code steps} lead from the storage that a name stands for. */
  Seq<View> follow(State state, View start, Seq<Step> steps) {
    return follow(state, start, steps, 0);
  }

  private Seq<View> follow(State state, View start, Seq<Step> steps, int from) {
    View view = start;
    int at = from;
    if (at < steps.size() && steps.get(at) instanceof Step.Section section) {
      view = view.select(section);
      at++;
    }
    int pointer = at;
    while (pointer < steps.size() && steps.get(pointer) != Step.Deref.TARGET) {
      pointer++;
    }
    if (pointer > at) {
      view = view.at(view.location().then(steps.subList(at, pointer)));
    }
    if (pointer == steps.size()) {
      return Seq.of(view);
    }
    Seq<View> found = Seq.of();
    for (View target : targets(state, view.location())) {
      found = found.thenAll(follow(state, target.onlyIf(view.when()), steps, pointer + 1));
    }
    return found;
  }

  /** With no association in sight, a pointer's target is named by way of the pointer. */
  private Seq<View> targets(State state, Location pointer) {
    Seq<Step> slot = pointer.slot();
    Cell cell = Cell.covering(cells(state, pointer.root()), slot);
    Root original = pointer.root().original();
    if (cell == null && original != null) {
      return targets(state, new Location(original, pointer.steps()));
    } else if (cell != null
        && cell.targets() != null
        && !cell.targets().isEmpty()
        && slot.size() == cell.slot().size()) {
      return cell.targets();
    }
    return Seq.of(View.of(pointer.then(Step.Deref.TARGET)));
  }

  /** The state after two paths meet; {@code condition} holds just on the first, if one does. */
  @SuppressWarnings("ReferenceEquality") // Unchanged cells are shared.
  State merge(State one, State other, @Nullable Term condition, Scope scope) {
    if (!one.reachable || !other.reachable) {
      return one.reachable ? one : other;
    }
    State merged = one.copy();
    merged.guard = one.guard.or(other.guard);
    merged.locks = HeldLock.meet(one.locks, other.locks, condition);
    for (int number = 0; number < roots.size() && !one.sharesCellsWith(other); number++) {
      if (one.cells(number) != other.cells(number)) {
        merged.setCells(number, new Meeting(one, other, condition, scope, number).cells());
      }
    }
    return merged;
  }

  private void put(State state, Root root, Cell cell) {
    Integer number = numbers.get(root);
    if (number == null) {
      number = roots.size();
      numbers.put(root, number);
      roots.add(root);
      statics.set(number, root.isStatic());
    }
    state.setCells(number, cell.onto(state.cells(number)));
  }

  /** The members of an equivalence set change together. */
  private static Seq<Step> changedSlot(Location location) {
    Overlay overlay = location.root().variable().overlay();
    return overlay != null && !overlay.isCommon() ? Seq.of() : location.slot();
  }

  /** Merges the cells of one root. */
  private final class Meeting {
    private final State one;
    private final State other;
    private final @Nullable Term condition;
    private final Scope scope;
    private final int number;
    private final Root root;

    Meeting(State one, State other, @Nullable Term condition, Scope scope, int number) {
      this.one = one;
      this.other = other;
      this.condition = condition;
      this.scope = scope;
      this.number = number;
      this.root = roots.get(number);
    }

    @Nullable Cell cells() {
      List<Seq<Step>> slots = new ArrayList<>(2);
      addSlots(one.cells(number), slots);
      addSlots(other.cells(number), slots);
      Cell merged = null;
      for (Seq<Step> slot : slots) {
        merged = cell(slot).onto(merged);
      }
      return merged;
    }

    /** Shorter slots come first, since a cell overwrites the longer ones before it. */
    private void addSlots(@Nullable Cell list, List<Seq<Step>> slots) {
      for (Cell cell = list; cell != null; cell = cell.next()) {
        if (!slots.contains(cell.slot())) {
          int at = slots.size();
          while (at > 0 && slots.get(at - 1).size() > cell.slot().size()) {
            at--;
          }
          slots.add(at, cell.slot());
        }
      }
    }

    private Cell cell(Seq<Step> slot) {
      Cell first = Cell.covering(one.cells(number), slot);
      Cell second = Cell.covering(other.cells(number), slot);
      Cell either = Objects.requireNonNull(first != null ? first : second);
      boolean undefinedOnOnePath = (first == null || second == null) && startsUndefined();
      if (undefinedOnOnePath || (first != null && second != null && first.holdsSameAs(second))) {
        return either;
      }
      Location location = new Location(root, slot);
      if (hasValue(first) || hasValue(second)) {
        Term value = choose(load(one, location), load(other, location));
        return new Cell(slot, Terms.bounded(value, scope), null, null, scope, null);
      }
      Cell unknown = Cell.unknown(slot, scope, 0);
      Seq<View> targets =
          hasTargets(first) || hasTargets(second) ? targets(location, first, second) : null;
      return new Cell(slot, null, targets, unknown.version(), scope, null);
    }

    private Term choose(Term first, Term second) {
      if (condition != null || first.equals(second)) {
        return Terms.choice(condition == null ? Term.ONE : condition, first, second);
      }
      return new Atom.Unknown(scope, null, first.threadTraits() | second.threadTraits()).term();
    }

    private @Nullable Seq<View> targets(
        Location pointer, @Nullable Cell first, @Nullable Cell second) {
      if (isOwned(first) && isOwned(second)) {
        return Seq.of();
      }
      Seq<View> firstTargets = Memory.this.targets(one, pointer);
      Seq<View> secondTargets = Memory.this.targets(other, pointer);
      if (firstTargets.size() + secondTargets.size() > MOST_TARGETS) {
        return null;
      }
      Term onFirst = condition != null ? condition : new Atom.Unknown(scope, null, 0).term();
      List<View> targets = new ArrayList<>();
      for (View target : firstTargets) {
        targets.add(target.onlyIf(onFirst));
      }
      for (View target : secondTargets) {
        targets.add(target.onlyIf(Terms.not(onFirst)));
      }
      return namesOnlyItself(targets, pointer) ? null : Seq.copyOf(targets);
    }

    private boolean namesOnlyItself(List<View> targets, Location pointer) {
      Location own = pointer.then(Step.Deref.TARGET);
      for (View target : targets) {
        if (!target.location().equals(own)) {
          return false;
        }
      }
      return true;
    }

    private boolean startsUndefined() {
      return root.isLocalTo(procedure)
          && root.original() == null
          && root.positionIn(procedure) < 0
          && root.variable().type() instanceof Type.Intrinsic;
    }

    private boolean hasValue(@Nullable Cell cell) {
      return cell != null && cell.value() != null;
    }

    private boolean hasTargets(@Nullable Cell cell) {
      return cell != null && cell.targets() != null;
    }

    private boolean isOwned(@Nullable Cell cell) {
      return cell != null && cell.targets() != null && cell.targets().isEmpty();
    }
  }
}
