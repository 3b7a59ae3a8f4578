package racefort.parser.source;

/** Free form: a line that ends with an ampersand goes on with the next that is no comment. */
final class FreeFormPrescanner extends Prescanner {
  private boolean open;

  FreeFormPrescanner(InputReader reader) {
    super(reader, false);
  }

  @Override
  void accept(Line line, int first) {
    if (first == line.end) {
      return;
    } else if (line.bytes[first] != '!') {
      code(line, first);
    } else if (isDirective(line, first)) {
      directive(line, first);
    } else if (isConditional(line, first)) {
      int text = Ascii.skipBlanks(line.bytes, first + 2, line.end);
      if (line.at(text) == '!') {
        comment(line, text);
      } else if (text < line.end) {
        code(line, text);
      }
    } else {
      comment(line, first);
    }
  }

  @Override
  int expandableFrom(Line line, int first) {
    if (line.at(first) != '!') {
      return first;
    } else if (isDirective(line, first)) {
      return first + Comments.SENTINEL_LENGTH;
    }
    return isConditional(line, first) ? first + 2 : line.end;
  }

  @Override
  boolean continues(Line line, int first) {
    return open && scanner.openQuote() != 0;
  }

  @Override
  void flush() {
    if (open) {
      // Keeping the ampersand keeps a statement that was cut short from parsing.
      scanner.appendForAmpersand('&');
      open = false;
    }
    scanner.finish();
  }

  /** Whether the last line ended with an ampersand. */
  boolean isOpen() {
    return open;
  }

  private boolean isDirective(Line line, int mark) {
    if (!Comments.isSentinelAt(line, mark + 1)) {
      return false;
    }
    int next = line.at(mark + Comments.SENTINEL_LENGTH);
    boolean onlyContinued =
        next == '&'
            && Ascii.skipBlanks(line.bytes, mark + Comments.SENTINEL_LENGTH + 1, line.end)
                == line.end;
    return next == 0 || Ascii.isBlank(next) || onlyContinued || (open && scanner.inDirective());
  }

  private boolean isConditional(Line line, int mark) {
    if (line.at(mark + 1) != '$') {
      return false;
    }
    int next = line.at(mark + 2);
    if (open && !scanner.inDirective()) {
      return next == '&' || Ascii.isBlank(next);
    }
    return Ascii.isBlank(next)
        && !Comments.isDetachedSentinel(line, mark + 2)
        && line.at(Ascii.skipBlanks(line.bytes, mark + 2, line.end)) != '&';
  }

  private void code(Line line, int first) {
    if (open && scanner.inDirective()) {
      flush();
    }
    if (open) {
      resume(line, first);
    } else if ((line.bytes[first] | 0x20) != 'i' || !followInclude(line, first, line.end)) {
      append(line, first);
    }
  }

  private void directive(Line line, int mark) {
    int text = Ascii.skipBlanks(line.bytes, mark + Comments.SENTINEL_LENGTH, line.end);
    if (open && scanner.inDirective()) {
      resume(line, text);
    } else {
      flush();
      scanner.beginDirective(line, mark);
      append(line, text);
    }
  }

  private void resume(Line line, int first) {
    if (line.at(first) != '&') {
      if (scanner.openQuote() == 0) {
        scanner.appendForAmpersand(' ');
      }
      append(line, first);
      return;
    }
    // An ampersand alone on its line, as an empty macro leaves it, continues the statement.
    int next = Ascii.skipBlanks(line.bytes, first + 1, line.end);
    if (next < line.end || scanner.inDirective()) {
      append(line, first + 1);
    }
  }

  private void append(Line line, int from) {
    open = scanner.append(line, from, line.end);
    if (!open) {
      scanner.finish();
    }
  }
}
