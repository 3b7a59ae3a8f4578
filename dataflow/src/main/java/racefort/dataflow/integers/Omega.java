package racefort.dataflow.integers;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One query of Pugh's Omega test: equalities are solved exactly, and inequalities are projected one
 * variable at a time, with the dark shadow and splinters where a projection is not exact.
 */
final class Omega {
  private static final int MAX_STEPS = 20_000;
  private static final int MAX_ROWS = 600;
  private static final int FEW_CASES = 8;

  /** The query is too hard for its budget. */
  static final class OutOfSteps extends RuntimeException {
    private static final long serialVersionUID = 1;

    OutOfSteps() {
      super(null, null, false, false);
    }
  }

  /** How a variable was removed, so that it can be given a value once the others have theirs. */
  private static final class Removal {
    private final int column;
    private final long @Nullable [] shift;
    private final @Nullable Rows bounds;

    Removal(int column, long @Nullable [] shift, @Nullable Rows bounds) {
      this.column = column;
      this.shift = shift;
      this.bounds = bounds;
    }

    void assign(long[] values) {
      if (shift != null) {
        values[column] = Rows.sum(values[column], Rows.valueOf(shift, values));
      } else if (bounds != null) {
        values[column] = 0;
        long least = Long.MIN_VALUE;
        long most = Long.MAX_VALUE;
        for (int at = 0; at < bounds.size(); at++) {
          long coefficient = bounds.get(at)[column];
          long rest = Rows.valueOf(bounds.get(at), values);
          if (coefficient > 0) {
            least = Math.max(least, -Math.floorDiv(rest, coefficient));
          } else {
            most = Math.min(most, Math.floorDiv(rest, -coefficient));
          }
        }
        values[column] = Math.max(least, Math.min(most, 0));
      }
    }
  }

  private final int width;
  private final int[] lowerBounds;
  private final int[] upperBounds;
  private int steps;

  /** A form that the latest tidying found to lie in {@code 0..narrowestRange}. */
  private long @Nullable [] narrowest;

  private long narrowestRange;

  Omega(int width) {
    this.width = width;
    lowerBounds = new int[width];
    upperBounds = new int[width];
  }

  /** Uses up both lists. Puts a solution in {@code values}, if they are given. */
  boolean feasible(Rows equalities, Rows inequalities, long @Nullable [] values) {
    List<Removal> removals = new ArrayList<>();
    if (!reduce(equalities, inequalities, removals, values)) {
      return false;
    }
    for (int at = removals.size() - 1; values != null && at >= 0; at--) {
      removals.get(at).assign(values);
    }
    return true;
  }

  private boolean reduce(
      Rows equalities, Rows rows, List<Removal> removals, long @Nullable [] values) {
    while (true) {
      spend(1 + rows.size());
      if (!solveEqualities(equalities, rows, removals)) {
        return false;
      }
      dropOneSided(rows, removals);
      if (!normalize(rows) || !mergeParallel(rows, equalities)) {
        return false;
      } else if (equalities.size() > 0) {
        continue;
      } else if (rows.size() == 0) {
        return true;
      }
      int column = cheapestColumn(rows);
      if (splinterCount(rows, column, 1) > 0 && splinterCount(rows, column, -1) > 0) {
        return split(rows, column, removals, values);
      }
      Rows bounds = rows.extract(column);
      removals.add(new Removal(column, null, bounds));
      project(bounds, column, false, rows);
    }
  }

