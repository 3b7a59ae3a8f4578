package racefort.parser.source;

/** Follows C comments, which may span lines and which the preprocessor removes. */
final class CComments {
  /** Stands for a comment in a directive: it parts two names, and vanishes from an expansion. */
  static final char GLUE = '\f';

  private boolean open;

  boolean isOpen() {
    return open;
  }

  void reset() {
    open = false;
  }

  /** Skips a comment's text from {@code at} on; returns the position after it or the line's end. */
  int skip(Line line, int at) {
    for (; at + 1 < line.end; at++) {
      if (line.bytes[at] == '*' && line.bytes[at + 1] == '/') {
        open = false;
        return at + 2;
      }
    }
    open = true;
    return line.end;
  }

  /** Appends part of a directive's line, with {@link #GLUE} for each comment. */
  void appendStripped(Line line, int from, StringBuilder out) {
    int at = open ? skip(line, from) : from;
    int copied = at;
    for (int quote = 0; at < line.end; ) {
      int c = line.bytes[at];
      if (quote == 0 && c == '/' && line.at(at + 1) == '*') {
        out.append(line.text(copied, at)).append(GLUE);
        at = skip(line, at + 2);
        copied = at;
      } else {
        quote = Ascii.quoteAfter(quote, c);
        at++;
      }
    }
    out.append(line.text(copied, line.end));
  }
}
