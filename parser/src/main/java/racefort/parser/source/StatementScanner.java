package racefort.parser.source;

import racefort.parser.source.PrescannedFile.Kind;

/**
 * Copies the statement field of each line into the table: it folds case, follows strings and
 * Hollerith constants, stops at comments and splits at semicolons.
 */
final class StatementScanner {
  static final int LABEL_DIGITS = 5;

  /** Finding a place in a run without blanks takes a walk, which this keeps short. */
  private static final int SQUEEZED_RUN = 128;

  private static final int STATEMENT_FIELD = 66;
  private static final byte[] FREE_FOLDING = folding(' ');
  private static final byte[] FIXED_FOLDING = folding(0);

  private final StatementTable table;
  private final Remarks remarks;
  private final boolean fixedForm;
  private final byte[] folding;
  private Kind kind = Kind.CODE;
  private int label;
  private int quote;
  private int hollerithLeft;
  private boolean doubtful;
  private boolean continued;

  StatementScanner(StatementTable table, Remarks remarks, boolean fixedForm) {
    this.table = table;
    this.remarks = remarks;
    this.fixedForm = fixedForm;
    this.folding = fixedForm ? FIXED_FOLDING : FREE_FOLDING;
  }

  /** What each byte becomes outside strings; 0 for those that need a closer look. */
  private static byte[] folding(int blank) {
    byte[] folded = new byte[256];
    for (int c = 1; c < folded.length; c++) {
      boolean special = "'\"!&;hH".indexOf(c) >= 0;
      folded[c] = (byte) (special ? 0 : Ascii.isBlank(c) ? blank : Ascii.lower(c));
    }
    return folded;
  }

  boolean inDirective() {
    return kind == Kind.DIRECTIVE;
  }

  /** The quote of the string that the last line left open, or 0. */
  int openQuote() {
    return quote;
  }

  void beginCode(int label) {
    finish();
    this.label = label;
  }

  void beginDirective(Line line, int sentinel) {
    finish();
    kind = Kind.DIRECTIVE;
    line.passOn(sentinel, table.origins, table.length, Origins.COPIED);
  }

  /** Adds a character that stands for the last line's ampersand. */
  void appendForAmpersand(char c) {
    if (table.length > table.begin) {
      table.append(c);
    }
  }

  /** Adds a range of a line and tells whether it ends with an ampersand. */
  boolean append(Line line, int from, int to) {
    doubtful |= line.doubtful;
    continued = false;
    int at = from;
    while (at < to) {
      if (table.length == table.begin && (at = skipToText(line, at, to)) == to) {
        break;
      }
      int manner = fixedForm ? Origins.SQUEEZED : Origins.COPIED;
      int stop = Math.min(to, line.passOn(at, table.origins, table.length, manner));
      stop = fixedForm ? Math.min(stop, at + SQUEEZED_RUN) : stop;
      table.reserve(stop - at);
      at = copyRun(line, at, stop, to);
    }
    if (hollerithLeft > 0 && fixedForm) {
      // A short line counts as padded with blanks.
      hollerithLeft -= Math.min(hollerithLeft - 1, Math.max(0, STATEMENT_FIELD - (to - from)));
      if (hollerithLeft == 1 && to - from < STATEMENT_FIELD) {
        hollerithLeft = 0;
        table.append('\'');
      }
    }
    return continued;
  }

  void finish() {
    if (hollerithLeft > 0) {
      table.append('\'');
    }
    if (doubtful && kind == Kind.CODE) {
      kind =
          StatementShapes.isStructural(table.text, table.begin, table.length)
              ? kind
              : Kind.TEMPLATED;
    } else if (doubtful) {
      // No directive parses with this in it, so its construct is undecided.
      table.append('?');
    }
    table.commit(kind, label, fixedForm);
    kind = Kind.CODE;
    label = 0;
    quote = 0;
    hollerithLeft = 0;
    doubtful = false;
  }

