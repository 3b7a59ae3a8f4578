package racefort.parser.source;

import static racefort.parser.source.FixedFormPrescanner.MARK;
import static racefort.parser.source.FixedFormPrescanner.STANDARD_LENGTH;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import racefort.ir.SourceFile;

/** Tells a file's source form and line length from the lines that only one reading allows. */
final class SourceForms {
  private static final Set<String> FIXED_EXTENSIONS =
      Set.of("f", "for", "ftn", "f77", "fpp", "f66");
  private static final int DECISIVE_LEAD = 12;
  private static final int CARD_LENGTH = 80;

  /** How much a line counts that no fixed-form compiler would take. */
  private static final int IMPOSSIBLE_IN_FIXED = 4;

  private static final Set<String> STATEMENT_WORDS =
      Set.of(
          "program",
          "module",
          "subroutine",
          "function",
          "contains",
          "use",
          "implicit",
          "integer",
          "real",
          "logical",
          "character",
          "complex",
          "type",
          "call",
          "if",
          "else",
          "do",
          "end",
          "enddo",
          "endif",
          "allocate",
          "deallocate",
          "write",
          "print",
          "return");

  private int free;
  private int fixed;
  private boolean afterAmpersand;
  private boolean afterDirective;
  private boolean inList;
  private boolean afterBackslash;
  private boolean inCComment;

  private SourceForms() {}

  /** A file whose name alone speaks for fixed form, such as a wrapper, lets its includes decide. */
  static boolean isFixed(SourceFile file, InputReader reader) {
    String name = String.valueOf(file.path().getFileName()).toLowerCase(Locale.ROOT);
    boolean byName = FIXED_EXTENSIONS.contains(name.substring(name.lastIndexOf('.') + 1));
    SourceForms votes = votesOf(file, byName);
    if (!byName) {
      return votes.fixed > 0 && votes.free == 0;
    }
    return (votes.free + votes.fixed > 0 ? votes.fixed - votes.free : leadOfIncludes(file, reader))
        >= 0;
  }

  private static SourceForms votesOf(SourceFile file, boolean byName) {
    SourceForms votes = new SourceForms();
    for (Line line = new Line(file); line.advance(); ) {
      votes.weigh(line);
      if (byName ? Math.abs(votes.free - votes.fixed) >= DECISIVE_LEAD : votes.free > 0) {
        break;
      }
    }
    return votes;
  }

  /** How far fixed form leads in the nearest includes that speak for either form. */
  private static int leadOfIncludes(SourceFile file, InputReader reader) {
    int lead = 0;
    Set<Path> seen = new HashSet<>();
    Deque<SourceFile> silent = new ArrayDeque<>(List.of(file));
    while (!silent.isEmpty()) {
      for (Line line = new Line(silent.remove()); line.advance(); ) {
        String name = includedName(line);
        Path path = name == null ? null : reader.locate(name, line.file);
        if (path != null && seen.add(path)) {
          SourceFile included = reader.context.store.get(path).file();
          SourceForms votes = votesOf(included, true);
          lead += votes.fixed - votes.free;
          if (votes.free + votes.fixed == 0) {
            silent.add(included);
          }
        }
      }
    }
    return lead;
  }

  private static @Nullable String includedName(Line line) {
    int first = line.firstNonBlank();
    int word = line.at(first) == '#' ? first + 1 : first;
    int after = Ascii.afterSpacedWord(line.bytes, word, line.end, "include");
    String operand = after < 0 ? "" : line.text(after, line.end).trim();
    return Preprocessor.delimitedName(operand);
  }

  /** 72 if what stands past that column looks like card numbers or remarks, else no limit. */
  static int fixedLineLength(SourceFile file) {
    int lead = 0;
    for (Line line = new Line(file); line.advance(); ) {
      int first = line.firstNonBlank();
      boolean sentinel = line.at(line.start + 1) == '$';
      if (line.at(first) == '#'
          || (FixedFormPrescanner.isCommentMark(line.at(line.start)) && !sentinel)) {
        continue;
      }
      int field = line.start + (line.at(line.start) == '\t' ? 1 : MARK + 1);
      int cut = field + STANDARD_LENGTH - MARK - 1;
      if (line.end > cut && (line.at(first) != '!' || sentinel || first == line.start + MARK)) {
        int end = line.codeEnd(field);
        if (end > cut && !(end == cut + 1 && line.at(cut) == '&')) {
          lead += overflows(line, field, cut, end) ? 1 : -1;
        }
      }
    }
    return lead > 0 ? Integer.MAX_VALUE : STANDARD_LENGTH;
  }

