package racefort.dataflow.library;

/** What a modelled routine does to an argument. */
public enum Effect {
  READ,
  /** Defines it without reading it. */
  WRITE,
  /** Reads it and defines it. */
  UPDATE,
  /** Reads only its shape, bounds or status. */
  INQUIRE,
  /** Allocates it, deallocates it or points it elsewhere. */
  REBIND,
  /** Nothing that can conflict, as with a lock. */
  NONE;

  public boolean readsValue() {
    return this == READ || this == UPDATE;
  }

  public boolean writesValue() {
    return this == WRITE || this == UPDATE;
  }
}