  /** Euclid's algorithm on columns: each step is a change of variable that keeps the lattice. */
  private boolean solveEqualities(Rows equalities, Rows inequalities, List<Removal> removals) {
    while (equalities.size() > 0) {
      spend(1);
      int last = equalities.size() - 1;
      long[] row = equalities.get(last);
      long divisor = Rows.divisor(row);
      if (divisor == 0 ? row[0] != 0 : row[0] % divisor != 0) {
        return false;
      } else if (divisor == 0) {
        equalities.remove(last);
        continue;
      }
      int column = smallestColumn(row);
      long[] shift = Rows.divide(row, row[column]);
      for (int at = 0; at < width; at++) {
        shift[at] = -shift[at];
      }
      if (Math.abs(row[column]) == divisor) {
        equalities.remove(last);
      } else {
        shift[column] = 0;
      }
      equalities.substitute(column, shift);
      inequalities.substitute(column, shift);
      removals.add(new Removal(column, shift, null));
    }
    return true;
  }

  private int smallestColumn(long[] row) {
    int best = 0;
    for (int column = 1; column < width; column++) {
      if (row[column] != 0 && (best == 0 || Math.abs(row[column]) <= Math.abs(row[best]))) {
        best = column;
      }
    }
    return best;
  }

  /** A variable that is bounded on one side only can always satisfy its rows. */
  private void dropOneSided(Rows rows, List<Removal> removals) {
    Arrays.fill(lowerBounds, 0);
    Arrays.fill(upperBounds, 0);
    count(rows, 1);
    boolean dropped = true;
    while (dropped) {
      dropped = false;
      for (int column = 1; column < width; column++) {
        if ((lowerBounds[column] == 0) != (upperBounds[column] == 0)) {
          Rows bounds = rows.extract(column);
          count(bounds, -1);
          removals.add(new Removal(column, null, bounds));
          dropped = true;
        }
      }
    }
  }

  private void count(Rows rows, int change) {
    for (int at = 0; at < rows.size(); at++) {
      long[] row = rows.get(at);
      for (int column = 1; column < row.length; column++) {
        if (row[column] > 0) {
          lowerBounds[column] += change;
        } else if (row[column] < 0) {
          upperBounds[column] += change;
        }
      }
    }
  }

  private static boolean normalize(Rows rows) {
    for (int at = rows.size() - 1; at >= 0; at--) {
      long divisor = Rows.divisor(rows.get(at));
      if (divisor == 0 && rows.remove(at)[0] < 0) {
        return false;
      } else if (divisor > 1) {
        rows.set(at, Rows.divide(rows.get(at), divisor));
      }
    }
    return true;
  }

  /** Keeps the tighter of two parallel rows, and compares opposite ones. */
  private boolean mergeParallel(Rows rows, Rows equalities) {
    narrowest = null;
    long[] hashes = new long[rows.size()];
    for (int at = 0; at < hashes.length; at++) {
      long[] row = rows.get(at);
      for (int column = 1; column < row.length; column++) {
        hashes[at] = hashes[at] * 1_000_003 + row[column];
      }
    }
    for (int at = rows.size() - 1; at > 0; at--) {
      long[] row = rows.get(at);
      for (int before = 0; before < at; before++) {
        long[] other = rows.get(before);
        if (hashes[before] == hashes[at] && isParallel(row, other, 1)) {
          rows.set(before, row[0] < other[0] ? row : other);
          rows.remove(at);
          break;
        } else if (hashes[before] == -hashes[at] && isParallel(row, other, -1)) {
          long range = Rows.sum(row[0], other[0]);
          if (range < 0) {
            return false;
          } else if (range == 0) {
            equalities.add(row);
          } else if (narrowest == null || range < narrowestRange) {
            narrowest = row;
            narrowestRange = range;
          }
        }
      }
    }
    return true;
  }

  private static boolean isParallel(long[] first, long[] second, int sign) {
    for (int column = 1; column < first.length; column++) {
      if (first[column] != sign * second[column]) {
        return false;
      }
    }
    return true;
  }

