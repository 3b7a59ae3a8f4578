package racefort.checkers.races;

import org.jspecify.annotations.Nullable;
import racefort.checkers.Finding;

/** A rule that claims the conflicts that it fits, and puts them into words. */
interface RaceRule {
  /** Null if the conflict is not of its kind. */
  @Nullable Finding report(Race race);
}
