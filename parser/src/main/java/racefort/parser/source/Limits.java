package racefort.parser.source;

/** The limits on input, all far above real code; docs/sources.md states them. */
final class Limits {
  static final int FILE_BYTES = 64 << 20;
  static final int STATEMENT_CHARACTERS = 2_000_000;
  static final int INCLUDE_DEPTH = 64;
  static final int INCLUDES_PER_INPUT = 50_000;
  static final int INCLUDED_BYTES_PER_INPUT = 64 << 20;

  /** Of macro calls, template blocks and calls, and parentheses in their expressions. */
  static final int NESTING = 200;

  static final int EXPANSION_PER_LINE = 1_000_000;
  static final int EXPANSION_PER_INPUT = 32_000_000;
  static final int TEMPLATE_STEPS_PER_INPUT = 50_000_000;
  static final int MACRO_CALL_LINES = 1_000;
  static final int PROJECT_ENTRIES = 500_000;

  private Limits() {}

  /** Thrown when a limit is passed; the message says which. */
  static final class Exceeded extends RuntimeException {
    private static final long serialVersionUID = 1;
    final String reason;

    Exceeded(String reason) {
      super(reason, null, false, false);
      this.reason = reason;
    }
  }
}
