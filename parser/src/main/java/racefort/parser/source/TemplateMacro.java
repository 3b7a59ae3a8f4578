package racefort.parser.source;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import racefort.parser.python.Evaluator;
import racefort.parser.python.Term;
import racefort.parser.python.Unknown;
import racefort.parser.python.Variables;

/** A macro of {@code #:def}, whose value is the text that its body renders. */
final class TemplateMacro implements Evaluator.Function {
  private final Template.Definition definition;
  private final Variables home;
  private final TemplateRenderer renderer;
  private final Evaluator evaluator;

  TemplateMacro(
      Template.Definition definition,
      Variables home,
      TemplateRenderer renderer,
      Evaluator evaluator) {
    this.definition = definition;
    this.home = home;
    this.renderer = renderer;
    this.evaluator = evaluator;
  }

  @Override
  public Object call(List<Object> arguments, Map<String, Object> keywords) {
    Variables scope = new Variables(home);
    int next = 0;
    for (Term parameter : definition.signature().parts()) {
      boolean keyword = parameter.form() == Term.Form.KEYWORD;
      String name = parameter.text();
      Object value;
      if (keyword && name.equals("*")) {
        name = parameter.part(0).text();
        value = arguments.subList(next, arguments.size());
        next = arguments.size();
      } else if (keywords.containsKey(name)) {
        value = keywords.get(name);
      } else if (next < arguments.size()) {
        value = arguments.get(next++);
      } else if (keyword) {
        value = evaluator.valueOrNull(parameter.part(0), home);
      } else {
        throw new Unknown();
      }
      scope.set(name, value, List.of());
    }
    if (next < arguments.size()) {
      throw new Unknown();
    }
    TemplateOutput.Capture capture = new TemplateOutput.Capture();
    renderer.render(definition.body(), scope, capture);
    return capture.value();
  }

  /** Makes the call {@code name(a, key=b)}, whose arguments are plain text. */
  static Object callDirectly(String call, Variables scope) {
    int nameEnd = Ascii.nameEnd(call, 0);
    int open = Ascii.skipBlanks(call, nameEnd);
    Variables.Binding binding = scope.find(call.substring(0, nameEnd));
    if (binding == null
        || !(binding.value() instanceof TemplateMacro macro)
        || !call.startsWith("(", open)
        || !call.endsWith(")")) {
      throw new Unknown();
    }
    List<Object> arguments = new ArrayList<>();
    Map<String, Object> keywords = new HashMap<>();
    for (String argument : splitArguments(call.substring(open + 1, call.length() - 1))) {
      int keyEnd = Ascii.nameEnd(argument, 0);
      int equals = Ascii.skipBlanks(argument, keyEnd);
      if (keyEnd > 0 && argument.startsWith("=", equals) && !argument.startsWith("==", equals)) {
        keywords.put(
            argument.substring(0, keyEnd), withoutBraces(argument.substring(equals + 1).trim()));
      } else {
        arguments.add(withoutBraces(argument));
      }
    }
    return macro.call(arguments, keywords);
  }

  private static List<String> splitArguments(String text) {
    List<String> arguments = new ArrayList<>();
    int start = 0;
    int depth = 0;
    for (int at = 0; at < text.length(); at++) {
      char c = text.charAt(at);
      if (Ascii.isQuote(c)) {
        at = Ascii.stringEnd(text, at) - 1;
      } else if (c == ',' && depth == 0) {
        arguments.add(text.substring(start, at).trim());
        start = at + 1;
      } else {
        depth += "([{".indexOf(c) >= 0 ? 1 : ")]}".indexOf(c) >= 0 ? -1 : 0;
      }
    }
    if (!text.isBlank()) {
      arguments.add(text.substring(start).trim());
    }
    return arguments;
  }

  private static String withoutBraces(String text) {
    return text.startsWith("{") && text.endsWith("}") ? text.substring(1, text.length() - 1) : text;
  }
}
