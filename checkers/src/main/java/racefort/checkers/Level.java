package racefort.checkers;

/** How sure and how serious a finding is, most serious first. */
public enum Level {
  ERROR,
  WARNING,
  NOTE
}
