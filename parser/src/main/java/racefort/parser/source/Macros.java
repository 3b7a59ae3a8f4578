package racefort.parser.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The macros that are defined at one point of an input. */
final class Macros {
  static final String LINE = "__LINE__";
  static final String FILE = "__FILE__";
  private static final List<String> PREDEFINED =
      List.of("-D_OPENMP=202111", "-D" + LINE, "-D" + FILE, "-D__DATE__=\"\"", "-D__TIME__=\"\"");

  final Stops stops = new Stops();
  private final Map<String, Macro> byName = new HashMap<>();

  /** For each first character, a bit for each length, modulo 64, that a macro's name has had. */
  private final long[] lengthsByInitial = new long[128];

  private @Nullable List<String> lookups;

  Macros(List<String> options) {
    for (String option : PREDEFINED) {
      apply(option);
    }
    for (String option : options) {
      apply(new String(option.getBytes(UTF_8), ISO_8859_1));
    }
  }

  /** Applies {@code -DNAME}, {@code -DNAME=VALUE} or {@code -UNAME}. */
  void apply(String option) {
    String rest = option.substring(2);
    int equals = rest.indexOf('=');
    if (option.startsWith("-U")) {
      undefine(rest);
      return;
    }
    String definition =
        equals < 0 ? rest + " 1" : rest.substring(0, equals) + ' ' + rest.substring(equals + 1);
    Macro macro = Macro.parse(definition.replace('\n', ' '), Macro.Origin.OPTION);
    if (macro != null) {
      define(macro);
    }
  }

  void define(Macro macro) {
    byName.put(macro.name(), macro);
    stops.addWordsStartingWith(macro.name().charAt(0));
    lengthsByInitial[macro.name().charAt(0)] |= 1L << macro.name().length();
  }

  void undefine(String name) {
    byName.remove(name);
  }

  /** Has each name that is looked up from now on added to a list; null stops that. */
  void recordLookups(@Nullable List<String> names) {
    lookups = names;
  }

  @Nullable Macro get(String name) {
    if (lookups != null) {
      lookups.add(name);
    }
    return byName.get(name);
  }

  /** The macro that a range of a line names; most names are ruled out without making a string. */
  @Nullable Macro get(Line line, int from, int to) {
    boolean possible = (lengthsByInitial[line.bytes[from]] >>> (to - from) & 1) != 0;
    return possible ? byName.get(line.text(from, to)) : null;
  }
}
