package racefort.dataflow.library;

/** What holds for a modelled routine as a whole. */
public enum Trait {
  /** It ends the program. */
  NO_RETURN,
  /** It works element by element. */
  ELEMENTAL,
  /** It writes its updated arguments without reading them when {@code beta} is zero. */
  SCALED_BY_BETA,
  /** Its interface is a standard, so the model also stands for a copy of its source. */
  STANDARD
}
