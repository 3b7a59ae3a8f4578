package racefort.parser.python;

import java.util.List;

/** A node of a Python expression; {@code text} is its name, operator or literal value. */
public record Term(Form form, String text, List<Term> parts) {
  /** The kinds of node, with their parts. */
  public enum Form {
    NAME,
    INTEGER,
    STRING,
    /** An f-string. */
    INTERPOLATED,
    /** A list or a tuple. */
    LIST,
    /** Keys and values in turn. */
    DICTIONARY,
    /** The element, then the target, source and filter of each {@code for}. */
    COMPREHENSION,
    UNARY,
    BINARY,
    /** The condition and the two values. */
    CONDITIONAL,
    /** The function is {@code text}. */
    CALL,
    /** The receiver and the arguments. */
    METHOD,
    /** A keyword argument, or with the keyword {@code *} an unpacked one. */
    KEYWORD,
    INDEX,
    /** The sequence, start, stop and step. */
    SLICE,
    /** Whatever is not understood. */
    UNKNOWN
  }

  Term(Form form, String text, Term... parts) {
    this(form, text, List.of(parts));
  }

  /** Parses an expression, or several with commas between them; a failure is an UNKNOWN. */
  public static Term parse(String source) {
    try {
      return new TermParser(source).whole();
    } catch (Unknown unknown) {
      return new Term(Form.UNKNOWN, source);
    }
  }

  public Term part(int index) {
    return parts.get(index);
  }
}
