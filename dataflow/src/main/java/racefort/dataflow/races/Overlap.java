package racefort.dataflow.races;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import racefort.dataflow.effects.Access;
import racefort.dataflow.effects.Doubt;
import racefort.dataflow.integers.Answer;
import racefort.dataflow.symbolic.Atom;
import racefort.dataflow.symbolic.Extent;
import racefort.dataflow.symbolic.Scope;
import racefort.dataflow.symbolic.Term;
import racefort.dataflow.symbolic.Terms;
import racefort.ir.Seq;

/**
 * The dependence test. It first asks whether two accesses can touch one element at all, and then
 * whether they do so whatever the values that it does not know.
 */
final class Overlap {
  /** How a test came out. */
  sealed interface Outcome {}

  /** They never touch one element at once. */
  record Never() implements Outcome {}

  /** They may. */
  record Maybe(Doubt.Kind reason) implements Outcome {}

  /** They do; the witness is worked out on request. */
  record Surely(Supplier<Conflict.@Nullable Witness> witness) implements Outcome {}

  private static final int SMALL_CONDITION = 4;
  private static final int LARGEST_CONDITION = 40;
  private static final Outcome NEVER = new Never();

  private final Access first;
  private final Access second;
  private final Shapes shapes;
  private final Pairing pairing;
  private final List<Pairing.Condition> conditions;

  Overlap(
      Access first,
      Access second,
      Shapes shapes,
      Pairing pairing,
      List<Pairing.Condition> conditions) {
    this.first = first;
    this.second = second;
    this.shapes = shapes;
    this.pairing = pairing;
    this.conditions = conditions;
  }

  /** The cheap test: the subscripts differ by a constant, or each run keeps to its own slice. */
  static boolean plainlyApart(Shapes shapes, Pairing pairing) {
    int pinned = 0;
    for (Shapes.Axis axis : shapes.axes()) {
      Term one = axis.first().lower();
      Term other = axis.second().lower();
      if (!axis.binding()
          || one == null
          || other == null
          || axis.first().kind() != Extent.Kind.POINT
          || axis.second().kind() != Extent.Kind.POINT) {
        continue;
      } else if (one.isConstant() && other.isConstant() && !one.equals(other)) {
        return true;
      }
      Atom only = one.equals(other) ? onlyVarying(one, pairing) : null;
      if (only != null
          && pairing.threadsDiffer()
          && only.equals(pairing.threadNumber().soleAtom())) {
        return true;
      }
      int position = only == null ? -1 : pairing.dividing.indexOf(indexBehind(only, pairing));
      pinned |= position < 0 ? 0 : 1 << position;
    }
    return !pairing.dividing.isEmpty() && Integer.bitCount(pinned) == pairing.dividing.size();
  }

  /**
   * For a block's number, such as {@code (i - 1)/size} when i goes in steps of size, that index.
   */
  private static Atom indexBehind(Atom atom, Pairing pairing) {
    if (atom instanceof Atom.Apply quotient
        && quotient.op() == Atom.Op.DIVIDE
        && onlyVarying(quotient.operands().get(0), pairing) instanceof Atom.Index index
        && index.range().step().equals(quotient.operands().get(1))
        && !pairing.varies(index.range().step())) {
      // Truncation would put the values on both sides of zero into one block.
      Term least = quotient.operands().get(0).minus(index.term()).plus(index.range().first());
      Term beyondStep = least.minus(index.range().step());
      if ((least.isConstant() && least.constant() >= 0)
          || (beyondStep.isConstant() && beyondStep.constant() >= -1)) {
        return index;
      }
    }
    return atom;
  }

  private static @Nullable Atom onlyVarying(Term term, Pairing pairing) {
    Atom only = null;
    for (int at = 0; at < term.size(); at++) {
      if (pairing.varies(term.atom(at))) {
        if (only != null) {
          return null;
        }
        only = term.atom(at);
      }
    }
    return only;
  }

