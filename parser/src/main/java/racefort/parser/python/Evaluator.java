package racefort.parser.python;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import racefort.parser.python.Term.Form;

/**
 * Works out the values of template expressions. It is no Python: it has no statements, imports or
 * attributes, touches nothing outside itself, and gives up when its budget is spent.
 */
public final class Evaluator {
  /** A macro that a template defines. */
  public interface Function {
    Object call(List<Object> arguments, Map<String, Object> keywords);
  }

  private static final int DEEPEST = 400;
  private static final int DEEPEST_VALUE = 20;

  /** Handling one character or element of a value costs 1, and evaluating a term this much. */
  private static final int TERM_COST = 8;

  private final Set<String> options = new LinkedHashSet<>();
  private long budget;
  private int depth;

  public Evaluator(long budget) {
    this.budget = budget;
  }

  /** Takes from the budget and tells whether some was left. */
  public boolean spend(long amount) {
    budget -= amount;
    return budget >= 0;
  }

  /** The options that might change what has been evaluated since the last call. */
  public List<String> takeOptions() {
    List<String> taken = List.copyOf(options);
    options.clear();
    return taken;
  }

  public @Nullable Object valueOrNull(Term term, Variables scope) {
    try {
      return value(term, scope);
    } catch (Unknown unknown) {
      return null;
    }
  }

  public Object value(Term term, Variables scope) {
    try {
      if (++depth > DEEPEST || !spend(TERM_COST)) {
        throw new Unknown();
      }
      Object value = compute(term, scope);
      int weight = Values.weight(value, Values.LARGEST, DEEPEST_VALUE);
      spend(weight);
      Values.checkSize(weight);
      return value;
    } finally {
      depth--;
    }
  }

  private Object compute(Term term, Variables scope) {
    return switch (term.form()) {
      case NAME -> lookUp(term.text(), scope);
      case INTEGER -> Builtins.parseInteger(term.text());
      case STRING -> term.text();
      case INTERPOLATED -> format(term.text(), List.of(), scope);
      case LIST -> values(term.parts(), scope);
      case DICTIONARY -> dictionary(values(term.parts(), scope));
      case COMPREHENSION -> comprehend(term, 1, new Variables(scope), new ArrayList<>());
      case UNARY ->
          term.text().equals("not")
              ? (Object) !Values.isTrue(value(term.part(0), scope))
              : (Object) (-Values.integer(value(term.part(0), scope)));
      case BINARY -> binary(term, scope);
      case CONDITIONAL ->
          value(term.part(Values.isTrue(value(term.part(0), scope)) ? 1 : 2), scope);
      case CALL, METHOD -> call(term, List.of(), scope);
      case INDEX -> Values.index(value(term.part(0), scope), value(term.part(1), scope));
      case SLICE -> {
        List<Object> parts = values(term.parts(), scope);
        yield Values.slice(parts.get(0), parts.get(1), parts.get(2), parts.get(3));
      }
      case KEYWORD, UNKNOWN -> throw new Unknown();
    };
  }

  private Object lookUp(String name, Variables scope) {
    Variables.Binding binding = scope.find(name);
    if (binding != null && binding.value() != null) {
      options.addAll(binding.options());
      return binding.value();
    }
    return switch (name) {
      case "True" -> true;
      case "False" -> false;
      case "None" -> Values.NONE;
      default -> throw new Unknown();
    };
  }

  private List<Object> values(List<Term> terms, Variables scope) {
    List<Object> values = new ArrayList<>(terms.size());
    for (Term term : terms) {
      values.add(value(term, scope));
    }
    return values;
  }

  private static Object dictionary(List<Object> keysAndValues) {
    List<Object> pairs = new ArrayList<>();
    for (int at = 0; at < keysAndValues.size(); at += 2) {
      pairs.add(keysAndValues.subList(at, at + 2));
    }
    return Builtins.dictionary(pairs);
  }

  private List<Object> comprehend(Term term, int clause, Variables scope, List<Object> results) {
    if (clause == term.parts().size()) {
      results.add(value(term.part(0), scope));
      return results;
    }
    Values.checkSize(DEEPEST_VALUE - clause);
    for (Object item : Values.items(value(term.part(clause + 1), scope))) {
      scope.assign(term.part(clause), item, List.of());
      if (Values.isTrue(value(term.part(clause + 2), scope))) {
        comprehend(term, clause + 3, scope, results);
      }
    }
    return results;
  }

