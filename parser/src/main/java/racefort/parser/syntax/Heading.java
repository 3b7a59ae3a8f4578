package racefort.parser.syntax;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import racefort.parser.source.PrescannedFile;

/**
 * The start of a SUBROUTINE or FUNCTION statement, up to the procedure's name.
 *
 * @param prefixes such as {@code pure} and {@code module}
 * @param typeStart where the result's type starts; it ends there too if there is none
 * @param name the position of the name
 */
public record Heading(
    StatementKind kind, List<String> prefixes, int typeStart, int typeEnd, int name) {
  private static final String[] PREFIXES = {
    "pure", "elemental", "recursive", "module", "impure", "non_recursive", "simple"
  };
  private static final String[] CUDA_PREFIXES = {"attributes", "launch_bounds", "cluster_dims"};
  private static final String[] TYPES = StatementKind.TYPE_DECLARATION.keywords();

  /** The heading that a statement is, or null if it is none. */
  public static @Nullable Heading of(PrescannedFile file, int statement) {
    byte[] text = file.text();
    boolean fixedForm = file.isFixedForm(statement);
    List<String> prefixes = new ArrayList<>(0);
    int typeStart = 0;
    int typeEnd = 0;
    for (int at = file.start(statement); ; at = Scan.blanks(text, at)) {
      int after = word(text, at, "subroutine", fixedForm);
      if (after >= 0 && typeStart == typeEnd && isSignature(text, after, false)) {
        return new Heading(StatementKind.SUBROUTINE, prefixes, 0, 0, after);
      }
      after = word(text, at, "function", fixedForm);
      if (after >= 0 && isSignature(text, after, fixedForm && typeStart < typeEnd)) {
        return new Heading(StatementKind.FUNCTION, prefixes, typeStart, typeEnd, after);
      }
      String word = firstOf(PREFIXES, text, at, fixedForm);
      if (word != null) {
        prefixes.add(word);
        at += word.length();
      } else if ((word = firstOf(CUDA_PREFIXES, text, at, fixedForm)) != null) {
        at = parameters(text, at + word.length());
      } else if (typeStart == typeEnd && (word = firstOf(TYPES, text, at, fixedForm)) != null) {
        typeStart = at;
        typeEnd = parameters(text, Scan.words(text, at, word));
        at = typeEnd;
      } else {
        return null;
      }
    }
  }

  private static @Nullable String firstOf(String[] words, byte[] text, int at, boolean fixedForm) {
    for (String word : words) {
      if (text[at] == word.charAt(0) && word(text, at, word, fixedForm) >= 0) {
        return word;
      }
    }
    return null;
  }

  private static int word(byte[] text, int at, String word, boolean fixedForm) {
    int after = Scan.words(text, at, word);
    return after < 0 || (!fixedForm && Scan.isNamePart(text[after]))
        ? -1
        : Scan.blanks(text, after);
  }

  /** Past {@code (8)}, {@code *8} or {@code *(*)}, if one is there. */
  private static int parameters(byte[] text, int from) {
    int at = Scan.blanks(text, from);
    if (text[at] == '*') {
      at = Scan.digits(text, Scan.blanks(text, at + 1));
    }
    return text[at] == '(' ? Scan.group(text, at) : at;
  }

  /** When {@code doubtful}, it might be the array declaration {@code realfunctions(10)}. */
  private static boolean isSignature(byte[] text, int name, boolean doubtful) {
    if (!Scan.isNameStart(text[name])) {
      return false;
    }
    int at = Scan.blanks(text, Scan.name(text, name));
    if (text[at] == '*') {
      at = Scan.digits(text, at + 1);
    }
    if (text[at] != '(') {
      return !doubtful && text[at] != '=' && text[at] != '%';
    }
    byte after = text[Scan.blanks(text, Scan.group(text, at))];
    return after != '=' && after != ',' && !(doubtful && Scan.isDigit(text[at + 1]));
  }
}
