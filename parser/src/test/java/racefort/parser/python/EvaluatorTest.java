package racefort.parser.python;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EvaluatorTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      1 + 2 * 3 - -7 // 2 | 11
      2 ** 3 ** 2 % 10 | 2
      1 < 2 < 2 | false
      'b' not in 'abc' or None is None | true
      'yes' if [] else 'no' | no
      ', '.join('x' + str(i) for i in range(1, 6, 2) if i != 3) | x1, x5
      [a + b for a, b in zip('ab', ('c', 'd'))][-1] | bd
      'abcdef'[1:-1][::-2] | ec
      '{}_{k}_{{'.format(1, k='z') + f'{1 + 1}' + '%s%d%%' % ('a', 2) | 1_z_{2a2%
      {'a': 1}.get('b', 2) + len({'a': 1}.items()) | 3
      sorted(set([3, 1, 3])) + [max(1, 2), sum([1, 2])] | [1, 3, 2, 3]
      '_a_b_'.strip('_').upper().split('_') | [A, B]
      list(enumerate(':' * 2, 1)) | [[1, :], [2, :]]
      missing and False | false
      getvar('X', 4) + defined('X') | 4
      """)
  void agreesWithPython(String expression, String value) {
    assertThat(evaluate(expression)).hasToString(value);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "missing",
        "missing or False",
        "__import__('os').getcwd()",
        "open('f')",
        "''.__class__",
        "lambda x: x",
        "1 // 0",
        "1.5",
        "[1][2]",
        "'a' * 10 ** 9",
        "range(10 ** 12)",
        "'open",
        "(1"
      })
  void givesUpOnTheRest(String expression) {
    assertThat(evaluate(expression)).isNull();
  }

  @Property(seed = "4", tries = 200)
  void divisionAndRemainderMakeUpTheDividend(
      @ForAll short dividend, @ForAll @IntRange(min = 1, max = 50) int divisor) {
    String expression = "(%1$d // %2$d) * %2$d + %1$d %% %2$d".formatted(dividend, -divisor);
    assertThat(evaluate(expression)).isEqualTo((long) dividend);
  }

  private static Object evaluate(String expression) {
    return new Evaluator(1_000_000).valueOrNull(Term.parse(expression), new Variables(null));
  }
}
