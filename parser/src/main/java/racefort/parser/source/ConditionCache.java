package racefort.parser.source;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Remembers the outcome of conditions, since a header's are met again in every input. */
final class ConditionCache {
  /** An outcome holds while each name that was looked up still means the same. */
  private record Outcome(List<String> names, List<@Nullable Macro> meanings, boolean holds) {}

  private final Map<String, Outcome> outcomes = new ConcurrentHashMap<>();

  boolean holds(String condition, Macros macros, MacroExpander expander) {
    Outcome known = outcomes.get(condition);
    if (known != null && isCurrent(known, macros)) {
      return known.holds();
    }
    List<String> names = new ArrayList<>();
    boolean holds;
    macros.recordLookups(names);
    try {
      holds = ConditionEvaluator.holds(expander.expand(condition, true), macros);
    } finally {
      macros.recordLookups(null);
    }
    if (!names.contains(Macros.LINE) && !names.contains(Macros.FILE)) {
      List<@Nullable Macro> meanings = new ArrayList<>();
      for (String name : names) {
        meanings.add(macros.get(name));
      }
      outcomes.put(condition, new Outcome(names, meanings, holds));
    }
    return holds;
  }

  private static boolean isCurrent(Outcome outcome, Macros macros) {
    for (int at = 0; at < outcome.names().size(); at++) {
      Macro then = outcome.meanings().get(at);
      Macro now = macros.get(outcome.names().get(at));
      if (then == null ? now != null : now == null || !now.expandsLike(then)) {
        return false;
      }
    }
    return true;
  }
}
