package racefort.parser.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Set;

/** The little that the prescanner must tell about a statement without parsing it. */
final class StatementShapes {
  private static final Set<String> STRUCTURAL_WORDS =
      Set.of(
          "subroutine",
          "function",
          "module",
          "submodule",
          "program",
          "end",
          "enddo",
          "endif",
          "do",
          "else",
          "elseif",
          "select",
          "case",
          "associate",
          "type",
          "class",
          "interface",
          "pure",
          "elemental",
          "recursive",
          "impure",
          "use",
          "public",
          "private",
          "import",
          "procedure");

  private StatementShapes() {}

  /** Whether a Hollerith constant may follow the text up to {@code end}. */
  static boolean allowsHollerith(byte[] text, int start, int end) {
    end = Ascii.trimEnd(text, start, end);
    if (end == start) {
      return false;
    }
    return switch (text[end - 1]) {
      case '(', ',', '=', '/', '.' -> true;
      case '*' -> Ascii.startsWith(text, start, end, "data");
      case 'x', '\'', '"', ':' -> Ascii.afterSpacedWord(text, start, end, "format(") >= 0;
      default -> false;
    };
  }

  /** Whether it declares something, or opens or closes a unit or block, so that it must be kept. */
  static boolean isStructural(byte[] text, int start, int end) {
    String statement = new String(text, start, end - start, ISO_8859_1).strip();
    return STRUCTURAL_WORDS.contains(statement.substring(0, Ascii.nameEnd(statement, 0)))
        || statement.contains("::")
        || statement.contains(" function ")
        || statement.contains(": do ")
        || statement.endsWith("then");
  }
}
