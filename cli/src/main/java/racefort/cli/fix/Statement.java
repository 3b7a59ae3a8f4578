package racefort.cli.fix;

import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import racefort.ir.Span;
import racefort.parser.source.PrescannedFile;

/**
 * A statement or directive, as the characters that count and where each stands in the file.
 *
 * @param start its first character's offset, which for a directive is that of the sentinel
 * @param code by offset, in lower case, without blanks, comments, sentinels or continuation marks;
 *     each character of a macro's call is a {@link #MACRO}
 */
record Statement(
    int start, NavigableMap<Integer, Character> code, boolean fixedForm, boolean directive) {
  static final char MACRO = '\0';
  static final int SENTINEL_LENGTH = "!$omp".length();

  /** Null if a macro, a template or an include supplies its start or another file a part of it. */
  static @Nullable Statement of(PrescannedFile file, int index) {
    PrescannedFile.Kind kind = file.kind(index);
    boolean directive = kind == PrescannedFile.Kind.DIRECTIVE;
    if (!directive && kind != PrescannedFile.Kind.CODE) {
      return null;
    }
    NavigableMap<Integer, Character> code = new TreeMap<>();
    for (int at = file.start(index); at < file.end(index); at++) {
      Span origin = file.span(at, at + 1);
      if (origin.file() != file.file()) {
        return null;
      } else if (origin.generated()) {
        for (int offset = origin.start(); offset < origin.end(); offset++) {
          code.put(offset, MACRO);
        }
      } else if (file.text()[at] != ' ') {
        code.put(origin.start(), (char) (file.text()[at] & 0xFF));
      }
    }
    int start = file.span(index).start();
    boolean madeByMacro = code.isEmpty() || (directive && code.containsKey(start));
    return madeByMacro ? null : new Statement(start, code, file.isFixedForm(index), directive);
  }

  /** The offset just past its last character. */
  int end() {
    return code.lastKey() + 1;
  }

  /** Whether no macro has a part in a range. */
  boolean isLiteral(int from, int to) {
    return !code.subMap(from, to).containsValue(MACRO);
  }

  /** Whether the character at an offset, if there is an offset, is the given one. */
  boolean holds(@Nullable Integer offset, char wanted) {
    return offset != null && code.getOrDefault(offset, MACRO) == wanted;
  }
}
