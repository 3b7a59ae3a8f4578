package racefort.ir;

/**
 * A range of bytes in a file as the user saved it; {@code end} is exclusive. It may cross lines.
 *
 * @param generated whether a macro or template produced the text; the range is then its call
 */
public record Span(SourceFile file, int start, int end, boolean generated)
    implements Comparable<Span> {
  public Span(SourceFile file, int start, int end) {
    this(file, start, end, false);
  }

  public int line() {
    return file.lineOf(start);
  }

  public int endLine() {
    return file.lineOf(Math.max(start, end - 1));
  }

  public int column() {
    return file.columnOf(start);
  }

  public String text() {
    return file.text(start, end);
  }

  @Override
  public int compareTo(Span other) {
    int order = file == other.file ? 0 : file.path().compareTo(other.file.path());
    if (order == 0) {
      order = Integer.compare(start, other.start);
    }
    return order != 0 ? order : Integer.compare(end, other.end);
  }

  // Spelled out because linking a record's own equals and hashCode slows start-up.
  @Override
  public boolean equals(Object other) {
    return other instanceof Span span
        && file == span.file
        && start == span.start
        && end == span.end;
  }

  @Override
  public int hashCode() {
    return 31 * start + end;
  }
}
