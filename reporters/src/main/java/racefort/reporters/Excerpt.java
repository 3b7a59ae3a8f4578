package racefort.reporters;

import racefort.ir.SourceFile;
import racefort.ir.Span;

/** The first line of a range, ready to show: the text before it, in it and after it. */
record Excerpt(String before, String marked, String after) {
  /** Bytes kept of each part, so that a generated line of any length costs and shows little. */
  private static final int LONGEST_PART = 200;

  private static final String CUT = "...";

  static Excerpt of(Span whole) {
    Span span = Places.firstLine(whole);
    SourceFile file = span.file();
    int lineStart = Math.min(span.start(), file.lineStart(span.line()));
    int lineEnd = file.lineEnd(span.line());
    int start = Math.max(lineStart, span.start() - LONGEST_PART);
    int markEnd = Math.min(span.end(), span.start() + LONGEST_PART);
    int end = Math.min(lineEnd, markEnd + LONGEST_PART);
    return new Excerpt(
        (start > lineStart ? CUT : "") + shown(file, start, span.start()),
        shown(file, span.start(), markEnd),
        shown(file, markEnd, end).stripTrailing() + (end < lineEnd ? CUT : ""));
  }

  /** A line with nothing marked. */
  static Excerpt of(SourceFile file, int line) {
    return of(new Span(file, file.lineStart(line), file.lineStart(line)));
  }

  private static String shown(SourceFile file, int start, int end) {
    return Printable.of(file.text(start, end).replace("\t", "    "));
  }

  String text() {
    return before + marked + after;
  }
}
