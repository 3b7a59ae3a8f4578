package racefort.dataflow.integers;

/** Whether a system has an integer solution. */
public enum Answer {
  YES,
  NO,
  /** The step budget ran out, or a number grew past 64 bits. */
  UNKNOWN
}
