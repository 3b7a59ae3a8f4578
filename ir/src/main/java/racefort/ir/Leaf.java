package racefort.ir;

import java.util.Locale;

/** The executable OpenMP directives that combined ones are made of. */
public enum Leaf {
  PARALLEL,
  TEAMS,
  TARGET,
  TASK,
  TASKLOOP,
  SIMD,
  DO,
  LOOP,
  DISTRIBUTE,
  SECTIONS,
  SECTION,
  SINGLE,
  WORKSHARE,
  SCOPE,
  /** MASKED, and MASTER, its older name. */
  MASKED,
  CRITICAL,
  ATOMIC,
  /** The block, or with no body the doacross form. */
  ORDERED,
  TASKGROUP,
  TARGET_DATA,
  TARGET_ENTER_DATA,
  TARGET_EXIT_DATA,
  TARGET_UPDATE,
  BARRIER,
  TASKWAIT,
  FLUSH,
  SCAN,
  /** A directive that neither shares work nor orders it, such as TASKYIELD or UNROLL. */
  INERT,
  /** A directive that is not understood; see {@link Directive#problem()}. */
  UNKNOWN;

  public boolean isLoopAssociated() {
    return this == DO || this == LOOP || this == DISTRIBUTE || this == SIMD || this == TASKLOOP;
  }

  /** Whether a team divides it among its threads and, unless NOWAIT, waits at its end. */
  public boolean isWorksharing() {
    return this == DO || this == SECTIONS || this == SINGLE || this == WORKSHARE || this == SCOPE;
  }

  public String keyword() {
    return name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }
}
