package racefort.parser.source;

/** Tells sentinels, and the comments that may matter, from plain comments. */
final class Comments {
  static final int SENTINEL_LENGTH = "!$omp".length();
  private static final int LONGEST_LEAD = 4;

  private Comments() {}

  /** Whether {@code $omp} stands at a position. */
  static boolean isSentinelAt(Line line, int at) {
    return line.at(at) == '$' && Ascii.startsWith(line.bytes, at + 1, line.end, "omp");
  }

  /** Whether what follows {@code !$} is no code but the rest of a directive: {@code omp do}. */
  static boolean isDetachedSentinel(Line line, int at) {
    at = Ascii.skipBlanks(line.bytes, at, line.end);
    at += line.at(at) == '$' ? 1 : 0;
    if (!Ascii.startsWith(line.bytes, at, line.end, "omp")) {
      return false;
    }
    int next = Ascii.skipBlanks(line.bytes, at + 3, line.end);
    return line.at(next) == '&' || (next > at + 3 && Ascii.isLetter(line.at(next)));
  }

  /** Whether the text after a comment mark is a remark to racefort or looks like a sentinel. */
  static boolean isNotable(byte[] bytes, int at, int end) {
    boolean dollar = false;
    at = Ascii.skipBlanks(bytes, at, end);
    for (int lead = 0; lead < LONGEST_LEAD && at < end && isLead(bytes[at]); lead++) {
      dollar |= bytes[at] == '$';
      at = Ascii.skipBlanks(bytes, at + 1, end);
    }
    int first = at < end ? Ascii.lower(bytes[at]) : 0;
    if (first == 'r') {
      return Ascii.afterSpacedWord(bytes, at, end, "racefort:") >= 0;
    } else if (!isSentinelLetter(first)) {
      return false;
    }
    int length = Ascii.nameEnd(bytes, at, end) - at;
    if (Ascii.startsWith(bytes, at, end, "omp")) {
      return length == 3 || (dollar && !Ascii.startsWith(bytes, at, end, "ompx"));
    }
    boolean scrambled = length >= 2 && length <= 4;
    for (int index = 0; scrambled && index < length; index++) {
      scrambled = isSentinelLetter(Ascii.lower(bytes[at + index]));
    }
    return dollar && (scrambled || Ascii.startsWith(bytes, at, end, "openmp"));
  }

  private static boolean isLead(int c) {
    return c == '$' || c == '!' || c == '#' || c == '&' || c == '%' || c == '@';
  }

  private static boolean isSentinelLetter(int c) {
    return c == 'o' || c == 'm' || c == 'p' || c == '0';
  }
}
