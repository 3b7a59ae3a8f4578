package racefort.parser.openmp;

import java.util.List;
import racefort.ir.Seq;
import racefort.parser.source.PrescannedFile;

/** Parses the statements of kind DIRECTIVE. Its methods may be called from any thread. */
public final class DirectiveParser {
  private static final List<String> DECLARATIVE_STARTS =
      Seq.of(
          "threadprivate",
          "groupprivate",
          "declare",
          "requires",
          "allocat",
          "assume",
          "nothing",
          "error",
          "tile",
          "unroll");
  private static final int TELLING_LENGTH = 32;

  private DirectiveParser() {}

  /** Whether {@link #parse} gives a Declarative; a cheap test that does not load the grammar. */
  public static boolean isDeclarative(PrescannedFile file, int statement) {
    StringBuilder letters = new StringBuilder(TELLING_LENGTH);
    for (int at = file.start(statement);
        at < file.end(statement) && letters.length() < TELLING_LENGTH;
        at++) {
      if (file.text()[at] != ' ') {
        letters.append((char) file.text()[at]);
      }
    }
    String text = letters.toString();
    int name =
        text.startsWith("end") ? "end".length() : text.startsWith("begin") ? "begin".length() : 0;
    for (String start : DECLARATIVE_STARTS) {
      if (text.startsWith(start, name)) {
        return true;
      }
    }
    return false;
  }

  /** Parses a directive for which {@link #isDeclarative} holds; those need no scope. */
  public static ParsedDirective.Declarative parseDeclarative(PrescannedFile file, int statement) {
    return DeclarativeReader.read(
        DirectiveSyntax.of(
            file, file.start(statement), file.end(statement), file.isFixedForm(statement)));
  }

  /** Parses any directive. What is not understood shows as the result's problem. */
  public static ParsedDirective parse(PrescannedFile file, int statement, FortranScope scope) {
    return isDeclarative(file, statement)
        ? parseDeclarative(file, statement)
        : new ExecutableReader(file, statement, scope).read();
  }
}