  /** With {@code alreadyInDoubt}, no effort goes into telling "never" from "maybe". */
  Outcome test(boolean alreadyInDoubt) {

    Answer possible = alreadyInDoubt ? Answer.YES : possible();
    if (possible != Answer.YES) {
      return possible == Answer.NO ? NEVER : new Maybe(Doubt.Kind.BUDGET);
    }
    Certainty certainty = new Certainty(pairing);
    if (!certainty.followsThreadTests(first.guard())
        || !certainty.followsThreadTests(second.guard())) {
      return new Maybe(Doubt.Kind.THREAD_TEST);
    }
    Outcome certain = shapes.exact() ? certain(certainty) : null;
    if (certain != null) {
      return certain;
    }
    return new Maybe(
        readsIndexArray(first) || readsIndexArray(second)
            ? Doubt.Kind.INDEX_ARRAY
            : shapes.exact() ? Doubt.Kind.SUBSCRIPT : Doubt.Kind.WIDENED);
  }

  private @Nullable Outcome certain(Certainty certainty) {
    Map<Atom, Long> samples = Samples.choose(pairing, shapes.axes());
    Encoding encoding = new Encoding(pairing, samples);
    List<Formula> goal = goal(encoding);
    List<Sum> element = new ArrayList<>();
    for (Shapes.Axis axis : shapes.axes()) {
      element.add(encoding.fresh());
      if (!certainty.requireCommon(axis, element.get(element.size() - 1), encoding)) {
        return null;
      }
    }

    List<Sum> firstIteration = iteration(encoding, 1);
    List<Sum> secondIteration = iteration(encoding, 2);
    Formula complete = encoding.complete(goal, guards(encoding));
    Answer answer = encoding.solve(complete);
    if (answer != Answer.YES) {
      return answer == Answer.NO ? null : new Maybe(Doubt.Kind.BUDGET);
    }
    return new Surely(
        () -> {
          long[] solution =
              samples.values().stream().allMatch(sample -> sample == 1)
                      && !pairing.dividing.isEmpty()
                  ? encoding.witness(complete, element.stream().map(Sum.of(1)::atMost).toList())
                  : null;
          return solution == null
              ? null
              : new Conflict.Witness(
                  describe(firstIteration, solution),
                  describe(secondIteration, solution),
                  subscripts(element, solution));
        });
  }

  /**
   * One runs where a shared condition holds and the other where it fails, or both on one thread.
   */
  static boolean guardsExclude(Access first, Access second, Pairing pairing) {
    Seq<Term> others = second.guard().conditions();
    for (Term condition : first.guard().conditions()) {
      if (!condition.has(Atom.THREAD)
          && others.contains(Terms.not(condition))
          && !pairing.varies(condition)) {
        return true;
      }
    }
    return pairing.threadsDiffer() && areOnOneThread(first, second, pairing.threadNumber());
  }

  /** Whether one condition gives a thread's number the same value for both. */
  static boolean areOnOneThread(Access first, Access second, Term number) {
    if (!first.guard().testsThread() || !second.guard().testsThread()) {
      return false;
    }
    for (Term condition : first.guard().conditions()) {
      if (condition.has(Atom.THREAD)
          && condition.soleAtom() instanceof Atom.Apply test
          && test.op() == Atom.Op.IS_ZERO
          && test.operands().get(0).isOffsetOf(number)
          && second.guard().conditions().contains(condition)) {
        return true;
      }
    }
    return false;
  }

  Answer possible() {
    Encoding encoding = new Encoding(pairing, Map.of());
    List<Formula> goal = goal(encoding);
    for (Shapes.Axis axis : shapes.axes()) {
      if (axis.binding()
          && axis.first().kind() != Extent.Kind.FULL
          && axis.second().kind() != Extent.Kind.FULL) {
        Sum index = encoding.fresh();
        goal.add(covers(axis.first(), index, encoding, 1));
        goal.add(covers(axis.second(), index, encoding, 2));
      }
    }
    return encoding.solve(encoding.complete(goal, guards(encoding)));
  }

  static Formula covers(Extent extent, Sum index, Encoding encoding, int run) {
    Term lower = extent.lower();
    if (extent.kind() == Extent.Kind.POINT && lower != null) {
      return index.equalTo(encoding.sum(lower, run));
    }
    return encoding.among(index, lower, extent.upper(), extent.stride(), run);
  }

