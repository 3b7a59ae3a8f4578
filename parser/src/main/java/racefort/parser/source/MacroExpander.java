package racefort.parser.source;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Expands macro calls as the preprocessors of Fortran compilers do, taking both the traditional and
 * the standard ways to make strings and to paste.
 */
final class MacroExpander {
  /** In place of a call's end: a function-like macro's name without fitting arguments. */
  static final int NO_CALL = -1;

  /** In place of a call's end: the arguments go on past the text. */
  static final int UNCLOSED = -2;

  /** Searching this many parameters is charged as one character. */
  private static final int PARAMETERS_PER_CHARACTER = 16;

  private final Macros macros;
  private final List<Macro> active = new ArrayList<>();
  private @Nullable Line line;
  private int depth;
  private long spent;
  private long lineLimit;

  MacroExpander(Macros macros) {
    this.macros = macros;
  }

  /** Starts on a new line, which has a budget of its own. */
  void moveTo(Line next) {
    line = next;
    active.clear();
    depth = 0;
    lineLimit = spent + Limits.EXPANSION_PER_LINE;
  }

  boolean isSpent() {
    return spent > Limits.EXPANSION_PER_INPUT;
  }

  /** Expands all calls in a text; in a condition, what {@code defined} asks about is left. */
  String expand(String text, boolean condition) {
    if (++depth > Limits.NESTING) {
      throw new Limits.Exceeded("macro calls are nested more than " + Limits.NESTING + " deep");
    }
    spend(text.length() + 1);
    StringBuilder out = new StringBuilder(text.length() + 16);
    boolean afterDefined = false;
    for (int at = 0; at < text.length(); ) {
      char c = text.charAt(at);
      int end = Ascii.isQuote(c) ? Ascii.stringEnd(text, at) : Ascii.nameEnd(text, at);
      end = Math.max(end, at + 1);
      int callEnd = NO_CALL;
      if (Ascii.isNameStart(c)) {
        String name = text.substring(at, end);
        Macro macro = afterDefined ? null : macros.get(name);
        afterDefined = condition && name.equals("defined");
        callEnd = macro == null ? NO_CALL : expandCall(macro, text, end, condition, out);
      }
      if (callEnd < 0) {
        out.append(text, at, end);
      }
      at = callEnd < 0 ? end : callEnd;
    }
    depth--;
    return out.toString();
  }

  /** Appends the expansion of the call whose name ends at {@code at}, and returns its end. */
  int expandCall(Macro macro, String text, int at, boolean condition, StringBuilder out) {
    for (Macro outer : active) {
      if (outer.name().equals(macro.name())) {
        return NO_CALL;
      }
    }
    List<String> parameters = macro.parameters();
    List<String> arguments = new ArrayList<>(4);
    int end = parameters == null ? at : readArguments(macro, parameters, text, at, arguments);
    if (end < 0) {
      return end;
    }
    String body = substitute(macro, parameters == null ? List.of() : parameters, arguments);
    active.add(macro);
    String expansion = expand(body, condition);
    active.remove(active.size() - 1);
    spend(expansion.length());

    // The expansion may end in the name of a macro whose arguments follow the call.
    int tail = expansion.length();
    while (tail > 0 && Ascii.isNamePart(expansion.charAt(tail - 1))) {
      tail--;
    }
    out.append(expansion, 0, tail);
    Macro last =
        text.startsWith("(", Ascii.skipBlanks(text, end))
            ? macros.get(expansion.substring(tail))
            : null;
    if (last != null && last.parameters() != null && depth < Limits.NESTING) {
      depth++;
      int further = expandCall(last, text, end, condition, out);
      depth--;
      if (further != NO_CALL) {
        return further;
      }
    }
    out.append(expansion, tail, expansion.length());
    return end;
  }

