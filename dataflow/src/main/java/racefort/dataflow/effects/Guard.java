package racefort.dataflow.effects;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import racefort.dataflow.symbolic.Atom;
import racefort.dataflow.symbolic.Term;
import racefort.dataflow.symbolic.Terms;
import racefort.ir.Seq;

/** The conditions that hold where a statement runs, innermost first. */
public final class Guard {
  public static final Guard ALWAYS = new Guard(Term.ONE, null);

  private static final int SHALLOW = 12;
  private static final int LARGEST_KEPT = 30;
  private static final int LARGEST_KEPT_DEEP = 4;

  private final Term condition;
  private final @Nullable Guard outer;
  private final int depth;
  private final int hash;
  private final boolean testsThread;
  private @Nullable Seq<Term> conditions;

  private Guard(Term condition, @Nullable Guard outer) {
    this.condition = condition;
    this.outer = outer;
    this.depth = outer == null ? 0 : outer.depth + 1;
    this.hash = condition.hashCode() + (outer == null ? 0 : 31 * outer.hash);
    this.testsThread = condition.has(Atom.THREAD) || (outer != null && outer.testsThread);
  }

  Guard and(Term more) {
    return more.is(1) || isNever() ? this : new Guard(more, this);
  }

  boolean isNever() {
    return condition.is(0);
  }

  /** Whether a caller can learn from its innermost condition; dropping one takes it as feasible. */
  boolean isWorthKeeping() {
    return condition.has(Atom.THREAD)
        || condition.is(0)
        || (condition.has(Atom.NAMED)
            && condition.weight() <= (depth <= SHALLOW ? LARGEST_KEPT : LARGEST_KEPT_DEEP));
  }

  Term condition() {
    return condition;
  }

  @Nullable Guard outer() {
    return outer;
  }

  public Seq<Term> conditions() {
    if (conditions == null) {
      Term[] all = new Term[depth];
      for (Guard guard = this; guard.outer != null; guard = guard.outer) {
        all[depth - guard.depth] = guard.condition;
      }
      conditions = Seq.of(all);
    }
    return conditions;
  }

  /** Whether it picks out some threads. */
  public boolean testsThread() {
    return testsThread;
  }

  /** Only the conditions that pick out threads. */
  Guard threadTests() {
    if (outer == null) {
      return this;
    }
    return condition.has(Atom.THREAD) ? outer.threadTests().and(condition) : outer.threadTests();
  }

  /**
   * What holds after two paths meet. What they do not share is kept only if it picks out threads.
   */
  Guard or(Guard other) {
    Guard mine = this;
    Guard theirs = other;
    Term onlyMine = Term.ONE;
    Term onlyTheirs = Term.ONE;
    while (mine != theirs) {
      if (mine.depth >= theirs.depth) {
        onlyMine = andThreadTest(onlyMine, mine.condition);
        mine = Objects.requireNonNull(mine.outer);
      } else {
        onlyTheirs = andThreadTest(onlyTheirs, theirs.condition);
        theirs = Objects.requireNonNull(theirs.outer);
      }
    }
    if (onlyMine.is(1) || onlyTheirs.is(1) || onlyMine.equals(Terms.not(onlyTheirs))) {
      return mine;
    }
    return onlyMine.weight() + onlyTheirs.weight() > 100
        ? mine
        : mine.and(Terms.or(onlyMine, onlyTheirs));
  }

  private static Term andThreadTest(Term tests, Term condition) {
    return condition.has(Atom.THREAD) ? Terms.and(tests, condition) : tests;
  }

  boolean sameAs(Guard other) {
    Guard mine = this;
    Guard theirs = other;
    while (mine != theirs) {
      if (mine == null
          || theirs == null
          || mine.hash != theirs.hash
          || !mine.condition.equals(theirs.condition)) {
        return false;
      }
      mine = mine.outer;
      theirs = theirs.outer;
    }
    return true;
  }
}
