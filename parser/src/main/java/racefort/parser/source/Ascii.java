package racefort.parser.source;

/** Character tests and small scans over bytes or Latin-1 text. */
final class Ascii {
  private static final int END_OF_DOS_FILE = 26;

  private Ascii() {}

  static boolean isBlank(int c) {
    return c == ' ' || (c < ' ' && isBlankControl(c));
  }

  /** Apart, since the quick compiler inlines only very short methods. */
  private static boolean isBlankControl(int c) {
    return c == '\t' || c == '\r' || c == '\f' || c == END_OF_DOS_FILE;
  }

  static boolean isDigit(int c) {
    return c >= '0' && c <= '9';
  }

  static boolean isLetter(int c) {
    return (c | 0x20) >= 'a' && (c | 0x20) <= 'z';
  }

  static boolean isNameStart(int c) {
    return isLetter(c) || c == '_';
  }

  static boolean isNamePart(int c) {
    return isLetter(c) || c == '_' || isDigit(c);
  }

  static boolean isQuote(int c) {
    return c == '\'' || c == '"';
  }

  /** The quote of the string that is open after a character, or 0, given the one before it. */
  static int quoteAfter(int quote, int c) {
    return c == quote ? 0 : quote == 0 && isQuote(c) ? c : quote;
  }

  static int lower(int c) {
    return c >= 'A' && c <= 'Z' ? c | 0x20 : c;
  }

  static int skipBlanks(byte[] bytes, int at, int end) {
    while (at < end && isBlank(bytes[at])) {
      at++;
    }
    return at;
  }

  static int skipBlanks(String text, int at) {
    while (at < text.length() && isBlank(text.charAt(at))) {
      at++;
    }
    return at;
  }

  /** The end of a range without its trailing blanks. */
  static int trimEnd(byte[] bytes, int start, int end) {
    while (end > start && isBlank(bytes[end - 1])) {
      end--;
    }
    return end;
  }

  static int nameEnd(byte[] bytes, int at, int end) {
    while (at < end && isNamePart(bytes[at])) {
      at++;
    }
    return at;
  }

  static int nameEnd(CharSequence text, int at) {
    while (at < text.length() && isNamePart(text.charAt(at))) {
      at++;
    }
    return at;
  }

  /** The position after the string that opens at {@code at}, or the end if it is not closed. */
  static int stringEnd(String text, int at) {
    int close = text.indexOf(text.charAt(at), at + 1);
    return close < 0 ? text.length() : close + 1;
  }

  /** Whether a lower-case word stands at {@code at}, in any case. */
  static boolean startsWith(byte[] bytes, int at, int end, String word) {
    if (end - at < word.length()) {
      return false;
    }
    for (int index = 0; index < word.length(); index++) {
      if (lower(bytes[at + index]) != word.charAt(index)) {
        return false;
      }
    }
    return true;
  }

  /** The position after a lower-case word that blanks may precede and split, or -1. */
  static int afterSpacedWord(byte[] bytes, int at, int end, String word) {
    for (int index = 0; index < word.length(); index++) {
      at = skipBlanks(bytes, at, end);
      if (at == end || lower(bytes[at++]) != word.charAt(index)) {
        return -1;
      }
    }
    return at;
  }

  /** Where the trailing comment of a line of code starts, or its end if it has none. */
  static int commentStart(byte[] bytes, int at, int end) {
    for (int quote = 0; at < end && (quote != 0 || bytes[at] != '!'); at++) {
      quote = quoteAfter(quote, bytes[at]);
    }
    return at;
  }
}