  /** Prefers an exact projection, and then the one that makes the fewest rows. */
  private int cheapestColumn(Rows rows) {
    int best = 0;
    long bestCost = Long.MAX_VALUE;
    for (int column = 1; column < width; column++) {
      // The counts date from before rows were merged, which is near enough for a choice.
      long pairs = (long) lowerBounds[column] * upperBounds[column];
      long growth = pairs - lowerBounds[column] - upperBounds[column];
      if (pairs > 0 && growth < bestCost) {
        long splinters = Math.min(splinterCount(rows, column, 1), splinterCount(rows, column, -1));
        long cost = growth + splinters * MAX_STEPS;
        if (cost < bestCost) {
          best = column;
          bestCost = cost;
        }
      }
    }
    return best;
  }

  /** About how many splinters the bounds on one side give; 0 if all have unit coefficients. */
  private static long splinterCount(Rows rows, int column, int side) {
    long count = 0;
    for (int at = 0; at < rows.size(); at++) {
      count += Math.max(0, Math.min(MAX_STEPS, side * rows.get(at)[column] - 1));
    }
    return count;
  }

  private void project(Rows bounds, int column, boolean dark, Rows into) {
    for (int first = 0; first < bounds.size(); first++) {
      long[] lower = bounds.get(first);
      for (int second = 0; lower[column] > 0 && second < bounds.size(); second++) {
        long[] upper = bounds.get(second);
        if (upper[column] < 0) {
          long[] row = Rows.combine(-upper[column], lower, lower[column], upper);
          if (dark) {
            row[0] = Rows.sum(row[0], Math.multiplyExact(lower[column] - 1, upper[column] + 1));
          }
          into.add(row);
        }
      }
      if (into.size() > MAX_ROWS) {
        throw new OutOfSteps();
      }
    }
  }

  /** Decides a system in which no variable projects exactly. */
  private boolean split(Rows rows, int column, List<Removal> removals, long @Nullable [] values) {
    int side = splinterCount(rows, column, 1) <= splinterCount(rows, column, -1) ? 1 : -1;
    long[] narrow = narrowest;
    long range = narrowestRange;
    boolean fewerCases = range < splinterCount(rows, column, side);
    if (narrow != null && fewerCases && range <= FEW_CASES) {
      return feasibleNear(narrow, range, rows, values);
    }
    Rows real = rows.copy();
    Rows bounds = real.extract(column);
    Rows dark = real.copy();
    project(bounds, column, true, dark);
    if (feasible(new Rows(0), dark, values)) {
      removals.add(new Removal(column, null, bounds));
      return true;
    }
    project(bounds, column, false, real);
    if (!feasible(new Rows(0), real, null)) {
      return false;
    } else if (narrow != null && fewerCases) {
      return feasibleNear(narrow, range, rows, values);
    }
    return feasibleInSplinters(rows, column, side, values);
  }

  /** A solution outside the dark shadow lies close to one of the bounds on either side. */
  private boolean feasibleInSplinters(Rows rows, int column, int side, long @Nullable [] values) {
    long opposite = 1;
    for (int at = 0; at < rows.size(); at++) {
      opposite = Math.max(opposite, -side * rows.get(at)[column]);
    }
    for (int at = 0; at < rows.size(); at++) {
      long own = side * rows.get(at)[column];
      if (own > 1) {
        long reach = Math.floorDiv(Math.multiplyExact(own, opposite) - own - opposite, opposite);
        if (feasibleNear(rows.get(at), reach, rows, values)) {
          return true;
        }
      }
    }
    return false;
  }

  /** Whether there is a solution in which {@code form} lies in {@code 0..reach}. */
  private boolean feasibleNear(long[] form, long reach, Rows rows, long @Nullable [] values) {
    for (long offset = 0; offset <= reach; offset++) {
      long[] equality = form.clone();
      equality[0] = Rows.sum(equality[0], -offset);
      Rows equalities = new Rows(1);
      equalities.add(equality);
      if (feasible(equalities, rows.copy(), values)) {
        return true;
      }
    }
    return false;
  }

  private void spend(int cost) {
    steps += cost;
    if (steps > MAX_STEPS) {
      throw new OutOfSteps();
    }
  }
}
