package racefort.dataflow.library;

/** A line of a model file that cannot be read. The message starts with its source and line. */
public final class BadModelException extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  BadModelException(String source, int line, String problem) {
    super(source + ":" + line + ": " + problem);
  }
}
