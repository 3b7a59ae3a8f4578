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
          && only.equals(pairing.region.threadNumber().soleAtom())) {
        return true;
      }
      int position = only instanceof Atom.Index ? pairing.dividing.indexOf(only) : -1;
      pinned |= position < 0 ? 0 : 1 << position;
    }
    return !pairing.dividing.isEmpty() && Integer.bitCount(pinned) == pairing.dividing.size();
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

  Outcome test() {
    Answer possible = possible();
    if (possible != Answer.YES) {
      return possible == Answer.NO ? NEVER : new Maybe(Doubt.Kind.BUDGET);
    }
    Certainty certainty = new Certainty(pairing);
    if (!certainty.followsThreadTests(first.guard())
        || !certainty.followsThreadTests(second.guard())) {
      return new Maybe(Doubt.Kind.THREAD_TEST);
    }
    Map<Atom, Long> samples = Samples.choose(pairing, shapes.axes());
    Encoding encoding = new Encoding(pairing, samples);
    List<Formula> goal = goal(encoding);
    List<Sum> element = new ArrayList<>();
    boolean exact = shapes.exact();
    for (Shapes.Axis axis : shapes.axes()) {
      Sum index = encoding.fresh();
      exact = exact && certainty.requireCommon(axis, index, encoding);
      element.add(index);
    }
    List<Sum> firstIteration = iteration(encoding, 1);
    List<Sum> secondIteration = iteration(encoding, 2);
    Search search = new Search();
    if (!exact || encoding.solve(goal, guards(encoding), search) != Answer.YES) {
      return new Maybe(
          readsIndexArray(first) || readsIndexArray(second)
              ? Doubt.Kind.INDEX_ARRAY
              : Doubt.Kind.SUBSCRIPT);
    }
    return new Surely(
        () -> {
          long[] solution =
              samples.isEmpty() && !pairing.dividing.isEmpty() ? search.witness() : null;
          return solution == null
              ? null
              : new Conflict.Witness(
                  describe(firstIteration, solution),
                  describe(secondIteration, solution),
                  subscripts(element, solution));
        });
  }

  Answer possible() {
    for (Term condition : first.guard().conditions()) {
      if (!pairing.varies(condition)
          && second.guard().conditions().contains(Terms.not(condition))) {
        return Answer.NO;
      }
    }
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
    return encoding.solve(goal, guards(encoding), new Search());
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

  private List<Formula> guards(Encoding encoding) {
    List<Formula> guards = new ArrayList<>();
    for (int run = 1; run <= 2; run++) {
      Access access = run == 1 ? first : second;
      for (Term condition : access.guard().conditions()) {
        if (condition.weight() <= 4 ? !isFree(condition) : bearsOnRuns(condition)) {
          guards.add(encoding.truth(condition, run, true));
        }
      }
      // A loop that only some threads or iterations enter is a guard too.
      for (Scope scope = access.scope(); scope != null; scope = scope.parent()) {
        for (Atom.Index index : scope.indices()) {
          if (index.term().has(Atom.THREAD)) {
            encoding.sum(index.term(), run);
          }
        }
      }
    }
    return guards;
  }

  /** Whether a condition only tests data that each run has to itself. */
  private boolean isFree(Term condition) {
    return pairing.varies(condition) && !bearsOnRuns(condition);
  }

  private static boolean bearsOnRuns(Term condition) {
    for (int at = 0; at < condition.size(); at++) {
      Atom atom = condition.atom(at);
      if (atom instanceof Atom.Index || atom instanceof Atom.Team) {
        return true;
      } else if (atom instanceof Atom.Apply apply && apply.op() != Atom.Op.FUNCTION) {
        for (Term operand : apply.operands()) {
          if (bearsOnRuns(operand)) {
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
