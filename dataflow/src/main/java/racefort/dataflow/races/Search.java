package racefort.dataflow.races;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import racefort.dataflow.integers.Answer;
import racefort.dataflow.integers.IntegerSystem;
import racefort.ir.Seq;

/** Decides a {@link Formula} by splitting its alternatives, within a budget of integer queries. */
final class Search {
  private static final int MOST_QUERIES = 400;

  private int queries;
  private @Nullable IntegerSystem satisfied;

  Answer solve(IntegerSystem system, Formula formula) {
    return solve(system, formula, Seq.of());
  }

  /**
   * A solution with small values, after an answer of yes. It meets what it can of {@code
   * preferred}.
   */
  long @Nullable [] witness(List<Formula> preferred) {
    IntegerSystem system = satisfied;
    for (Formula wish : preferred) {
      IntegerSystem narrowed = system == null ? null : system.copy();
      if (narrowed != null) {
        add(wish, narrowed, new ArrayList<>());
        system = narrowed.solve() == Answer.YES ? narrowed : system;
      }
    }
    return system == null ? null : system.witness();
  }

  private Answer solve(IntegerSystem known, Formula formula, List<Formula.Any> later) {
    IntegerSystem system = known.copy();
    List<Formula.Any> choices = new ArrayList<>();
    add(formula, system, choices);
    choices.addAll(later);
    Answer answer = queries++ < MOST_QUERIES ? system.solve() : Answer.UNKNOWN;
    if (answer != Answer.YES || choices.isEmpty()) {
      satisfied = system;
      return answer;
    }
    List<Formula.Any> rest = choices.subList(1, choices.size());
    answer = Answer.NO;
    boolean first = true;
    for (Formula alternative : choices.get(0).parts()) {
      int before = queries;
      Answer outcome = solve(system, alternative, rest);
      if (outcome == Answer.YES || queries > MOST_QUERIES) {
        return outcome == Answer.YES ? outcome : Answer.UNKNOWN;
      }
      answer = outcome == Answer.UNKNOWN ? outcome : answer;
      // A later choice may fail whatever is chosen here; trying each alone spares the search.
      boolean failedLate = queries - before > 1;
      if (first && failedLate && rest.size() > 1 && anyFails(system, rest)) {
        return Answer.NO;
      }
      first &= !failedLate;
    }
    return answer;
  }

  private boolean anyFails(IntegerSystem system, List<Formula.Any> choices) {
    for (Formula.Any choice : choices) {
      if (solve(system, choice, Seq.of()) == Answer.NO) {
        return true;
      }
    }
    return false;
  }

  private static void add(Formula formula, IntegerSystem system, List<Formula.Any> choices) {
    if (formula instanceof Formula.Constraint constraint) {
      if (constraint.equality()) {
        system.addEquality(constraint.form());
      } else {
        system.addInequality(constraint.form());
      }
    } else if (formula instanceof Formula.All all) {
      for (Formula part : all.parts()) {
        add(part, system, choices);
      }
    } else if (formula instanceof Formula.Any any) {
      if (any.parts().size() == 1) {
        add(any.parts().get(0), system, choices);
      } else {
        choices.add(any);
      }
    }
  }
}
