package racefort.parser.openmp;

import racefort.parser.source.PrescannedFile;

/** Parses the statements of kind DIRECTIVE. Its methods may be called from any thread. */
public final class DirectiveParser {
  private DirectiveParser() {}

  /** Whether {@link #parse} gives a Declarative; a cheap test that does not load the grammar. */
  public static boolean isDeclarative(PrescannedFile file, int statement) {
    throw new UnsupportedOperationException("the directive grammar is not written yet");
  }

  /** Parses a directive for which {@link #isDeclarative} holds; those need no scope. */
  public static ParsedDirective.Declarative parseDeclarative(PrescannedFile file, int statement) {
    throw new UnsupportedOperationException("the directive grammar is not written yet");
  }

  /** Parses any directive. What is not understood shows as the result's problem. */
  public static ParsedDirective parse(PrescannedFile file, int statement, FortranScope scope) {
    throw new UnsupportedOperationException("the directive grammar is not written yet");
  }
}