  private Object binary(Term term, Variables scope) {
    boolean and = term.text().equals("and");
    if (!and && !term.text().equals("or")) {
      return Values.apply(term.text(), value(term.part(0), scope), value(term.part(1), scope));
    }
    Object left = valueOrNull(term.part(0), scope);
    if (left != null && Values.isTrue(left) != and) {
      // The other side is skipped, but an option that changes the result may have to change it too.
      if (and && !options.isEmpty()) {
        noteIfFalse(term.part(1), scope);
      }
      return left;
    }
    Object right = value(term.part(1), scope);
    if (left == null && Values.isTrue(right) == and) {
      throw new Unknown();
    }
    return right;
  }

  private void noteIfFalse(Term term, Variables scope) {
    List<String> before = takeOptions();
    Object value = valueOrNull(term, scope);
    List<String> own = takeOptions();
    options.addAll(before);
    if (value != null && !Values.isTrue(value)) {
      options.addAll(own);
    }
  }

  /** Makes a call with some more positional arguments than it spells out. */
  public Object call(Term call, List<Object> further, Variables scope) {
    List<Object> arguments = new ArrayList<>();
    Map<String, Object> keywords = new HashMap<>();
    for (Term part : call.parts()) {
      if (part.form() != Form.KEYWORD) {
        arguments.add(value(part, scope));
      } else if (part.text().equals("*")) {
        arguments.addAll(Values.items(value(part.part(0), scope)));
      } else {
        keywords.put(part.text(), value(part.part(0), scope));
      }
    }
    arguments.addAll(further);
    if (call.form() == Form.METHOD) {
      return callMethod(arguments.remove(0), call.text(), arguments, keywords);
    }
    Variables.Binding binding = scope.find(call.text());
    if (binding != null && binding.value() instanceof Function function) {
      return function.call(arguments, keywords);
    } else if (binding != null || !keywords.isEmpty() || arguments.isEmpty()) {
      throw new Unknown();
    }
    boolean asks = call.text().equals("defined") || call.text().equals("getvar");
    return asks ? askFor(call.text(), arguments, scope) : Builtins.call(call.text(), arguments);
  }

  private Object askFor(String question, List<Object> arguments, Variables scope) {
    String name = Values.text(arguments.get(0));
    Variables.Binding binding = scope.find(name);
    options.addAll(binding == null ? List.of("-D" + name) : binding.options());
    if (question.equals("defined")) {
      return binding != null;
    }
    return binding != null
        ? lookUp(name, scope)
        : arguments.size() > 1 ? arguments.get(1) : Values.NONE;
  }

  private Object callMethod(
      Object receiver, String name, List<Object> arguments, Map<String, Object> keywords) {
    if (receiver instanceof String text && name.equals("format")) {
      Variables fields = new Variables(null);
      for (Map.Entry<String, Object> keyword : keywords.entrySet()) {
        fields.set(keyword.getKey(), keyword.getValue(), List.of());
      }
      return format(text, arguments, fields);
    } else if (!keywords.isEmpty()) {
      throw new Unknown();
    }
    return Builtins.method(receiver, name, arguments);
  }

  /** Fills the braces of an f-string or of {@code str.format}. */
  private String format(String pattern, List<Object> arguments, Variables scope) {
    StringBuilder text = new StringBuilder();
    long next = 0;
    for (int at = 0; at < pattern.length(); at++) {
      char c = pattern.charAt(at);
      if (pattern.startsWith("{{", at) || pattern.startsWith("}}", at)) {
        at++;
      } else if (c == '{') {
        int close = pattern.indexOf('}', at);
        Values.checkSize(close);
        Term field = Term.parse(pattern.substring(at + 1, close));
        Object value = close == at + 1 ? (Object) next++ : value(field, scope);
        boolean positional =
            close == at + 1 || (field.form() == Form.INTEGER && !arguments.isEmpty());
        text.append(Values.text(positional ? Values.index(arguments, value) : value));
        Values.checkSize(text.length());
        at = close;
        continue;
      }
      text.append(c);
    }
    return text.toString();
  }
}
