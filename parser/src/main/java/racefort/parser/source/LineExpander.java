package racefort.parser.source;

import org.jspecify.annotations.Nullable;

/** Rewrites a line of Fortran with its macros expanded and its C comments removed. */
final class LineExpander {

  /** In UTF-8; code that is pasted from a web page has it in place of blanks. */
  static final byte[] NO_BREAK_SPACE = {(byte) 0xC2, (byte) 0xA0};

  private final Macros macros;
  private final MacroExpander expander;
  private final CComments comments;

  /** Whether the last line had the opening of a template expression outside strings. */
  boolean sawTemplate;

  LineExpander(Macros macros, MacroExpander expander, CComments comments) {
    this.macros = macros;
    this.expander = expander;
    this.comments = comments;
  }

  /**
   * The line itself if nothing in it changes.
   *
   * @param quote that of the string in which {@code from} lies, or 0
   * @param mayContinue whether to give null for a call whose arguments go on in the next line
   */
  @Nullable Line expand(Line line, int from, int quote, boolean mayContinue) {
    sawTemplate = false;
    int at = nextChange(line, quote == 0 ? from : afterString(line, from, quote));
    return at == line.end ? line : rewrite(line, at, mayContinue);
  }

  /** The next macro name, C comment or no-break space, or else the line's end. */
  private int nextChange(Line line, int at) {
    byte[] bytes = line.bytes;
    int end = line.end;
    while ((at = macros.stops.next(bytes, at, end)) < end) {
      int c = bytes[at];
      int start = at++;
      if (Ascii.isNamePart(c)) {
        at = Ascii.nameEnd(bytes, at, end);
        if (macros.get(line, start, at) != null) {
          return start;
        } else if (c <= '9' && kindSuffix(line, start, at) < at) {
          return kindSuffix(line, start, at);
        }
      } else if (c == '!') {
        break;
      } else if (c == '{') {
        sawTemplate |= start > line.start && TemplateParser.isMark(bytes[start - 1]);
      } else if (c == NO_BREAK_SPACE[0]) {
        if (line.at(at) == NO_BREAK_SPACE[1]) {
          return start;
        }
      } else if (c != '/') {
        at = afterString(line, at, c);
      } else if (line.at(at) == '*' && line.at(at + 1) != '(') {
        return start;
      }
    }
    return end;
  }

  /** Where a macro that follows a number, as {@code _KIND_} in {@code 1.0_KIND_}, starts. */
  private int kindSuffix(Line line, int start, int end) {
    while (start < end && line.bytes[start] != '_') {
      start++;
    }
    return start < end && macros.get(line, start, end) != null ? start : end;
  }

  private static int afterString(Line line, int at, int quote) {
    while (at < line.end && line.bytes[at] != quote) {
      at++;
    }
    return Math.min(at + 1, line.end);
  }

  private @Nullable Line rewrite(Line line, int at, boolean mayContinue) {
    expander.moveTo(line);
    String text = line.text(line.start, line.end);
    LineBuilder out = new LineBuilder(line.file);
    int copied = line.start;
    for (; at < line.end; at = nextChange(line, at)) {
      if (line.bytes[at] == '/') {
        out.copy(line, copied, at);
        at = comments.skip(line, at + 2);
        copied = at;
        continue;
      } else if (line.bytes[at] == NO_BREAK_SPACE[0]) {
        out.copy(line, copied, at).generate(" ", line.span(at, at + NO_BREAK_SPACE.length));
        at += NO_BREAK_SPACE.length;
        copied = at;
        continue;
      }
      int nameEnd = Ascii.nameEnd(line.bytes, at, line.end);
      Macro macro = macros.get(line, at, nameEnd);
      StringBuilder expansion = new StringBuilder();
      int end =
          macro == null
              ? MacroExpander.NO_CALL
              : expander.expandCall(macro, text, nameEnd - line.start, false, expansion);
      if (end == MacroExpander.UNCLOSED && mayContinue) {
        return null;
      } else if (end >= 0) {
        out.copy(line, copied, at);
        copied = line.start + end;
        out.generate(expansion.toString(), line.span(at, copied));
      }
      at = Math.max(nameEnd, copied);
    }
    return out.copy(line, copied, line.end).buildInPlaceOf(line);
  }
}