  private List<Formula> goal(Encoding encoding) {
    List<Formula> goal = new ArrayList<>();
    for (Pairing.Condition condition : conditions) {
      goal.add(condition.encode(encoding));
    }
    Term most = pairing.region.hasThreads() ? pairing.region.scope().details().parameter() : null;
    if (most != null) {
      goal.add(Sum.of(2).atMost(encoding.sum(most, 1)));
    }
    return goal;
  }

  /** The conditions that bear on what has been encoded; the others are taken as feasible. */
  private List<Formula> guards(Encoding encoding) {
    Seq<Term> firstConditions = first.guard().conditions();
    Seq<Term> secondConditions = second.guard().conditions();
    List<Term> firstRelevant = relevant(firstConditions, secondConditions, encoding);
    List<Term> secondRelevant = relevant(secondConditions, firstConditions, encoding);
    List<Formula> guards = new ArrayList<>();
    for (int run = 1; run <= 2; run++) {
      for (Term condition : run == 1 ? firstRelevant : secondRelevant) {
        guards.add(encoding.truth(condition, run, true));
      }
      // A loop that only some threads or iterations enter is a guard too.
      for (Scope scope = (run == 1 ? first : second).scope();
          scope != null;
          scope = scope.parent()) {
        for (Atom.Index index : scope.indices()) {
          Term length = index.range().last().minus(index.range().first());
          if (index.term().has(Atom.THREAD)
              || (scope.isIn(pairing.region.scope())
                  && (length.isConstant()
                      ? length.constant() <= 0 || !index.range().step().is(1)
                      : length.has(Atom.INNER)
                          && length.weight() <= LARGEST_CONDITION
                          && bearsOn(length, encoding)))) {
            encoding.sum(index.term(), run);
          }
        }
      }
    }
    return guards;
  }

  private List<Term> relevant(Seq<Term> conditions, Seq<Term> others, Encoding encoding) {
    List<Term> relevant = new ArrayList<>();
    for (Term condition : conditions) {
      boolean mayContradict =
          condition.weight() <= SMALL_CONDITION
              && !others.contains(condition)
              && !pairing.varies(condition);
      if (mayContradict
          || ((condition.weight() <= LARGEST_CONDITION || condition.has(Atom.THREAD))
              && bearsOn(condition, encoding))) {
        relevant.add(condition);
      }
    }
    return relevant;
  }

  private static boolean bearsOn(Term condition, Encoding encoding) {
    for (int at = 0; at < condition.size(); at++) {
      Atom atom = condition.atom(at);
      if (atom instanceof Atom.Team || encoding.knows(atom)) {
        return true;
      } else if (atom instanceof Atom.Index index
          && (bearsOn(index.range().first(), encoding) && index.range().first().has(Atom.INNER))) {
        return true;
      } else if (atom instanceof Atom.Apply apply && apply.op() != Atom.Op.FUNCTION) {
        for (Term operand : apply.operands()) {
          if (bearsOn(operand, encoding)) {
            return true;
          }
        }
      }
    }
    return false;
  }

  private boolean readsIndexArray(Access access) {
    for (Term term : access.location().terms(null)) {
      if (term.mentions(
          atom ->
              atom instanceof Atom.Load load
                  && load.location().hasSubscripts()
                  && pairing.varies(atom))) {
        return true;
      }
    }
    return false;
  }

  private List<Sum> iteration(Encoding encoding, int run) {
    List<Sum> values = new ArrayList<>();
    for (Atom.Index index : pairing.dividing) {
      values.add(encoding.sum(index.term(), run));
    }
    return values;
  }

  private Map<String, Long> describe(List<Sum> iteration, long[] solution) {
    Map<String, Long> values = new LinkedHashMap<>();
    for (int at = 0; at < iteration.size(); at++) {
      values.put(pairing.dividing.get(at).range().name(), iteration.get(at).valueIn(solution));
    }
    return values;
  }

  private List<@Nullable Long> subscripts(List<Sum> element, long[] solution) {
    List<@Nullable Long> values = new ArrayList<>();
    for (int at = 0; at < element.size(); at++) {
      Shapes.Axis axis = shapes.axes().get(at);
      boolean whole =
          axis.first().kind() == Extent.Kind.FULL && axis.second().kind() == Extent.Kind.FULL;
      values.add(whole ? null : element.get(at).valueIn(solution));
    }
    return values;
  }
}
