package racefort.parser.source;

import racefort.ir.Span;
import racefort.parser.source.PrescannedFile.Kind;

/** Joins preprocessed lines into logical statements; a subclass knows one source form. */
abstract sealed class Prescanner permits FreeFormPrescanner, FixedFormPrescanner {
  final StatementScanner scanner;
  private final StatementTable table;
  private final Remarks remarks;
  private final InputReader reader;

  Prescanner(InputReader reader, boolean fixedForm) {
    this.reader = reader;
    this.remarks = reader.remarks;
    this.table = reader.table;
    this.scanner = new StatementScanner(table, remarks, fixedForm);
  }

  abstract void accept(Line line, int firstNonBlank);

  /** Where macros may start on a line: after its sentinel, or at its end if it is a comment. */
  abstract int expandableFrom(Line line, int firstNonBlank);

  /** Whether a line goes on with the statement before it, whatever its first character is. */
  abstract boolean continues(Line line, int firstNonBlank);

  /** Ends the statement that is open, even if it was to be continued. */
  abstract void flush();

  void addOpaque(Kind kind, Span span) {
    flush();
    table.commitOpaque(kind, span);
  }

  void comment(Line line, int mark) {
    if (Comments.isNotable(line.bytes, mark + 1, line.end)) {
      remarks.comments().add(line.span(mark, Ascii.trimEnd(line.bytes, mark, line.end)));
    }
  }

  /** If a range of a line is an INCLUDE, reads the file that it names. */
  boolean followInclude(Line line, int from, int to) {
    int after = Ascii.afterSpacedWord(line.bytes, from, to, "include");
    if (after < 0) {
      return false;
    }
    int open = Ascii.skipBlanks(line.bytes, after, to);
    int close = Ascii.trimEnd(line.bytes, open, Ascii.commentStart(line.bytes, open, to)) - 1;
    if (close <= open || !Ascii.isQuote(line.at(open)) || line.at(close) != line.at(open)) {
      return false;
    }
    flush();
    int first = Ascii.skipBlanks(line.bytes, from, to);
    reader.include(line.text(open + 1, close).strip(), line.span(first, close + 1));
    flush();
    return true;
  }
}
