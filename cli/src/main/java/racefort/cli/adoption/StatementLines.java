package racefort.cli.adoption;

import racefort.ir.SourceFile;
import racefort.ir.Span;

/** The lines of one statement or directive, with its continuations. */
record StatementLines(int first, int last) {
  private static final int MARK_COLUMN = 6;

  /** The statement that a comment ends or interrupts, or else the one that follows it. */
  static StatementLines commentedBy(Span comment) {
    SourceFile file = comment.file();
    boolean alone = file.text(file.lineStart(comment.line()), comment.start()).isBlank();
    boolean fixed = alone && !comment.text().startsWith("!");
    int first = alone ? code(file, comment.line(), 1, fixed) : comment.line();
    int last = first;
    while (continues(file, code(file, first, -1, fixed), first)) {
      first = code(file, first, -1, fixed);
    }
    while (continues(file, last, code(file, last, 1, fixed))) {
      last = code(file, last, 1, fixed);
    }
    return new StatementLines(first, last);
  }

  boolean overlap(Span span) {
    return span.line() <= last && first <= span.endLine();
  }

  /** The nearest line in one direction that is more than a comment; it may be past the file. */
  private static int code(SourceFile file, int from, int step, boolean fixed) {
    int line = from + step;
    while (exists(file, line) && isComment(file.lineText(line), fixed)) {
      line += step;
    }
    return line;
  }

  private static boolean isComment(String line, boolean fixed) {
    String text = line.strip();
    boolean marked =
        text.startsWith("!") || (fixed && !text.isEmpty() && "cC*".indexOf(line.charAt(0)) >= 0);
    return text.isEmpty() || text.startsWith("#") || (marked && !text.startsWith("$", 1));
  }

  private static boolean continues(SourceFile file, int line, int next) {
    return exists(file, line)
        && exists(file, next)
        && (endsWithAmpersand(file.lineText(line)) || hasContinuationMark(file.lineText(next)));
  }

  private static boolean endsWithAmpersand(String line) {
    String text = line.strip();
    char quote = 0;
    int end = text.startsWith("!$") ? 2 : 0;
    for (; end < text.length() && (quote != 0 || text.charAt(end) != '!'); end++) {
      char next = text.charAt(end);
      quote = next == quote ? 0 : quote == 0 && (next == '"' || next == '\'') ? next : quote;
    }
    return text.substring(0, end).stripTrailing().endsWith("&");
  }

  /** A letter in column 6 does not count, since it may start a line of free form. */
  private static boolean hasContinuationMark(String line) {
    if (line.length() < MARK_COLUMN) {
      return false;
    }
    char mark = line.charAt(MARK_COLUMN - 1);
    return (line.startsWith("     ") || line.regionMatches(true, 1, "$omp", 0, "$omp".length()))
        && !Character.isLetter(mark)
        && " \t0!".indexOf(mark) < 0;
  }

  private static boolean exists(SourceFile file, int line) {
    return line >= 1 && line <= file.lineCount();
  }
}
