package racefort.parser.source;

import java.util.HashMap;
import java.util.Map;
import racefort.ir.SourceFile;

/** Fixed form: a label in columns 1 to 5, a continuation mark in 6, the statement from 7 on. */
final class FixedFormPrescanner extends Prescanner {
  /** The 0-based column of the continuation mark. */
  static final int MARK = 5;

  static final int STANDARD_LENGTH = 72;

  private final int givenLength;
  private final Map<SourceFile, Integer> lengths = new HashMap<>(2);

  /** A {@code lineLength} of 0 is told from each file's content. */
  FixedFormPrescanner(InputReader reader, int lineLength) {
    super(reader, true);
    this.givenLength = lineLength;
  }

  static boolean isCommentMark(int c) {
    return c == '*' || c == '!' || (c | 0x20) == 'c' || (c | 0x20) == 'd';
  }

  @Override
  void accept(Line line, int first) {
    if (first == line.end) {
      return;
    } else if (first == line.start && isCommentMark(line.bytes[first])) {
      if (isDirective(line)) {
        directive(line);
      } else if (isConditional(line)) {
        code(line, line.start + 2);
      } else {
        comment(line, first);
      }
    } else {
      code(line, line.start);
    }
  }

  @Override
  int expandableFrom(Line line, int first) {
    if (first == line.start && isCommentMark(line.at(first))) {
      boolean active = isDirective(line) || isConditional(line);
      return active ? Math.min(line.end, line.start + MARK + 1) : line.end;
    }
    return continues(line, first) ? first + 1 : first;
  }

  @Override
  boolean continues(Line line, int first) {
    return isContinuationMark(line, first);
  }

  /** Whether a line's first character marks it as a continuation, in column 6 or after a tab. */
  static boolean isContinuationMark(Line line, int first) {
    int c = line.at(first);
    if (first == line.start + 1 && line.bytes[line.start] == '\t') {
      return c >= '1' && c <= '9';
    }
    return first == line.start + MARK
        && c != 0
        && c != '0'
        && Ascii.startsWith(line.bytes, line.start, line.end, "     ");
  }

  @Override
  void flush() {
    scanner.finish();
  }

  private static boolean isDirective(Line line) {
    return Comments.isSentinelAt(line, line.start + 1);
  }

  private static boolean isConditional(Line line) {
    if (line.at(line.start + 1) != '$') {
      return false;
    }
    int at = line.start + 2;
    for (; at < Math.min(line.end, line.start + MARK) && line.bytes[at] != '\t'; at++) {
      if (line.bytes[at] != ' ' && !Ascii.isDigit(line.bytes[at])) {
        return false;
      }
    }
    return !Comments.isDetachedSentinel(line, at);
  }

  private void directive(Line line) {
    int mark = line.at(line.start + MARK);
    int field = Math.min(line.end, line.start + MARK + 1);
    boolean initial = mark == 0 || mark == '0' || Ascii.isBlank(mark);
    if (!initial && !scanner.inDirective()) {
      comment(line, line.start);
      return;
    } else if (initial) {
      scanner.beginDirective(line, line.start);
    }
    scanner.append(line, field, fieldEnd(line, field));
  }

  private void code(Line line, int at) {
    int label = 0;
    int markAt = line.start + MARK;
    for (; at < markAt && (line.at(at) == ' ' || Ascii.isDigit(line.at(at))); at++) {
      label = line.at(at) == ' ' ? label : 10 * label + line.at(at) - '0';
    }
    int c = line.at(at);
    boolean continuation;
    if (c == '\t') {
      continuation = label == 0 && line.at(at + 1) >= '1' && line.at(at + 1) <= '9';
      at += continuation ? 2 : 1;
    } else {
      continuation = at == markAt ? c != 0 && c != '0' && !Ascii.isBlank(c) : c == '&';
      at += c != 0 && (at == markAt || continuation) ? 1 : 0;
    }
    int end = fieldEnd(line, at);
    int first = Ascii.skipBlanks(line.bytes, at, end);
    if (continuation) {
      if (scanner.inDirective()) {
        flush();
      }
      scanner.append(line, at, end);
    } else if (label == 0 && line.at(first) == '!') {
      comment(line, first);
    } else if (label != 0 || (first < end && !followInclude(line, first, end))) {
      scanner.beginCode(label);
      scanner.append(line, at, end);
    }
  }

  /** Where the statement field that starts at {@code field}, in column 7, ends. */
  private int fieldEnd(Line line, int field) {
    int columns = line.end - field - line.growth + MARK + 1;
    int length = givenLength > 0 ? givenLength : STANDARD_LENGTH;
    if (columns > length && givenLength == 0) {
      Integer known = lengths.get(line.file);
      length = known != null ? known : SourceForms.fixedLineLength(line.file);
      lengths.put(line.file, length);
    }
    return columns > length ? Math.max(field, line.end - (columns - length)) : line.end;
  }
}
