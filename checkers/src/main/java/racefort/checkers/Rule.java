package racefort.checkers;

import java.util.Locale;

/** The rules. An id is its constant's name in lower case with hyphens, and never changes. */
public enum Rule {
  IMPLICIT_SAVE(Level.ERROR),
  CONCURRENT_LOCALITY(Level.WARNING),
  DEVICE_DYNAMIC_ALLOCA(Level.WARNING),
  SHARED_STATE(Level.ERROR),
  MISSING_PRIVATE(Level.ERROR),
  MISSING_REDUCTION(Level.ERROR),
  LOOP_DEPENDENCE(Level.ERROR),
  MISSING_BARRIER(Level.ERROR),
  INCONSISTENT_PROTECTION(Level.ERROR),
  UNORDERED_HANDOFF(Level.ERROR),
  TASK_RACE(Level.ERROR),
  TASK_LIFETIME(Level.ERROR),
  DATA_RACE(Level.ERROR),
  CONCURRENT_DEPENDENCE(Level.ERROR),
  PRIVATE_UNINITIALIZED(Level.ERROR),
  PRIVATE_RESULT_LOST(Level.ERROR),
  PRIVATE_BYPASSED(Level.ERROR),
  THREADPRIVATE_UNDEFINED(Level.WARNING),
  DIVERGENT_BARRIER(Level.ERROR),
  LOCK_MISUSE(Level.ERROR),
  DEVICE_MAP(Level.ERROR),
  IGNORED_DIRECTIVE(Level.NOTE);

  private final Level usualLevel;

  Rule(Level usualLevel) {
    this.usualLevel = usualLevel;
  }

  public String id() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** The level of most of its findings; each finding carries its own. */
  public Level usualLevel() {
    return usualLevel;
  }
}
