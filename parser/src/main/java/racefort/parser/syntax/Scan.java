package racefort.parser.syntax;

/** Steps over prescanned text, in which a line feed ends each statement. */
public final class Scan {
  private static final boolean[] NAME_PARTS = new boolean[256];

  static {
    for (int c = 0; c < 128; c++) {
      NAME_PARTS[c] = isLetter(c) || isDigit(c) || c == '_' || c == '$';
    }
  }

  private Scan() {}

  public static boolean isLetter(int c) {
    return c >= 'a' && c <= 'z';
  }

  public static boolean isDigit(int c) {
    return c >= '0' && c <= '9';
  }

  /** Underscores and dollars lead the names of unexpanded macros and templates. */
  public static boolean isNameStart(int c) {
    return isLetter(c) || c == '_' || c == '$';
  }

  public static boolean isNamePart(byte c) {
    return NAME_PARTS[c & 0xFF];
  }

  public static boolean isQuote(int c) {
    return c == '\'' || c == '"';
  }

  public static int blanks(byte[] text, int at) {
    while (text[at] == ' ') {
      at++;
    }
    return at;
  }

  public static int digits(byte[] text, int at) {
    while (isDigit(text[at])) {
      at++;
    }
    return at;
  }

  public static int name(byte[] text, int at) {
    boolean[] nameParts = NAME_PARTS;
    while (nameParts[text[at] & 0xFF]) {
      at++;
    }
    return at;
  }

  /** The value of a run of digits, capped so that it cannot overflow. */
  public static int number(byte[] text, int from, int to) {
    int value = 0;
    for (int at = from; at < to && value < 100_000_000; at++) {
      value = 10 * value + text[at] - '0';
    }
    return value;
  }

  /** Past the quote that matches the one at {@code at}, or the statement's end if none does. */
  public static int quoted(byte[] text, int at) {
    byte quote = text[at++];
    while (text[at] != quote && text[at] != '\n') {
      at++;
    }
    return text[at] == quote ? at + 1 : at;
  }

  /** Past the bracket that closes the one at {@code at}, or the statement's end if none does. */
  public static int group(byte[] text, int at) {
    int depth = 0;
    do {
      byte c = text[at];
      if (c == '\n') {
        return at;
      } else if (isQuote(c)) {
        at = quoted(text, at);
        continue;
      } else if (c == '(' || c == '[') {
        depth++;
      } else if (c == ')' || c == ']') {
        depth--;
      }
      at++;
    } while (depth > 0);
    return at;
  }

  /** Past {@code words} if the text starts with them, else -1. Their blanks are optional. */
  public static int words(byte[] text, int at, String words) {
    for (int index = 0; index < words.length(); index++) {
      char c = words.charAt(index);
      if (c == ' ') {
        at = blanks(text, at);
      } else if (text[at++] != c) {
        return -1;
      }
    }
    return at;
  }

  /** Whether the rest of a statement holds a character. */
  public static boolean holds(byte[] text, int at, char wanted) {
    while (text[at] != wanted && text[at] != '\n') {
      at++;
    }
    return text[at] == wanted;
  }

  /** Where a character next stands outside all brackets and strings, or the statement's end. */
  public static int outer(byte[] text, int at, char wanted) {
    while (text[at] != '\n' && text[at] != wanted) {
      if (text[at] == '(' || text[at] == '[') {
        at = group(text, at);
      } else {
        at = isQuote(text[at]) ? quoted(text, at) : at + 1;
      }
    }
    return at;
  }
}
