package racefort.parser.source;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A preprocessor macro.
 *
 * @param parameters null unless it is function-like
 * @param variadic whether the last parameter takes all further arguments
 */
record Macro(
    String name, @Nullable List<String> parameters, boolean variadic, String body, Origin origin) {

  /** What defined it, which tells whether an option can change it. */
  enum Origin {
    OPTION,
    /** A file, unless it was defined already. */
    DEFAULT,
    FILE
  }

  boolean expandsLike(Macro other) {
    return body.equals(other.body)
        && variadic == other.variadic
        && Objects.equals(parameters, other.parameters);
  }

  /** Reads {@code NAME BODY} or {@code NAME(A, B) BODY}; null if it is neither. */
  static @Nullable Macro parse(String definition, Origin origin) {
    int nameEnd = Ascii.nameEnd(definition, 0);
    if (nameEnd == 0 || !Ascii.isNameStart(definition.charAt(0))) {
      return null;
    }
    String name = definition.substring(0, nameEnd);
    if (!definition.startsWith("(", nameEnd)) {
      return new Macro(name, null, false, definition.substring(nameEnd).trim(), origin);
    }
    int close = definition.indexOf(')');
    if (close < 0) {
      return null;
    }
    List<String> parameters = new ArrayList<>(4);
    boolean variadic = false;
    for (int at = nameEnd + 1; at < close; ) {
      int comma = definition.indexOf(',', at);
      int end = comma < 0 || comma > close ? close : comma;
      String parameter = definition.substring(at, end).trim();
      variadic = parameter.endsWith("...");
      if (variadic) {
        parameter = parameter.equals("...") ? "__VA_ARGS__" : parameter.replace("...", "").trim();
      }
      if (!parameter.isEmpty()) {
        parameters.add(parameter);
      }
      at = end + 1;
    }
    String body = definition.substring(close + 1).trim();
    return new Macro(name, parameters, variadic, body, origin);
  }
}
