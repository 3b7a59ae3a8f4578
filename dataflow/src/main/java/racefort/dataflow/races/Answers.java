package racefort.dataflow.races;

import java.nio.LongBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import racefort.dataflow.integers.Answer;
import racefort.dataflow.integers.IntegerSystem;
import racefort.dataflow.integers.Linear;

/** Solves each formula once: the arrays of one stencil all give the same few. */
final class Answers {
  private final Map<LongBuffer, Answer> known = new HashMap<>();
  private long[] numbers = new long[256];
  private int length;

  Answer to(Formula formula, IntegerSystem variables) {
    length = 0;
    spell(formula);
    LongBuffer spelling = LongBuffer.wrap(Arrays.copyOf(numbers, length));
    return known.computeIfAbsent(spelling, key -> new Search().solve(variables, formula));
  }

  private void spell(Formula formula) {
    if (formula instanceof Formula.Constraint constraint) {
      Linear form = constraint.form();
      add(4L * form.variables().length + (constraint.equality() ? 1 : 0));
      add(form.constant());
      for (int at = 0; at < form.variables().length; at++) {
        add(form.variables()[at]);
        add(form.coefficients()[at]);
      }
    } else if (formula instanceof Formula.All all) {
      add(4L * all.parts().size() + 2);
      all.parts().forEach(this::spell);
    } else if (formula instanceof Formula.Any any) {
      add(4L * any.parts().size() + 3);
      any.parts().forEach(this::spell);
    }
  }

  private void add(long number) {
    if (length == numbers.length) {
      numbers = Arrays.copyOf(numbers, 2 * length);
    }
    numbers[length++] = number;
  }
}
