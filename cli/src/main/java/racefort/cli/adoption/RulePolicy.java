package racefort.cli.adoption;

import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import racefort.checkers.Finding;
import racefort.checkers.Level;
import racefort.checkers.Rule;
import racefort.cli.options.Choice;
import racefort.cli.options.Choices;
import racefort.cli.options.Option;

/** Which rules the user wants, and at which levels. */
public final class RulePolicy {
  private enum Setting {
    ERROR,
    WARNING,
    NOTE,
    OFF
  }

  private final Set<Rule> hidden = EnumSet.noneOf(Rule.class);
  private final Map<Rule, Level> levels = new EnumMap<>(Rule.class);

  public RulePolicy(Choices choices) {
    List<Choice> selected = choices.latestItems(Option.SELECT);
    boolean selectedOnCommandLine = !selected.isEmpty() && selected.get(0).onCommandLine();
    if (!selected.isEmpty()) {
      hidden.addAll(EnumSet.allOf(Rule.class));
    }
    for (Choice choice : selected) {
      hidden.remove(rule(choice));
    }
    // A rule that the command line selects is shown, whatever the configuration says of it.
    for (Choice choice : choices.items(Option.IGNORE)) {
      Rule rule = rule(choice);
      if (choice.onCommandLine() || !selectedOnCommandLine) {
        hidden.add(rule);
      }
    }
    for (Choice choice : choices.all(Option.RULE_LEVEL)) {
      String[] ruleAndLevel = choice.value().split("=", 2);
      Rule rule = rule(choice.with(ruleAndLevel[0]));
      Setting setting = choice.with(ruleAndLevel[1]).oneOf(Setting.values(), "level");
      if (setting != Setting.OFF) {
        levels.put(rule, Level.valueOf(setting.name()));
      } else if (!selectedOnCommandLine) {
        hidden.add(rule);
      }
    }
  }

  public boolean hidesRules() {
    return !hidden.isEmpty();
  }

  /** The finding at the user's level for it, or null if its rule is not wanted. */
  public @Nullable Finding apply(Finding finding) {
    if (hidden.contains(finding.rule())) {
      return null;
    }
    Level level = levels.get(finding.rule());
    return level == null ? finding : Findings.withLevel(finding, level);
  }

  private static Rule rule(Choice choice) {
    return choice.oneOf(Rule.values(), "rule");
  }
}