  /** Whether the text from {@code cut} on belongs to the statement before it. */
  private static boolean overflows(Line line, int field, int cut, int end) {
    for (int at = cut; at < end; at++) {
      if ("()'\",=*%".indexOf(line.bytes[at]) >= 0) {
        return true;
      }
    }
    if (Ascii.isDigit(line.bytes[end - 1]) && end - cut == CARD_LENGTH - STANDARD_LENGTH) {
      return false;
    }
    int before = line.bytes[Math.max(field, Ascii.trimEnd(line.bytes, field, cut) - 1)];
    return "+-*/,=(%".indexOf(before) >= 0
        || "+-/".indexOf(line.at(Ascii.skipBlanks(line.bytes, cut, end))) >= 0
        || (!Ascii.isBlank(line.bytes[cut - 1]) && !Ascii.isBlank(line.bytes[cut]));
  }

  private void weigh(Line line) {
    int first = line.firstNonBlank();
    int c = line.at(first);
    boolean mark = FixedFormPrescanner.isContinuationMark(line, first);
    if (c == 0 || isForPreprocessor(line, first, mark)) {
      return;
    }
    boolean continuation = afterAmpersand;
    if (c == '!' && !mark) {
      weighComment(line, first);
    } else if (first == line.start && FixedFormPrescanner.isCommentMark(c) && !continuation) {
      weighFirstColumn(line);
    } else if (c != '!') {
      boolean tabbed = line.at(line.start) == '\t' || line.at(Math.max(first - 1, 0)) == '\t';
      boolean inLabelField = first < line.start + MARK && !tabbed;
      if (continuation && !mark) {
        free += IMPOSSIBLE_IN_FIXED;
      } else if (inLabelField && !Ascii.isDigit(c) && c != '&') {
        free++;
      } else if (mark && Ascii.isLetter(c)) {
        free += continuation || (!inList && startsStatement(line, first)) ? 1 : 0;
      } else if (mark && !continuation && !isLabel(line, first)) {
        fixed++;
      }
      afterDirective = false;
      int last = line.at(Math.max(first, line.codeEnd(first) - 1));
      inList = last == ',' || last == '(';
      afterAmpersand = endsWithAmpersand(line, first + (mark ? 1 : 0));
    }
  }

  private boolean isForPreprocessor(Line line, int first, boolean mark) {
    boolean skipped = afterBackslash || (line.at(first) == '#' && !mark);
    afterBackslash = skipped && line.bytes[line.end - 1] == '\\';
    if (inCComment || skipped || (line.at(first) == '/' && line.at(first + 1) == '*' && !mark)) {
      String text = line.text(first, line.end);
      int close = text.lastIndexOf("*/");
      inCComment = text.lastIndexOf("/*") > close || (inCComment && close < 0);
      return true;
    }
    return false;
  }

  private void weighComment(Line line, int first) {
    if (Comments.isSentinelAt(line, first + 1)) {
      boolean marked = first == line.start && !Ascii.isBlank(line.at(first + MARK));
      if (first > line.start || (afterAmpersand && !marked)) {
        free++;
      } else if (marked && afterDirective && !afterAmpersand) {
        fixed++;
      }
      afterDirective |= !marked;
      afterAmpersand = endsWithAmpersand(line, first + 1);
    } else if (line.at(first + 1) == '$' && line.at(first + 2) == ' ') {
      int text = Ascii.skipBlanks(line.bytes, first + 2, line.end);
      free +=
          (first > line.start || text < line.start + MARK) && startsStatement(line, text) ? 1 : 0;
      afterAmpersand = endsWithAmpersand(line, first + 2);
    }
  }

  /** A line that fixed form takes for a comment may be a statement such as {@code call f}. */
  private void weighFirstColumn(Line line) {
    int word = Ascii.nameEnd(line.bytes, line.start, line.end);
    int after = Ascii.skipBlanks(line.bytes, word, line.end);
    int next = line.at(after);
    boolean assigns = next == '(' || next == '%' || next == ':' || next == '=';
    boolean ruled = line.at(after + 1) == next;
    if (word == line.start || (word == line.start + 1 && (!assigns || ruled))) {
      fixed++;
    } else {
      afterAmpersand = fixed == 0 && endsWithAmpersand(line, line.start);
    }
  }

  /** Whether a keyword or an assignment starts at a position. */
  private static boolean startsStatement(Line line, int at) {
    int end = Ascii.nameEnd(line.bytes, at, line.end);
    int next = Ascii.skipBlanks(line.bytes, end, line.end);
    return STATEMENT_WORDS.contains(line.text(at, end).toLowerCase(Locale.ROOT))
        || (line.at(next) == '=' && line.at(next + 1) != '=');
  }

  private static boolean isLabel(Line line, int first) {
    return Ascii.isDigit(line.at(first)) && Ascii.isDigit(line.at(first + 1));
  }

  private static boolean endsWithAmpersand(Line line, int from) {
    int end = line.codeEnd(from);
    return end > from && line.bytes[end - 1] == '&';
  }
}
