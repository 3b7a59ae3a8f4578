package racefort.parser.source;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Finds the fewest {@code -D} and {@code -U} options under which some conditions come out right.
 */
final class OptionSearch {
  private static final int MOST_OPTIONS = 5;
  private static final int MOST_TRIES = 2_000;

  private final Macros macros;
  private final BooleanSupplier goal;
  private final List<String> names = new ArrayList<>();
  private final Set<String> values = new LinkedHashSet<>();
  private final List<String> chosen = new ArrayList<>();
  private int tries;

  private OptionSearch(Macros macros, BooleanSupplier goal) {
    this.macros = macros;
    this.goal = goal;
  }

  /**
   * Tries the names and numbers of {@code conditions} in {@code macros}, which it leaves as they
   * were; the result is empty if no options reach the goal.
   */
  static List<String> find(List<String> conditions, Macros macros, BooleanSupplier goal) {
    OptionSearch search = new OptionSearch(macros, goal);
    Set<String> seen = new LinkedHashSet<>(Set.of("defined"));
    for (String condition : conditions) {
      search.collect(condition, seen, true);
    }
    for (int count = 1; count <= MOST_OPTIONS; count++) {
      if (search.choose(0, count)) {
        return List.copyOf(search.chosen);
      }
    }
    return List.of();
  }

  private void collect(String text, Set<String> seen, boolean intoBodies) {
    for (int at = 0; at < text.length(); at++) {
      int end = Ascii.nameEnd(text, at);
      String word = text.substring(at, end);
      at = Math.max(at, end - 1);
      if (word.isEmpty() || !seen.add(word)) {
        continue;
      }
      Macro macro = macros.get(word);
      if (Ascii.isDigit(word.charAt(0))) {
        addValuesAround(word);
      } else if (macro == null || macro.origin() != Macro.Origin.FILE) {
        names.add(word);
      } else if (intoBodies) {
        collect(macro.body(), seen, false);
      }
    }
  }

  private void addValuesAround(String number) {
    values.add(number);
    if (number.length() < 18 && number.chars().allMatch(Ascii::isDigit)) {
      values.add(Long.toString(Long.parseLong(number) + 1));
    }
  }

  private boolean choose(int from, int count) {
    if (count == 0) {
      tries++;
      return goal.getAsBoolean();
    }
    for (int index = from; index + count <= names.size() && tries < MOST_TRIES; index++) {
      String name = names.get(index);
      Macro before = macros.get(name);
      for (String option : optionsFor(name, before)) {
        chosen.add(option);
        macros.apply(option);
        boolean found = tries < MOST_TRIES && choose(index + 1, count - 1);
        if (before == null) {
          macros.undefine(name);
        } else {
          macros.define(before);
        }
        if (found) {
          return true;
        }
        chosen.remove(chosen.size() - 1);
      }
    }
    return false;
  }

  private List<String> optionsFor(String name, @Nullable Macro current) {
    List<String> options = new ArrayList<>();
    if (current != null) {
      options.add(current.origin() == Macro.Origin.OPTION ? "-U" + name : "-D" + name + "=0");
    }
    options.add("-D" + name);
    for (String value : values) {
      options.add("-D" + name + '=' + value);
    }
    return options;
  }
}
