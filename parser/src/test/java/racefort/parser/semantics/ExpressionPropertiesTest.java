package racefort.parser.semantics;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class ExpressionPropertiesTest {
  /** An operator, with the standard's precedence: the higher, the tighter. */
  private record Op(String spelling, String name, int level) {}

  /** An expression as source text with only the parentheses that it needs, and as IR. */
  private record Sample(String source, String shown, int level) {
    String atLeast(int needed) {
      return level >= needed ? source : "(" + source + ")";
    }
  }

  private static final int PRIMARY = 9;
  private static final int SUM = 6;
  private static final int NEGATION = 4;
  private static final Op POWER = new Op("**", "power", 8);
  private static final List<Op> ARITHMETIC =
      List.of(
          POWER,
          new Op("*", "multiply", 7),
          new Op("/", "divide", 7),
          new Op("+", "add", SUM),
          new Op("-", "subtract", SUM));
  private static final List<Op> RELATIONS =
      List.of(
          new Op("==", "equal", 5),
          new Op(".ne.", "not_equal", 5),
          new Op("/=", "not_equal", 5),
          new Op(".le.", "less_equal", 5),
          new Op(".eq.", "equal", 5),
          new Op(">", "greater", 5));
  private static final List<Op> CONNECTIVES =
      List.of(
          new Op(".and.", "and", 3),
          new Op(".or.", "or", 2),
          new Op(".eqv.", "equivalent", 1),
          new Op(".neqv.", "not_equivalent", 1));
  private static final List<String> LEAVES =
      List.of("x", "e1", "d0", "if", "then", "7", "1.", ".5", "1.e5", "2d-3");
  private static final List<String> PIECES =
      List.of(
          "(",
          ")",
          "(/",
          "/)",
          "[",
          "]",
          ",",
          ":",
          "::",
          "=",
          "=>",
          "%",
          "*",
          "/",
          "+",
          "1",
          "1.",
          "'a'",
          ".not.",
          ".x.",
          "a",
          "x",
          "f",
          "t",
          "\n",
          "\n",
          "\n10 ",
          "if",
          "then",
          "else",
          "end",
          "do",
          "call",
          "real",
          "type",
          "data",
          "common",
          "equivalence",
          "select",
          "case",
          "block",
          "contains",
          "subroutine",
          "function",
          "module",
          "procedure",
          "interface",
          "use",
          "entry",
          "goto",
          "read",
          "where",
          "associate",
          "implicit",
          "\n!$omp parallel",
          "\n!$omp end");

  @Property(tries = 300, seed = "1")
  void precedenceAndAssociativityFollowTheStandard(@ForAll long seed) {
    Sample sample = logical(new Random(seed), 4);
    assertThat(Lowered.statements("logical ok\nok = " + sample.source))
        .isEqualTo("ok = " + sample.shown);
  }

  @Property(tries = 200, seed = "2")
  void fixedFormWithStrayBlanksGivesTheSameTree(@ForAll long seed) {
    Random random = new Random(seed);
    Sample sample = logical(random, 3);
    StringBuilder text = new StringBuilder("      subroutine s\n      logical ok\n      ok =");
    for (int at = 0; at < sample.source.length(); at++) {
      text.append(at % 20 == 19 ? "\n     &" : random.nextInt(3) == 0 ? " " : "");
      text.append(sample.source.charAt(at));
    }
    assertThat(Lowered.fixed(text + "\n      end\n").body("s")).isEqualTo("ok = " + sample.shown);
  }

  @Property(tries = 2000, seed = "3")
  void nonsenseNeverHidesASoundUnit(@ForAll long seed) {
    Random random = new Random(seed);
    StringBuilder text =
        new StringBuilder("subroutine sound\nx = 1\nend\nsubroutine s\nreal a(2)\n");
    for (int count = random.nextInt(40); count > 0; count--) {
      text.append(pick(random, PIECES)).append(' ');
    }
    Lowered lowered = Lowered.of(text.toString());
    assertThat(lowered.problems()).noneMatch(problem -> problem.startsWith("2 "));
    assertThat(lowered.body("sound")).isEqualTo("x = 1");
  }

  private static Sample logical(Random random, int depth) {
    int choice = depth == 0 ? 0 : random.nextInt(4);
    if (choice == 0) {
      return join(pick(random, RELATIONS), number(random, depth), number(random, depth));
    }
    Sample first = logical(random, depth - 1);
    return choice == 1
        ? new Sample(".not." + first.atLeast(NEGATION + 1), "not(" + first.shown + ")", NEGATION)
        : join(pick(random, CONNECTIVES), first, logical(random, depth - 1));
  }

  private static Sample number(Random random, int depth) {
    int choice = depth == 0 ? 0 : random.nextInt(6);
    if (choice == 0) {
      String leaf = pick(random, LEAVES);
      return new Sample(leaf, leaf, PRIMARY);
    }
    Sample first = number(random, depth - 1);
    if (choice == 1) {
      return new Sample("g(" + first.source + ")", "external:g(" + first.shown + ")", PRIMARY);
    } else if (choice == 2 && !first.shown.equals("7")) {
      return new Sample("-" + first.atLeast(SUM + 1), "negate(" + first.shown + ")", SUM);
    }
    return join(pick(random, ARITHMETIC), first, number(random, depth - 1));
  }

  private static Sample join(Op op, Sample left, Sample right) {
    int rightFirst = op.equals(POWER) ? 1 : 0;
    return new Sample(
        left.atLeast(op.level + rightFirst)
            + op.spelling
            + right.atLeast(op.level + 1 - rightFirst),
        op.name + "(" + left.shown + ", " + right.shown + ")",
        op.level);
  }

  private static <T> T pick(Random random, List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
