package racefort.cli;

import java.util.EnumSet;
import java.util.Set;
import racefort.checkers.Finding;
import racefort.checkers.Results;
import racefort.cli.options.Choice;
import racefort.cli.options.Choices;
import racefort.cli.options.Option;

/** What {@code --fail-on} makes of a run's results. */
final class Gate {
  private enum Trigger {
    ERROR,
    WARNING,
    NOTE,
    NEVER,
    UNDECIDED
  }

  private final Set<Trigger> triggers = EnumSet.noneOf(Trigger.class);

  Gate(Choices choices) {
    for (Choice choice : choices.latestItems(Option.FAIL_ON)) {
      triggers.add(choice.oneOf(Trigger.values(), "value"));
    }
    if (triggers.isEmpty() || triggers.equals(EnumSet.of(Trigger.UNDECIDED))) {
      triggers.add(Trigger.WARNING);
    }
    if (triggers.contains(Trigger.NOTE)) {
      triggers.add(Trigger.WARNING);
    }
    if (triggers.contains(Trigger.WARNING)) {
      triggers.add(Trigger.ERROR);
    }
  }

  Status judge(Results results) {
    if (!results.failures().isEmpty()) {
      return Status.FAILED;
    }
    for (Finding finding : results.findings()) {
      Trigger trigger =
          switch (finding.level()) {
            case ERROR -> Trigger.ERROR;
            case WARNING -> Trigger.WARNING;
            case NOTE -> Trigger.NOTE;
          };
      if (triggers.contains(trigger)) {
        return Status.FOUND;
      }
    }
    for (Results.Judged construct : results.constructs()) {
      if (construct.verdict() == Results.Verdict.UNDECIDED
          && triggers.contains(Trigger.UNDECIDED)) {
        return Status.FOUND;
      }
    }
    return Status.CLEAN;
  }
}
