package racefort.dataflow.integers;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class IntegerSystemTest {
  private static final int BOX = 4;

  private record Constraint(Linear form, boolean isEquality) {
    boolean holds(long[] values) {
      long total = form.constant();
      for (int at = 0; at < form.variables().length; at++) {
        total += form.coefficients()[at] * values[form.variables()[at]];
      }
      return isEquality ? total == 0 : total >= 0;
    }
  }

  @Property(tries = 3000, seed = "1")
  void agreesWithEnumerationInsideABox(@ForAll Random random) {
    int variables = 1 + random.nextInt(4);
    List<Constraint> constraints = randomConstraints(random, variables);
    for (int variable = 0; variable < variables; variable++) {
      constraints.add(new Constraint(Linear.of(BOX, 1, variable), false));
      constraints.add(new Constraint(Linear.of(BOX, -1, variable), false));
    }
    IntegerSystem system = systemOf(variables, constraints);
    boolean solvable = solvableInBox(constraints, new long[variables], 0);

    assertThat(system.solve()).isEqualTo(solvable ? Answer.YES : Answer.NO);
    long[] witness = system.witness();
    assertThat(witness != null).isEqualTo(solvable);
    assertThat(constraints).allMatch(each -> witness == null || each.holds(witness));
  }

  @Property(tries = 3000, seed = "2")
  void provesEachAnswerWhenVariablesAreUnbounded(@ForAll Random random) {
    int variables = 1 + random.nextInt(4);
    List<Constraint> constraints = randomConstraints(random, variables);
    IntegerSystem system = systemOf(variables, constraints);

    if (system.solve() == Answer.NO) {
      assertThat(solvableInBox(constraints, new long[variables], 0)).isFalse();
    } else {
      long[] witness = system.witness();
      assertThat(witness).isNotNull();
      assertThat(constraints).allMatch(each -> each.holds(witness));
    }
  }

  @Test
  void findsNoIntegerPointInARegionThatHasRealOnes() {
    IntegerSystem system =
        inequalities(form(-27, 11, 13), form(45, -11, -13), form(10, 7, -9), form(4, -7, 9));
    assertThat(system.solve()).isEqualTo(Answer.NO);
  }

  @Test
  void givesTheSmallestNonNegativeWitness() {
    IntegerSystem system = inequalities(form(100, 1, 0), form(100, 0, 1));
    system.addEquality(form(1, 3, -5));
    assertThat(system.witness()).containsExactly(3, 2);
  }

  @Test
  void givesANegativeWitnessOnlyWhereItMust() {
    assertThat(inequalities(form(-7, -1, 0), form(0, 1, 1)).witness()).containsExactly(-7, 7);
  }

  @Test
  void answersUnknownOnOverflow() {
    long big = Long.MAX_VALUE / 2;
    IntegerSystem system = inequalities(form(0, big, 3), form(-1, 5, -big));
    system.addEquality(form(big, 1, -big));
    assertThat(system.solve()).isEqualTo(Answer.UNKNOWN);
    assertThat(system.witness()).isNull();
  }

  @Test
  void leavesTheOriginalOfACopyAlone() {
    IntegerSystem original = inequalities(form(-1, 1, 0));
    IntegerSystem copy = original.copy();
    copy.addInequality(form(0, -1, 0));
    assertThat(copy.solve()).isEqualTo(Answer.NO);
    assertThat(original.solve()).isEqualTo(Answer.YES);
  }

  private static Linear form(long constant, long... coefficients) {
    return new Linear(constant, IntStream.range(0, coefficients.length).toArray(), coefficients);
  }

  private static IntegerSystem inequalities(Linear... forms) {
    return systemOf(2, List.of(forms).stream().map(each -> new Constraint(each, false)).toList());
  }

  private static List<Constraint> randomConstraints(Random random, int variables) {
    List<Constraint> constraints = new ArrayList<>();
    int largest = 1 + random.nextInt(7);
    for (int count = 1 + random.nextInt(6); count > 0; count--) {
      long[] coefficients = random.longs(variables, -largest, largest + 1).toArray();
      constraints.add(
          new Constraint(form(random.nextInt(25) - 12, coefficients), random.nextInt(6) == 0));
    }
    return constraints;
  }

  private static IntegerSystem systemOf(int variables, List<Constraint> constraints) {
    IntegerSystem system = new IntegerSystem();
    for (int variable = 0; variable < variables; variable++) {
      assertThat(system.newVariable()).isEqualTo(variable);
    }
    for (Constraint constraint : constraints) {
      if (constraint.isEquality()) {
        system.addEquality(constraint.form());
      } else {
        system.addInequality(constraint.form());
      }
    }
    return system;
  }

  private static boolean solvableInBox(List<Constraint> constraints, long[] values, int next) {
    if (next == values.length) {
      return constraints.stream().allMatch(each -> each.holds(values));
    }
    for (values[next] = -BOX; values[next] <= BOX; values[next]++) {
      if (solvableInBox(constraints, values, next + 1)) {
        return true;
      }
    }
    return false;
  }
}
