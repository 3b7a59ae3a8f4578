package racefort.parser.source;

import java.util.Arrays;
import racefort.ir.Inventory.Problem;
import racefort.ir.SourceFile;
import racefort.ir.Span;
import racefort.parser.source.PrescannedFile.Kind;

/** The text and the statements of an input while they are being collected. */
final class StatementTable {
  private static final int INITIAL_STATEMENTS = 512;

  final Origins origins = new Origins(INITIAL_STATEMENTS);
  byte[] text = new byte[64 * INITIAL_STATEMENTS];
  int length;

  /** Where the statement that is being collected starts. */
  int begin;

  private Remarks remarks = new Remarks();
  private int[] starts = new int[INITIAL_STATEMENTS];
  private int[] traits = new int[INITIAL_STATEMENTS];
  private int count;

  Remarks remarks() {
    return remarks;
  }

  /** Makes room for some more text and for what closes a statement. */
  void reserve(int more) {
    int needed = length + more + 4;
    if (needed > text.length) {
      text = Arrays.copyOf(text, needed + needed / 2);
    }
  }

  void append(char c) {
    reserve(1);
    text[length++] = (byte) c;
  }

  /** Ends the statement that is being collected, unless it is empty. */
  void commit(Kind kind, int label, boolean fixedForm) {
    length = Ascii.trimEnd(text, begin, length);
    origins.truncate(length);
    if (length == begin) {
      return;
    }
    if (length - begin > Limits.STATEMENT_CHARACTERS) {
      length = begin + 1;
      origins.truncate(length);
      kind = Kind.REFUSED;
      String reason = "a statement is longer than " + Limits.STATEMENT_CHARACTERS + " characters";
      remarks.report(Problem.Kind.LIMIT, reason, currentSpan());
    } else if (kind == Kind.TEMPLATED) {
      remarks.report(Problem.Kind.TEMPLATED, "a template call", currentSpan());
    }
    append('\n');
    if (count + 1 == starts.length) {
      starts = Arrays.copyOf(starts, 2 * starts.length);
      traits = Arrays.copyOf(traits, starts.length);
    }
    traits[count++] =
        label << PrescannedFile.LABEL_SHIFT
            | (fixedForm ? PrescannedFile.FIXED_FORM : 0)
            | PrescannedFile.KINDS.indexOf(kind);
    starts[count] = length;
    begin = length;
  }

  /** Adds a statement whose text means nothing. */
  void commitOpaque(Kind kind, Span span) {
    origins.add(length, span.file(), span.start(), span.end());
    append('?');
    commit(kind, 0, false);
  }

  /** Moves out all that has been collected, and leaves the table ready for another input. */
  PrescannedFile drain(SourceFile file, int lines, Spellings spellings) {
    PrescannedFile drained =
        new PrescannedFile(
            file,
            lines,
            Arrays.copyOf(text, length),
            spellings,
            Arrays.copyOf(starts, count + 1),
            Arrays.copyOf(traits, count),
            origins.drain(),
            remarks);
    remarks = new Remarks();
    length = 0;
    begin = 0;
    count = 0;
    return drained;
  }

  private Span currentSpan() {
    return origins.span(text, begin, length);
  }
}
