package racefort.dataflow.effects;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import racefort.dataflow.Facts;
import racefort.dataflow.calls.Calls;
import racefort.dataflow.symbolic.Root;
import racefort.dataflow.symbolic.Term;
import racefort.ir.Procedure;
import racefort.ir.Variable;

/**
 * The summaries of a program's procedures, each made when it is first needed. One thread uses it at
 * a time.
 */
public final class Effects {

  private final Facts facts;
  private final Map<Procedure, Summary> summaries = new HashMap<>();
  private final List<Summary> numberedSummaries = new ArrayList<>();
  private final Map<Root, Integer> rootNumbers = new HashMap<>();
  private final List<Root> numberedRoots = new ArrayList<>();
  private final Map<Variable, Term> constants = new HashMap<>();
  private final List<Summary> inCycles = new ArrayList<>();
  private final Gatherer gatherer = new Gatherer(this);
  private final Map<Procedure, Term> procedureValues = new HashMap<>();
  private int recursiveCalls;
  private int depth;

  public Effects(Facts facts) {
    this.facts = facts;
  }

  public Facts facts() {
    return facts;
  }

  /** The accesses inside a procedure's constructs or, if {@code whole}, all that it makes. */
  public Summary own(Procedure procedure, boolean whole) {
    Summary summary = new Summary(this, procedure, -1);
    summary.walk(whole ? Walk.Purpose.WHOLE : Walk.Purpose.CONSTRUCTS);
    if (!inCycles.isEmpty()) {
      inCycles.add(summary);
      boolean news = true;
      while (news) {
        news = false;
        for (Summary each : inCycles) {
          news |= each.catchUp();
        }
      }
      inCycles.clear();
    }
    return summary;
  }

  /** What a call of a procedure does, as far as its caller can tell. */
  public Summary callee(Procedure procedure) {
    Summary summary = summaries.get(procedure);
    if (summary != null) {
      recursiveCalls += summary.exit() == null ? 1 : 0;
      return summary;
    }
    summary = new Summary(this, procedure, numberedSummaries.size());
    summaries.put(procedure, summary);
    summary.reach().callees.set(summary.number());
    numberedSummaries.add(summary);
    int recursiveBefore = recursiveCalls;
    depth++;
    summary.walk(Walk.Purpose.CALLEE);
    depth--;
    if (recursiveCalls > recursiveBefore || !inCycles.isEmpty()) {
      inCycles.add(summary);
    }
    return summary;
  }

  /** Whether a call from the procedure being walked is too deep to be followed. */
  boolean isTooDeep(Procedure callee) {
    return depth >= Calls.DEEPEST && !isSummarized(callee);
  }

  public boolean isSummarized(Procedure procedure) {
    return summaries.containsKey(procedure);
  }

  /** The callees that have been needed so far. */
  public Set<Procedure> summarized() {
    return Set.copyOf(summaries.keySet());
  }

  /** The callees so far that make tasks in their caller's team. */
  public List<Procedure> spawning() {
    List<Procedure> found = new ArrayList<>();
    for (Summary summary : numberedSummaries) {
      if (summary.spawns()) {
        found.add(summary.body().procedure());
      }
    }
    return found;
  }

  /** A number that stands for a procedure where it is passed or pointed at. */
  Term valueOf(Procedure procedure) {
    return procedureValues.computeIfAbsent(procedure, key -> Term.of(procedureValues.size() + 1L));
  }

  Gatherer gatherer() {
    return gatherer;
  }

  Map<Variable, Term> constants() {
    return constants;
  }

  int numberOf(Root root) {
    Integer number = rootNumbers.get(root);
    if (number == null) {
      number = numberedRoots.size();
      rootNumbers.put(root, number);
      numberedRoots.add(root);
    }
    return number;
  }

  List<Root> roots(BitSet numbers) {
    return select(numberedRoots, numbers);
  }

  List<Summary> summaries(BitSet numbers) {
    return select(numberedSummaries, numbers);
  }

  private static <T> List<T> select(List<T> all, BitSet numbers) {
    List<T> selected = new ArrayList<>();
    for (int number = numbers.nextSetBit(0); number >= 0; number = numbers.nextSetBit(number + 1)) {
      selected.add(all.get(number));
    }
    return selected;
  }
}
