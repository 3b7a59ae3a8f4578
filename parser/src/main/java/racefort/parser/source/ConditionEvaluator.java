package racefort.parser.source;

import java.util.List;
import java.util.Locale;

/** Evaluates the condition of an {@code #if} whose macros have been expanded. */
final class ConditionEvaluator {
  /** Thrown for a condition that is no expression. */
  static final class Malformed extends RuntimeException {
    private static final long serialVersionUID = 1;

    Malformed() {
      super(null, null, false, false);
    }
  }

  private record Binary(String symbol, String meaning, int precedence) {
    Binary(String symbol, int precedence) {
      this(symbol, symbol, precedence);
    }
  }

  /** An operator comes before those that are a prefix of it. */
  private static final List<Binary> OPERATORS =
      List.of(
          new Binary("||", 1),
          new Binary("&&", 2),
          new Binary("==", 6),
          new Binary("!=", 6),
          new Binary("/=", "!=", 6),
          new Binary("<=", 7),
          new Binary(">=", 7),
          new Binary("<<", 8),
          new Binary(">>", 8),
          new Binary("<", 7),
          new Binary(">", 7),
          new Binary("|", 3),
          new Binary("^", 4),
          new Binary("&", 5),
          new Binary("+", 9),
          new Binary("-", 9),
          new Binary("*", 10),
          new Binary("/", 10),
          new Binary("%", 10),
          new Binary(".or.", "||", 1),
          new Binary(".and.", "&&", 2),
          new Binary(".eq.", "==", 6),
          new Binary(".ne.", "!=", 6),
          new Binary(".le.", "<=", 7),
          new Binary(".ge.", ">=", 7),
          new Binary(".lt.", "<", 7),
          new Binary(".gt.", ">", 7));

  private final String text;
  private final Macros macros;
  private int at;
  private int depth;

  private ConditionEvaluator(String text, Macros macros) {
    this.text = text;
    this.macros = macros;
  }

  /** Whatever follows a whole expression is ignored: it is mostly meant as a comment. */
  static boolean holds(String text, Macros macros) {
    return new ConditionEvaluator(text, macros).conditional() != 0;
  }

  private long conditional() {
    long condition = binary(1);
    if (!take("?")) {
      return condition;
    }
    descend();
    long first = conditional();
    expect(":");
    long second = conditional();
    depth--;
    return condition != 0 ? first : second;
  }

  private long binary(int lowest) {
    long left = unary();
    while (true) {
      at = Ascii.skipBlanks(text, at);
      Binary found = null;
      for (int index = 0;
          found == null && at < text.length() && index < OPERATORS.size();
          index++) {
        found = sees(OPERATORS.get(index).symbol()) ? OPERATORS.get(index) : null;
      }
      if (found == null || found.precedence() < lowest || sees("//")) {
        return left;
      }
      at += found.symbol().length();
      left = apply(found.meaning(), left, binary(found.precedence() + 1));
    }
  }

  private static long apply(String operator, long left, long right) {
    return switch (operator) {
      case "||" -> truth(left != 0 || right != 0);
      case "&&" -> truth(left != 0 && right != 0);
      case "==" -> truth(left == right);
      case "!=" -> truth(left != right);
      case "<=" -> truth(left <= right);
      case ">=" -> truth(left >= right);
      case "<" -> truth(left < right);
      case ">" -> truth(left > right);
      case "<<" -> left << right;
      case ">>" -> left >> right;
      case "|" -> left | right;
      case "^" -> left ^ right;
      case "&" -> left & right;
      case "+" -> left + right;
      case "-" -> left - right;
      case "*" -> left * right;
      case "/" -> right == 0 ? 0 : left / right;
      default -> right == 0 ? 0 : left % right;
    };
  }

  private long unary() {
    descend();
    long value;
    if (take("(")) {
      value = conditional();
      expect(")");
    } else if (take("!") || take(".not.")) {
      value = truth(unary() == 0);
    } else if (take("-")) {
      value = -unary();
    } else if (take("+")) {
      value = unary();
    } else if (take("~")) {
      value = ~unary();
    } else {
      value = operand();
    }
    depth--;
    return value;
  }

  private long operand() {
    if (take(".true.")) {
      return 1;
    } else if (take(".false.")) {
      return 0;
    } else if (at < text.length() && Ascii.isQuote(text.charAt(at))) {
      int start = at;
      at = Ascii.stringEnd(text, at);
      return text.substring(start, at).hashCode();
    }
    String word = word();
    if (Ascii.isDigit(word.charAt(0))) {
      return number(word);
    } else if (word.equals("defined")) {
      boolean parenthesized = take("(");
      long defined = truth(macros.get(word()) != null);
      if (parenthesized) {
        expect(")");
      }
      return defined;
    }
    // An undefined name is 0, and so is a call of one.
    for (int open = take("(") ? 1 : 0; open > 0 && at < text.length(); at++) {
      open += text.charAt(at) == '(' ? 1 : text.charAt(at) == ')' ? -1 : 0;
    }
    return 0;
  }

  private static long number(String word) {
    try {
      return Long.decode(word.toLowerCase(Locale.ROOT).replace("u", "").replace("l", ""));
    } catch (NumberFormatException notANumber) {
      throw new Malformed();
    }
  }

  private String word() {
    int start = Ascii.skipBlanks(text, at);
    at = Ascii.nameEnd(text, start);
    if (at == start) {
      throw new Malformed();
    }
    return text.substring(start, at);
  }

  private void descend() {
    if (++depth > Limits.NESTING) {
      throw new Limits.Exceeded("a condition is nested more than " + Limits.NESTING + " deep");
    }
  }

  private boolean sees(String symbol) {
    return at < text.length()
        && text.charAt(at) == symbol.charAt(0)
        && text.regionMatches(true, at, symbol, 0, symbol.length());
  }

  private boolean take(String symbol) {
    at = Ascii.skipBlanks(text, at);
    boolean seen = sees(symbol);
    at += seen ? symbol.length() : 0;
    return seen;
  }

  private void expect(String symbol) {
    if (!take(symbol)) {
      throw new Malformed();
    }
  }

  private static long truth(boolean value) {
    return value ? 1 : 0;
  }
}
