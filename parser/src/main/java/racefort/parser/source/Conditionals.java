package racefort.parser.source;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import racefort.ir.Inventory;
import racefort.ir.Inventory.Problem;
import racefort.ir.Span;

/** The open {@code #if} groups: which lines they hide, and which options would show them. */
final class Conditionals {
  private static final String ELSE = "1";

  /** One group, with the conditions of its branches so far. */
  private static final class Group {
    final Span span;
    final List<String> conditions = new ArrayList<>(2);
    boolean taken;

    Group(Span span) {
      this.span = span;
    }
  }

  private final Macros macros;
  private final MacroExpander expander;

  /** Trials have a budget of their own, so that they cannot starve the real expansion. */
  private final MacroExpander trials;

  private final InputReader reader;
  private final Remarks remarks;
  private final ConditionCache cache;
  private final boolean fixedForm;
  private final List<Group> groups = new ArrayList<>();

  /** The number of outer groups whose current branch is taken. */
  private int shown;

  private @Nullable HiddenConstructs hidden;
  private @Nullable List<String> showingOptions;

  Conditionals(Macros macros, MacroExpander expander, InputReader reader, boolean fixedForm) {
    this.macros = macros;
    this.expander = expander;
    this.trials = new MacroExpander(macros);
    this.reader = reader;
    this.remarks = reader.remarks;
    this.cache = reader.context.conditions;
    this.fixedForm = fixedForm;
  }

  boolean hiding() {
    return shown < groups.size();
  }

  int depth() {
    return groups.size();
  }

  /** Whether the innermost group opened with {@code #ifndef name} or the like. */
  boolean isUnlessDefined(String name) {
    String condition = groups.isEmpty() ? "" : groups.get(groups.size() - 1).conditions.get(0);
    return condition.startsWith("!")
        && condition.replace(" ", "").replace("(", "").replace(")", "").equals("!defined" + name);
  }

  void open(String condition, Span span) {
    groups.add(new Group(span));
    branch(condition, span);
  }

  void otherwise(Span span) {
    branch(ELSE, span);
  }

  void branch(String condition, Span span) {
    int index = groups.size() - 1;
    Group group = groups.get(index);
    group.conditions.add(condition);
    showingOptions = null;
    if (shown >= index) {
      boolean takes = !group.taken && holds(condition, span);
      group.taken |= takes;
      shown = takes ? index + 1 : index;
    }
    if (shown >= index || group.conditions.size() > 1) {
      hidden = null;
    }
  }

  void close() {
    groups.remove(groups.size() - 1);
    shown = Math.min(shown, groups.size());
    showingOptions = null;
  }

  /** Closes the groups that a file has left open. */
  void closeDownTo(int depth) {
    while (groups.size() > depth) {
      remarks.report(Problem.Kind.UNPARSED, "#if without #endif", groups.get(depth).span);
      close();
    }
  }

  void noteHidden(Line line, int first) {
    if (hidden == null) {
      hidden = new HiddenConstructs(fixedForm);
    }
    Span construct = hidden.startedBy(line, first);
    if (construct != null) {
      if (showingOptions == null) {
        showingOptions = findOptions(line);
      }
      remarks.inactive().add(new Inventory.InactiveConstruct(construct, showingOptions));
    }
  }

  private boolean holds(String condition, Span span) {
    try {
      return cache.holds(condition, macros, expander);
    } catch (ConditionEvaluator.Malformed malformed) {
      remarks.report(Problem.Kind.UNPARSED, "the condition is not an expression", span);
    } catch (Limits.Exceeded exceeded) {
      reader.refuse(exceeded.reason, span);
    }
    return false;
  }

  private List<String> findOptions(Line line) {
    if (trials.isSpent()) {
      return List.of();
    }
    List<String> conditions = new ArrayList<>();
    for (int index = groups.size() - 1; index >= shown; index--) {
      List<String> own = groups.get(index).conditions;
      for (int branch = own.size() - 1; branch >= 0; branch--) {
        if (conditions.size() == Limits.NESTING) {
          return List.of();
        } else if (!own.get(branch).equals(ELSE)) {
          conditions.add(own.get(branch));
        }
      }
    }
    return OptionSearch.find(conditions, macros, () -> wouldShow(line));
  }

  private boolean wouldShow(Line line) {
    for (Group group : groups.subList(shown, groups.size())) {
      for (int branch = 0; branch < group.conditions.size(); branch++) {
        trials.moveTo(line);
        try {
          String condition = trials.expand(group.conditions.get(branch), true);
          boolean current = branch == group.conditions.size() - 1;
          if (ConditionEvaluator.holds(condition, macros) != current) {
            return false;
          }
        } catch (ConditionEvaluator.Malformed | Limits.Exceeded unusable) {
          return false;
        }
      }
    }
    return true;
  }
}
