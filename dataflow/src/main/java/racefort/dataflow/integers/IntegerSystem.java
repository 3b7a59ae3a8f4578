package racefort.dataflow.integers;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Linear constraints on unbounded integers, with an exact test of whether they can all hold. Each
 * query has its own step budget, so an answer depends on nothing but the system. Not thread-safe.
 */
public final class IntegerSystem {
  private final List<Linear> equalities;
  private final List<Linear> inequalities;
  private int variables;

  public IntegerSystem() {
    this(List.of(), List.of(), 0);
  }

  private IntegerSystem(List<Linear> equalities, List<Linear> inequalities, int variables) {
    this.equalities = new ArrayList<>(equalities);
    this.inequalities = new ArrayList<>(inequalities);
    this.variables = variables;
  }

  /** Variables are numbered from 0. */
  public int newVariable() {
    return variables++;
  }

  /** Requires {@code form = 0}. */
  public void addEquality(Linear form) {
    equalities.add(form);
  }

  /** Requires {@code form >= 0}. */
  public void addInequality(Linear form) {
    inequalities.add(form);
  }

  public IntegerSystem copy() {
    return new IntegerSystem(equalities, inequalities, variables);
  }

  public Answer solve() {
    return search(null);
  }

  /**
   * A value for each variable, or null if no solution is found. Values are non-negative where they
   * can be and then as near zero as they can be, earlier variables having first choice. It costs
   * several queries a variable.
   */
  public long @Nullable [] witness() {
    long[] best = new long[variables];
    if (search(best) != Answer.YES) {
      return null;
    }
    IntegerSystem narrowed = copy();
    for (int variable = 0; variable < variables; variable++) {
      narrowed.narrow(Linear.of(0, 1, variable), best[variable] >= 0, best);
    }
    for (int variable = 0; variable < variables; variable++) {
      narrowed.minimize(variable, best);
    }
    return best;
  }

  /** Moves one value of {@code best} towards zero by bisection, and fixes it there. */
  private void minimize(int variable, long[] best) {
    long sign = best[variable] < 0 ? -1 : 1;
    long least = 0;
    while (least < sign * best[variable]) {
      long middle = least + (sign * best[variable] - least) / 2;
      if (!narrow(Linear.of(middle, -sign, variable), false, best)) {
        least = middle + 1;
      }
    }
    addEquality(Linear.of(-best[variable], 1, variable));
  }

  /** Keeps an inequality if a solution is left, which {@code best} then holds. */
  private boolean narrow(Linear form, boolean holdsForBest, long[] best) {
    addInequality(form);
    if (holdsForBest || search(best) == Answer.YES) {
      return true;
    }
    inequalities.remove(inequalities.size() - 1);
    return false;
  }

  /** Fills {@code solution}, if one is given, when the answer is yes. */
  private Answer search(long @Nullable [] solution) {
    int[] columns = new int[variables];
    int width = assignColumns(inequalities, columns, assignColumns(equalities, columns, 1));
    long[] values = solution == null ? null : new long[width];
    try {
      if (!new Omega(width)
          .feasible(rows(equalities, columns, width), rows(inequalities, columns, width), values)) {
        return Answer.NO;
      }
    } catch (ArithmeticException | Omega.OutOfSteps tooHard) {
      return Answer.UNKNOWN;
    }
    if (solution != null && values != null) {
      for (int variable = 0; variable < variables; variable++) {
        solution[variable] = columns[variable] == 0 ? 0 : values[columns[variable]];
      }
    }
    return Answer.YES;
  }

  private static int assignColumns(List<Linear> forms, int[] columns, int firstFree) {
    int next = firstFree;
    for (int at = 0; at < forms.size(); at++) {
      for (int variable : forms.get(at).variables()) {
        if (columns[variable] == 0) {
          columns[variable] = next++;
        }
      }
    }
    return next;
  }

  private static Rows rows(List<Linear> forms, int[] columns, int width) {
    Rows rows = new Rows(forms.size());
    for (int at = 0; at < forms.size(); at++) {
      Linear form = forms.get(at);
      long[] row = new long[width];
      row[0] = Rows.sum(0, form.constant());
      for (int term = 0; term < form.variables().length; term++) {
        int column = columns[form.variables()[term]];
        row[column] = Rows.sum(row[column], form.coefficients()[term]);
      }
      rows.add(row);
    }
    return rows;
  }
}
