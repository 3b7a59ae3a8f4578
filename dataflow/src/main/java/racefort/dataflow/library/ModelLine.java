package racefort.dataflow.library;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** One line of a model file, such as <code>{s,d}scal(n, alpha, inout x[n by incx], incx)</code>. */
final class ModelLine {
  private static final int MAX_NAMES = 1000;

  private final String source;
  private final int number;
  private final String text;

  ModelLine(String source, int number, String text) {
    this.source = source;
    this.number = number;
    this.text = text;
  }

  /** The names that its pattern stands for. */
  List<String> names() {
    int open = text.indexOf('(');
    if (open <= 0) {
      throw bad("expected a name and its arguments in parentheses");
    }
    List<String> names = new ArrayList<>();
    expand(text.substring(0, open).strip(), names);
    return names;
  }

  Model model(String name) {
    int close = text.indexOf(')');
    if (close < text.indexOf('(')) {
      throw bad("expected ')' after the arguments");
    }
    requireName(name);
    List<Parameter> parameters = new ArrayList<>();
    for (String item : split(text.substring(text.indexOf('(') + 1, close), ',')) {
      parameters.add(parameter(item));
    }
    Set<Trait> traits = EnumSet.noneOf(Trait.class);
    for (String word : words(text.substring(close + 1))) {
      traits.add(trait(word));
    }
    checkReferences(parameters, traits);
    return new Model(name, List.copyOf(parameters), traits);
  }

  private void expand(String pattern, List<String> names) {
    int open = pattern.indexOf('{');
    if (open < 0) {
      names.add(pattern);
      if (names.size() > MAX_NAMES) {
        throw bad("the pattern stands for more than " + MAX_NAMES + " names");
      }
      return;
    }
    int close = pattern.indexOf('}', open);
    if (close <= open + 1) {
      throw bad("expected alternatives and '}' after '{'");
    }
    for (String choice : split(pattern.substring(open + 1, close), ',')) {
      expand(pattern.substring(0, open) + choice + pattern.substring(close + 1), names);
    }
  }

  private Parameter parameter(String item) {
    int open = item.indexOf('[');
    List<String> head = words(open < 0 ? item : item.substring(0, open));
    if (head.isEmpty() || head.size() > 2) {
      throw bad("expected an effect and a name, not '" + item + "'");
    }
    String name = requireName(head.get(head.size() - 1));
    Effect effect = head.size() == 1 ? Effect.READ : effect(head.get(0));
    if (open < 0) {
      return new Parameter(name, effect, List.of(), null);
    } else if (!item.endsWith("]")) {
      throw bad("expected ']' at the end of '" + item + "'");
    }
    String part = item.substring(open + 1, item.length() - 1).strip();
    List<String> strided = words(part);
    if (strided.size() == 3 && strided.get(1).equals("by")) {
      return new Parameter(name, effect, List.of(strided.get(0)), strided.get(2));
    }
    return new Parameter(name, effect, part.equals("*") ? List.of() : split(part, ','), null, true);
  }

  private void checkReferences(List<Parameter> parameters, Set<Trait> traits) {
    Set<String> declared = new HashSet<>();
    List<String> needed = new ArrayList<>();
    for (Parameter parameter : parameters) {
      if (!declared.add(parameter.name())) {
        throw bad("'" + parameter.name() + "' is listed twice");
      }
      for (String extent : parameter.extents()) {
        List<String> choices = split(extent, '|');
        if (choices.size() != (parameter.extents().get(0).contains("|") ? 2 : 1)) {
          throw bad("each extent of '" + parameter.name() + "' must be one name, or each a pair");
        }
        needed.addAll(choices);
      }
      if (parameter.stride() != null) {
        needed.add(parameter.stride());
      }
    }
    if (traits.contains(Trait.SCALED_BY_BETA)) {
      needed.add("beta");
    }
    for (String name : needed) {
      if (!declared.contains(name)) {
        throw bad("'" + name + "' is not an argument of this routine");
      }
    }
  }

  private Effect effect(String word) {
    return switch (word) {
      case "in" -> Effect.READ;
      case "out" -> Effect.WRITE;
      case "inout" -> Effect.UPDATE;
      case "inquire" -> Effect.INQUIRE;
      case "rebind" -> Effect.REBIND;
      case "none" -> Effect.NONE;
      default ->
          throw bad("unknown effect '" + word + "': use in, out, inout, inquire, rebind or none");
    };
  }

  private Trait trait(String word) {
    for (Trait trait : Trait.values()) {
      if (trait.name().toLowerCase(Locale.ROOT).equals(word)) {
        return trait;
      }
    }
    throw bad("unknown trait '" + word + "': use no_return, elemental, scaled_by_beta or standard");
  }

  private String requireName(String name) {
    boolean valid = !name.isEmpty();
    for (int at = 0; at < name.length(); at++) {
      char each = name.charAt(at);
      valid &= Character.isLetterOrDigit(each) || each == '_' || each == '$';
    }
    if (!valid) {
      throw bad("'" + name + "' is not a name");
    }
    return name;
  }

  private static List<String> words(String text) {
    List<String> words = new ArrayList<>();
    for (String word : split(text.replace('\t', ' '), ' ')) {
      if (!word.isEmpty()) {
        words.add(word);
      }
    }
    return words;
  }

  /** Splits at separators outside square brackets. */
  private static List<String> split(String text, char separator) {
    List<String> pieces = new ArrayList<>();
    if (text.isBlank()) {
      return pieces;
    }
    int start = 0;
    boolean bracketed = false;
    for (int at = 0; at < text.length(); at++) {
      char each = text.charAt(at);
      bracketed = each == '[' || (bracketed && each != ']');
      if (each == separator && !bracketed) {
        pieces.add(text.substring(start, at).strip());
        start = at + 1;
      }
    }
    pieces.add(text.substring(start).strip());
    return pieces;
  }

  private BadModelException bad(String problem) {
    return new BadModelException(source, number, problem);
  }
}
