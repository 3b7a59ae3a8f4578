package racefort.dataflow.integers;

import java.util.Arrays;

/**
 * An unordered list of dense linear forms, with the constant in column 0. A row is never changed,
 * so lists share rows freely. No entry is {@code Long.MIN_VALUE}, so each can be negated.
 */
final class Rows {
  private long[][] rows;
  private int size;

  Rows(int capacity) {
    rows = new long[capacity + 2][];
  }

  int size() {
    return size;
  }

  long[] get(int at) {
    return rows[at];
  }

  void set(int at, long[] row) {
    rows[at] = row;
  }

  void add(long[] row) {
    if (size == rows.length) {
      rows = Arrays.copyOf(rows, 2 * size);
    }
    rows[size++] = row;
  }

  /** Moves the last row into the gap. */
  long[] remove(int at) {
    long[] removed = rows[at];
    rows[at] = rows[--size];
    return removed;
  }

  /** Removes and returns the rows that mention a column. */
  Rows extract(int column) {
    Rows extracted = new Rows(2);
    for (int at = size - 1; at >= 0; at--) {
      if (rows[at][column] != 0) {
        extracted.add(remove(at));
      }
    }
    return extracted;
  }

  Rows copy() {
    Rows copy = new Rows(size);
    System.arraycopy(rows, 0, copy.rows, 0, size);
    copy.size = size;
    return copy;
  }

  /** Adds {@code shift} to each row, times the row's own coefficient in a column. */
  void substitute(int column, long[] shift) {
    for (int at = 0; at < size; at++) {
      if (rows[at][column] != 0) {
        rows[at] = combine(1, rows[at], rows[at][column], shift);
      }
    }
  }

  static long[] combine(long firstFactor, long[] first, long secondFactor, long[] second) {
    long[] row = new long[first.length];
    for (int column = 0; column < row.length; column++) {
      if ((first[column] | second[column]) != 0) {
        row[column] =
            sum(
                Math.multiplyExact(firstFactor, first[column]),
                Math.multiplyExact(secondFactor, second[column]));
      }
    }
    return row;
  }

  /** Divides each entry, rounding down. */
  static long[] divide(long[] row, long divisor) {
    long[] quotient = new long[row.length];
    for (int column = 0; column < row.length; column++) {
      if (row[column] != 0) {
        quotient[column] = Math.floorDiv(row[column], divisor);
      }
    }
    return quotient;
  }

  /** The greatest common divisor of the coefficients, or 0 for a constant. */
  static long divisor(long[] row) {
    long divisor = 0;
    for (int column = 1; column < row.length && divisor != 1; column++) {
      long other = Math.abs(row[column]);
      while (other != 0) {
        long remainder = divisor % other;
        divisor = other;
        other = remainder;
      }
    }
    return divisor;
  }

  static long valueOf(long[] row, long[] values) {
    long total = row[0];
    for (int column = 1; column < row.length; column++) {
      total = sum(total, Math.multiplyExact(row[column], values[column]));
    }
    return total;
  }

  static long sum(long first, long second) {
    long sum = Math.addExact(first, second);
    if (sum == Long.MIN_VALUE) {
      throw new ArithmeticException("long overflow");
    }
    return sum;
  }
}