  private int readArguments(
      Macro macro, List<String> parameters, String text, int at, List<String> arguments) {
    at = Ascii.skipBlanks(text, at);
    if (!text.startsWith("(", at)) {
      return NO_CALL;
    }
    int start = at + 1;
    for (int nesting = 0; at < text.length(); at++) {
      char c = text.charAt(at);
      boolean takesRest = macro.variadic() && arguments.size() == parameters.size() - 1;
      if (Ascii.isQuote(c)) {
        at = Ascii.stringEnd(text, at) - 1;
      } else if (c == '(') {
        nesting++;
      } else if ((c == ')' && --nesting == 0) || (c == ',' && nesting == 1 && !takesRest)) {
        spend(at - start);
        arguments.add(text.substring(start, at).trim());
        start = at + 1;
        if (c == ')') {
          return fit(macro, parameters, arguments) ? start : NO_CALL;
        }
      }
    }
    spend(at - start);
    return UNCLOSED;
  }

  private static boolean fit(Macro macro, List<String> parameters, List<String> arguments) {
    if (macro.variadic() && arguments.size() == parameters.size() - 1) {
      arguments.add("");
    }
    return arguments.size() == parameters.size()
        || (parameters.isEmpty() && arguments.size() == 1 && arguments.get(0).isEmpty());
  }

  private String substitute(Macro macro, List<String> parameters, List<String> arguments) {
    String body = bodyOf(macro);
    if (parameters.isEmpty() && body.indexOf('#') < 0 && body.indexOf(CComments.GLUE) < 0) {
      return body;
    }
    StringBuilder out = new StringBuilder(body.length() + 32);
    char quote = 0;
    boolean pasting = false;
    for (int at = 0; at < body.length(); ) {
      char c = body.charAt(at);
      if (quote == 0 && body.startsWith("##", at)) {
        while (!out.isEmpty() && Ascii.isBlank(out.charAt(out.length() - 1))) {
          out.setLength(out.length() - 1);
        }
        at = Ascii.skipBlanks(body, at + 2);
        pasting = true;
        continue;
      }
      int name = c == '#' && quote == 0 ? Ascii.skipBlanks(body, at + 1) : at;
      int end = Ascii.nameEnd(body, name);
      spend(parameters.size() / PARAMETERS_PER_CHARACTER);
      int index = end > name ? parameters.indexOf(body.substring(name, end)) : -1;
      if (index < 0) {
        end = name > at ? at + 1 : Math.max(end, at + 1);
        out.append(body, at, c == CComments.GLUE ? at : end);
        quote = (char) Ascii.quoteAfter(quote, c);
      } else {
        String argument = arguments.get(index);
        spend(argument.length());
        if (name > at) {
          out.append('"').append(withDoubled('"', argument)).append('"');
        } else if (quote != 0) {
          out.append(withDoubled(quote, argument));
        } else if (pasting
            && argument.isEmpty()
            && !out.isEmpty()
            && out.charAt(out.length() - 1) == ',') {
          out.setLength(out.length() - 1);
        } else {
          boolean raw = pasting || body.startsWith("##", Ascii.skipBlanks(body, end));
          out.append(raw ? argument : expand(argument, false));
        }
      }
      pasting = false;
      at = end;
    }
    return out.toString();
  }

  private String bodyOf(Macro macro) {
    if (macro.origin() == Macro.Origin.OPTION && line != null) {
      if (macro.name().equals(Macros.LINE)) {
        return Integer.toString(line.number());
      } else if (macro.name().equals(Macros.FILE)) {
        String name = String.valueOf(line.file.path().getFileName());
        return '"' + withDoubled('"', name.replace('\n', ' ')) + '"';
      }
    }
    return macro.body();
  }

  private static String withDoubled(char quote, String text) {
    return text.indexOf(quote) < 0 ? text : text.replace("" + quote, "" + quote + quote);
  }

  private void spend(int characters) {
    spent += characters;
    if (isSpent()) {
      throw new Limits.Exceeded(
          "macros expand to more than " + Limits.EXPANSION_PER_INPUT + " characters in one file");
    } else if (spent > lineLimit) {
      throw new Limits.Exceeded(
          "macros expand to more than " + Limits.EXPANSION_PER_LINE + " characters in one line");
    }
  }
}