  private int skipToText(Line line, int at, int to) {
    at = Ascii.skipBlanks(line.bytes, at, to);
    if (at == to || !Ascii.isDigit(line.bytes[at]) || label != 0 || kind != Kind.CODE) {
      return at;
    }
    int value = 0;
    int after = at;
    while (after < to && after - at < LABEL_DIGITS && Ascii.isDigit(line.bytes[after])) {
      value = 10 * value + line.bytes[after++] - '0';
    }
    if (after == to || !(Ascii.isBlank(line.bytes[after]) || line.bytes[after] == '&')) {
      return at;
    }
    label = value;
    return Ascii.skipBlanks(line.bytes, after, to);
  }

  /** Copies up to {@code stop} or to where a new run must start; the field ends at {@code to}. */
  private int copyRun(Line line, int at, int stop, int to) {
    byte[] bytes = line.bytes;
    while (at < stop) {
      if (hollerithLeft > 0) {
        return copyHollerith(bytes, at, stop, to);
      } else if (quote != 0) {
        at = copyString(bytes, at, stop, to);
        continue;
      }
      at = copyPlain(bytes, at, stop);
      if (at == stop) {
        break;
      }
      int c = bytes[at++];
      if (c == '!') {
        if (Comments.isNotable(bytes, at, line.end)) {
          remarks.comments().add(line.span(at - 1, Ascii.trimEnd(bytes, at, line.end)));
        }
        return to;
      } else if (c == ';' && kind == Kind.CODE) {
        finish();
        doubtful = line.doubtful;
        return at;
      } else if (c == '&' && endsLine(bytes, at, to)) {
        continued = true;
        return Ascii.skipBlanks(bytes, at, to);
      } else if ((c | 0x20) == 'h' && beginHollerith()) {
        return at;
      }
      quote = Ascii.isQuote(c) ? c : 0;
      table.text[table.length++] = (byte) Ascii.lower(c);
    }
    return at;
  }

  private int copyPlain(byte[] bytes, int at, int stop) {
    byte[] text = table.text;
    byte[] folded = folding;
    int length = table.length;
    for (; at < stop; at++) {
      byte c = folded[bytes[at] & 0xFF];
      if (c != 0) {
        text[length++] = c;
      } else if (!Ascii.isBlank(bytes[at])) {
        break;
      }
    }
    table.length = length;
    return at;
  }

  private int copyString(byte[] bytes, int at, int stop, int to) {
    while (at < stop && quote != 0) {
      byte c = bytes[at++];
      if (c == '&' && !fixedForm && Ascii.skipBlanks(bytes, at, to) == to) {
        continued = true;
        return to;
      }
      table.text[table.length++] = Ascii.isBlank(c) ? (byte) ' ' : c;
      quote = c == quote ? 0 : quote;
    }
    return at;
  }

  private int copyHollerith(byte[] bytes, int at, int stop, int to) {
    while (at < stop && hollerithLeft > 0) {
      byte c = bytes[at++];
      if (c == '&' && !fixedForm && hollerithLeft > 1 && Ascii.skipBlanks(bytes, at, to) == to) {
        continued = true;
        return to;
      }
      table.text[table.length++] = Ascii.isBlank(c) ? (byte) ' ' : c;
      if (c == '\'') {
        table.append('\'');
        stop = at;
      }
      if (--hollerithLeft == 0) {
        table.append('\'');
      }
    }
    return at;
  }

  private static boolean endsLine(byte[] bytes, int at, int to) {
    int next = Ascii.skipBlanks(bytes, at, to);
    return next == to || bytes[next] == '!';
  }

  /** Called at an H: if a count precedes it, that count becomes an opening quote. */
  private boolean beginHollerith() {
    byte[] text = table.text;
    int digits = table.length;
    while (digits > table.begin && Ascii.isDigit(text[digits - 1])) {
      digits--;
    }
    if (digits == table.length
        || table.length - digits > 4
        || !StatementShapes.allowsHollerith(text, table.begin, digits)) {
      return false;
    }
    for (int at = digits; at < table.length; at++) {
      hollerithLeft = 10 * hollerithLeft + text[at] - '0';
    }
    if (hollerithLeft > 0) {
      table.length = digits;
      table.append('\'');
      table.origins.truncate(table.length);
    }
    return hollerithLeft > 0;
  }
}
