package racefort.parser.python;

/** Thrown for an expression whose value cannot be told without running Python. */
public final class Unknown extends RuntimeException {
  private static final long serialVersionUID = 1;

  public Unknown() {
    super(null, null, false, false);
  }
}
