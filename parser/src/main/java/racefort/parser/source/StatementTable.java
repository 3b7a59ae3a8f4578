package racefort.parser.source;

import java.util.Arrays;
import racefort.ir.Inventory.Problem;
import racefort.ir.SourceFile;
import racefort.ir.Span;
import racefort.parser.source.PrescannedFile.Kind;

/** The text and the statements of one input while they are being collected. */
final class StatementTable {
  final Origins origins;
  byte[] text;
  int length;

  /** Where the statement that is being collected starts. */
  int begin;

  private final SourceFile file;
  private final Remarks remarks;
  private int[] starts;
  private int[] traits;
  private int count;

  StatementTable(SourceFile file, Remarks remarks) {
    this.file = file;
    this.remarks = remarks;
    int size = file.bytes().length;
    text = new byte[size / 4 * 3 + 1024];
    origins = new Origins(size / 48 + 32);
    starts = new int[size / 64 + 32];
    traits = new int[starts.length];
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
            | kind.ordinal();
    starts[count] = length;
    begin = length;
  }

  /** Adds a statement whose text means nothing. */
  void commitOpaque(Kind kind, Span span) {
    origins.add(length, span.file(), span.start(), span.end());
    append('?');
    commit(kind, 0, false);
  }

  PrescannedFile finish() {
    origins.trim();
    return new PrescannedFile(
        file,
        Arrays.copyOf(text, length),
        Arrays.copyOf(starts, count + 1),
        Arrays.copyOf(traits, count),
        origins,
        remarks);
  }

  private Span currentSpan() {
    return origins.span(text, begin, length);
  }
}
