package racefort.parser.source;

import org.jspecify.annotations.Nullable;
import racefort.ir.Inventory.Problem;
import racefort.ir.Span;

/** The C preprocessor as Fortran compilers run it; it hands each active line to the prescanner. */
final class Preprocessor {
  private final InputReader reader;
  private final Prescanner prescanner;
  private final Macros macros;
  private final MacroExpander expander;
  private final CComments comments = new CComments();
  private final Conditionals conditionals;
  private final LineExpander lines;

  /** The groups that were open when the current file began, which it may not close. */
  private int outerGroups;

  private @Nullable Span commentStart;

  /** A directive that goes on in the next line. */
  private final StringBuilder directive = new StringBuilder();

  private @Nullable Line directiveStart;

  /** The lines so far of a macro call that goes on in the next line. */
  private @Nullable Line unclosedCall;

  private int callLines;

  Preprocessor(InputReader reader, Prescanner prescanner, Macros macros) {
    this.reader = reader;
    this.prescanner = prescanner;
    this.macros = macros;
    this.expander = new MacroExpander(macros);
    boolean fixedForm = prescanner instanceof FixedFormPrescanner;
    this.conditionals = new Conditionals(macros, expander, reader, fixedForm);
    this.lines = new LineExpander(macros, expander, comments);
  }

  /** Returns what {@link #endFile} needs. */
  int beginFile() {
    int outer = outerGroups;
    outerGroups = conditionals.depth();
    return outer;
  }

  void endFile(int outer) {
    if (comments.isOpen() && commentStart != null) {
      reader.remarks.report(Problem.Kind.UNPARSED, "/* without */", commentStart);
    }
    comments.reset();
    if (directiveStart != null) {
      execute(directiveStart);
    }
    flushCall();
    conditionals.closeDownTo(outerGroups);
    outerGroups = outer;
  }

  boolean hiding() {
    return conditionals.hiding();
  }

  /**
   * Takes the next line, unless it is template syntax and {@code declineTemplates} holds.
   *
   * @return whether it took the line
   */
  boolean accept(Line line, boolean declineTemplates) {
    if (directiveStart != null) {
      readDirective(directiveStart, line, line.start);
      return true;
    } else if (comments.isOpen()) {
      line =
          new LineBuilder(line.file).copy(line, comments.skip(line, line.start), line.end).build();
    }
    int first = line.firstNonBlank();
    if (first == line.end) {
      return true;
    }
    int c = line.bytes[first];
    if (TemplateParser.isMark(c) && !isContinuation(line, first)) {
      if (TemplateParser.startsLine(c, line.at(first + 1)) || line.at(first + 1) == '{') {
        if (declineTemplates) {
          return false;
        }
      } else if (c == '#') {
        readDirective(
            new LineBuilder(line.file).copy(line, first, line.end).build(), line, first + 1);
        return true;
      }
    }
    if (conditionals.hiding()) {
      if (!reader.isRereading()) {
        conditionals.noteHidden(line, first);
      }
      return true;
    }
    return (c == '"' && isErrorMessage()) || code(line, first, declineTemplates);
  }

  private boolean isContinuation(Line line, int first) {
    return first > line.start && prescanner.continues(line, first);
  }

  /** A string where a statement starts, under {@code #if}, is a portable way to say #error. */
  private boolean isErrorMessage() {
    return conditionals.depth() > 0
        && unclosedCall == null
        && prescanner instanceof FreeFormPrescanner free
        && !free.isOpen();
  }

  private boolean code(Line line, int first, boolean declineTemplates) {
    int from = prescanner.expandableFrom(line, first);
    if (from == line.end) {
      prescanner.accept(line, first);
      return true;
    } else if (unclosedCall != null && !continuesCall(unclosedCall, line, first)) {
      flushCall();
    } else if (unclosedCall != null) {
      line = joinCall(unclosedCall, line, from);
      first = line.firstNonBlank();
      from = prescanner.expandableFrom(line, first);
    }
    int quote = prescanner.continues(line, first) ? prescanner.scanner.openQuote() : 0;
    try {
      Line expanded = lines.expand(line, from, quote, callLines < Limits.MACRO_CALL_LINES);
      if (lines.sawTemplate && declineTemplates && callLines == 0) {
        comments.reset();
        return false;
      } else if (expanded == null) {
        unclosedCall =
            new LineBuilder(line.file).copy(line, line.start, line.end).buildInPlaceOf(line);
        callLines++;
        return true;
      }
      callLines = 0;
      commentStart = comments.isOpen() ? line.span() : null;
      prescanner.accept(expanded, expanded == line ? first : expanded.firstNonBlank());
    } catch (Limits.Exceeded exceeded) {
      callLines = 0;
      reader.refuse(exceeded.reason, line.span());
    }
    return true;
  }

  private boolean continuesCall(Line call, Line next, int first) {
    int last = call.at(Math.max(call.start, codeEnd(call) - 1));
    boolean startsStatement =
        (Ascii.isNamePart(last) || last == ')') && Ascii.isNamePart(next.at(first));
    return !startsStatement || prescanner.continues(next, first);
  }

