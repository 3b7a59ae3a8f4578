package racefort.parser.source;

import java.util.List;
import racefort.ir.Inventory;
import racefort.ir.SourceFile;
import racefort.ir.Span;

/**
 * One input as logical statements, numbered from 0, with its includes spliced in.
 *
 * <p>All statements share {@link #text()}. A statement's text is not empty, has no label, sentinel,
 * comment, continuation mark, tab or outer blank, is in lower case outside strings, and is followed
 * by one {@code '\n'}, which occurs nowhere else. In fixed form it has no blank outside strings,
 * and Hollerith constants have become strings.
 */
public final class PrescannedFile {
  /** What a statement is. */
  public enum Kind {
    CODE,
    /** An OpenMP directive. */
    DIRECTIVE,
    /** A template call, whose text means nothing; it is already among the problems. */
    TEMPLATED,
    /** A statement past a limit, whose text means nothing; it is already among the problems. */
    REFUSED
  }

  static final int KIND_MASK = 3;
  static final int FIXED_FORM = 4;
  static final int LABEL_SHIFT = 3;
  static final List<Kind> KINDS = List.of(Kind.values());

  private final SourceFile file;
  private final int lines;
  private final byte[] text;
  private final Spellings spellings;
  private final int[] starts;
  private final int[] traits;
  private final Origins origins;
  private final Remarks remarks;

  /** {@code starts} has one more entry than {@code traits}: the end of the text. */
  PrescannedFile(
      SourceFile file,
      int lines,
      byte[] text,
      Spellings spellings,
      int[] starts,
      int[] traits,
      Origins origins,
      Remarks remarks) {
    this.file = file;
    this.lines = lines;
    this.text = text;
    this.spellings = spellings;
    this.starts = starts;
    this.traits = traits;
    this.origins = origins;
    this.remarks = remarks;
  }

  public SourceFile file() {
    return file;
  }

  /** The number of lines in the input itself. */
  public int lines() {
    return lines;
  }

  /** The number of statements. */
  public int size() {
    return traits.length;
  }

  public Kind kind(int statement) {
    return KINDS.get(traits[statement] & KIND_MASK);
  }

  /** Whether its blanks have been removed, so that keywords and names may touch. */
  public boolean isFixedForm(int statement) {
    return (traits[statement] & FIXED_FORM) != 0;
  }

  /** Its label, or 0 if it has none. */
  public int label(int statement) {
    return traits[statement] >>> LABEL_SHIFT;
  }

  /** The buffer itself, not a copy: callers only read it. */
  public byte[] text() {
    return text;
  }

  public String text(int from, int to) {
    return spellings.of(text, from, to);
  }

  public int start(int statement) {
    return starts[statement];
  }

  /** The position of the {@code '\n'} that follows it. */
  public int end(int statement) {
    return starts[statement + 1] - 1;
  }

  /** Where a range of one statement's text stands in the file as the user saved it. */
  public Span span(int from, int to) {
    return origins.span(text, from, to);
  }

  /** Where a whole statement stands, without its label; a directive starts at its sentinel. */
  public Span span(int statement) {
    Span span = span(start(statement), end(statement));
    return kind(statement) == Kind.DIRECTIVE ? origins.withSentinel(start(statement), span) : span;
  }

  /** An include's problems, inactive constructs and comments recur in each file that takes it. */
  public List<Inventory.Problem> problems() {
    return remarks.problems();
  }

  public List<Inventory.InactiveConstruct> inactive() {
    return remarks.inactive();
  }

  /** Near-miss sentinels and {@code racefort:} remarks, from the comment mark to the line's end. */
  public List<Span> comments() {
    return remarks.comments();
  }
}
