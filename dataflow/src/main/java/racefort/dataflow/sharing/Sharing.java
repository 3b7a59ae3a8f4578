package racefort.dataflow.sharing;

/** What one leaf of a construct does with a variable. */
public enum Sharing {
  /** This leaf makes no copy: the variable is whatever it is outside. */
  SHARED,
  PRIVATE,
  FIRSTPRIVATE,
  LASTPRIVATE,
  FIRST_AND_LASTPRIVATE,
  REDUCTION,
  LINEAR,
  THREADPRIVATE,
  MAPPED,
  /** The default locality of DO CONCURRENT. */
  UNSPECIFIED;

  /** Whether the leaf gives each thread, task, lane or iteration a new instance. */
  public boolean makesCopy() {
    return this != SHARED && this != THREADPRIVATE && this != MAPPED && this != UNSPECIFIED;
  }

  /** Whether the copy starts with no value. */
  public boolean startsUndefined() {
    return this == PRIVATE || this == LASTPRIVATE;
  }

  /** Whether the original is written when the leaf ends. */
  public boolean copiesOut() {
    return makesCopy() && this != PRIVATE && this != FIRSTPRIVATE;
  }
}