  private int codeEnd(Line line) {
    return line.codeEnd(prescanner.expandableFrom(line, line.firstNonBlank()));
  }

  /** Joins the next line to a call, without the marks that continue it. */
  private Line joinCall(Line call, Line next, int from) {
    unclosedCall = null;
    int end = codeEnd(call);
    end -= end > call.start && (call.bytes[end - 1] == '&' || call.bytes[end - 1] == '\\') ? 1 : 0;
    LineBuilder joined = new LineBuilder(call.file).copy(call, call.start, end);
    from = Ascii.skipBlanks(next.bytes, from, next.end);
    if (next.at(from) == '&') {
      from++;
    } else {
      joined.generate(" ", next.span(from, from));
    }
    return joined.copy(next, from, next.end).buildInPlaceOf(call);
  }

  private void flushCall() {
    Line call = unclosedCall;
    unclosedCall = null;
    callLines = 0;
    if (call != null) {
      prescanner.accept(call, call.firstNonBlank());
    }
  }

  private void readDirective(Line start, Line line, int from) {
    boolean wasOpen = comments.isOpen();
    comments.appendStripped(line, from, directive);
    if (comments.isOpen() && !wasOpen) {
      commentStart = line.span();
    }
    int end = directive.length();
    while (end > 0 && Ascii.isBlank(directive.charAt(end - 1))) {
      end--;
    }
    directiveStart = start;
    if (end > 0 && directive.charAt(end - 1) == '\\') {
      directive.setLength(end - 1);
    } else if (!comments.isOpen()) {
      execute(start);
    }
  }

  private void execute(Line line) {
    String text = directive.toString().trim();
    directive.setLength(0);
    directiveStart = null;
    String keyword = text.substring(0, Ascii.nameEnd(text, 0));
    String rest = text.substring(keyword.length()).trim();
    Span span = line.span();
    expander.moveTo(line);
    switch (keyword) {
      case "if" -> conditionals.open(rest, span);
      case "ifdef" -> conditionals.open("defined " + firstName(rest), span);
      case "ifndef" -> conditionals.open("!defined " + firstName(rest), span);
      case "elif", "elseif", "elifdef", "elifndef", "else", "endif" ->
          continueGroup(keyword, rest, span);
      case "include", "include_next" -> include(rest, span);
      default -> {
        if (!conditionals.hiding()) {
          executeActive(keyword, rest, span);
        }
      }
    }
  }

  private void continueGroup(String keyword, String rest, Span span) {
    if (conditionals.depth() == outerGroups) {
      reader.remarks.report(Problem.Kind.UNPARSED, '#' + keyword + " without #if", span);
      return;
    }
    switch (keyword) {
      case "elifdef" -> conditionals.branch("defined " + firstName(rest), span);
      case "elifndef" -> conditionals.branch("!defined " + firstName(rest), span);
      case "else" -> conditionals.otherwise(span);
      case "endif" -> conditionals.close();
      default -> conditionals.branch(rest, span);
    }
  }

  private void executeActive(String keyword, String rest, Span span) {
    if (keyword.equals("define")) {
      String name = firstName(rest);
      boolean isDefault = rest.length() > name.length() && conditionals.isUnlessDefined(name);
      Macro macro = Macro.parse(rest, isDefault ? Macro.Origin.DEFAULT : Macro.Origin.FILE);
      if (macro == null) {
        reader.remarks.report(Problem.Kind.UNPARSED, "#define without a name", span);
      } else {
        macros.define(macro);
      }
    } else if (keyword.equals("undef")) {
      macros.undefine(firstName(rest));
    } else if (keyword.equals("pragma") && rest.equals("once")) {
      reader.includeOnlyOnce(span.file());
    }
  }

  private void include(String operand, Span span) {
    try {
      if (!conditionals.hiding() && !operand.startsWith("\"") && !operand.startsWith("<")) {
        operand = expander.expand(operand, false).trim();
      }
    } catch (Limits.Exceeded exceeded) {
      reader.refuse(exceeded.reason, span);
      return;
    }
    String delimited = delimitedName(operand);
    String name = delimited != null ? delimited : operand;
    if (conditionals.hiding()) {
      reader.noteHiddenInclude(name, span);
    } else {
      flushCall();
      reader.include(name, span);
    }
  }

  /** The name in the quotes or angle brackets with which an include's operand starts. */
  static @Nullable String delimitedName(String operand) {
    if (operand.isEmpty() || Ascii.isNamePart(operand.charAt(0))) {
      return null;
    }
    int close = operand.indexOf(operand.startsWith("<") ? '>' : operand.charAt(0), 1);
    return close > 0 ? operand.substring(1, close) : null;
  }

  private static String firstName(String text) {
    int start = text.startsWith("(") ? Ascii.skipBlanks(text, 1) : 0;
    return text.substring(start, Ascii.nameEnd(text, start));
  }
}
