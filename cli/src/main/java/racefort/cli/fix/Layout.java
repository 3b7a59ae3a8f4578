package racefort.cli.fix;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import racefort.ir.SourceFile;
import racefort.ir.Span;
import racefort.parser.SourceOptions;
import racefort.parser.Sources;
import racefort.parser.source.PrescannedFile;
import racefort.parser.source.SourceLoader;
import racefort.reporters.Fix;

/** How one file is laid out: where its statements are, its line ends and its line limit. */
final class Layout {
  static final int FIXED_FORM_LIMIT = 72;
  static final int FREE_FORM_LIMIT = 132;
  private static final int NARROWEST_FREE_FORM = 80;
  private static final Pattern ENTRY = Pattern.compile("entry\\w+(\\([^=]*)?");
  private static final Pattern INTERFACE =
      Pattern.compile("(abstract|end)?interface\\w*(\\(.*\\))?");
  private static final Pattern PROCEDURE_END =
      Pattern.compile("end((subroutine|function|procedure)\\w*)?");

  private final SourceFile file;
  private final PrescannedFile statements;
  private final NavigableMap<Integer, Integer> statementsByOffset = new TreeMap<>();
  private final List<String> namelists = new ArrayList<>();
  private final int freeFormLimit;

  private Layout(SourceFile file, PrescannedFile statements) {
    this.file = file;
    this.statements = statements;
    for (int index = 0; index < statements.size(); index++) {
      Span span = statements.span(index);
      if (span.file() == statements.file()) {
        statementsByOffset.put(span.start(), index);
      }
      String text = statements.text(statements.start(index), statements.end(index));
      if (text.startsWith("namelist")) {
        namelists.add(text);
      }
    }
    int widest = NARROWEST_FREE_FORM;
    for (int line = 1; line <= file.lineCount(); line++) {
      widest = Math.max(widest, width(line(line)));
    }
    freeFormLimit = Math.min(widest, FREE_FORM_LIMIT);
  }

  static Layout read(SourceFile file, SourceOptions options, Path project) {
    List<Sources.Input> input = List.of(new Sources.Input(file.path(), options));
    Sources alone = new Sources(project, input, Map.of(file.path(), file.bytes()), false);
    return new Layout(file, new SourceLoader(alone).load().get(0));
  }

  SourceFile file() {
    return file;
  }

  /** The statement or directive that holds an offset, unless it cannot be edited. */
  @Nullable Statement statementAt(int offset) {
    Map.Entry<Integer, Integer> found = statementsByOffset.floorEntry(offset);
    return found == null || statements.span(found.getValue()).end() <= offset
        ? null
        : Statement.of(statements, found.getValue());
  }

  /** The last statement or directive that starts before an offset. */
  @Nullable Span statementBefore(int offset) {
    Map.Entry<Integer, Integer> found = statementsByOffset.lowerEntry(offset);
    return found == null ? null : statements.span(found.getValue());
  }

  /** The sentinel of the nearest directive before an offset, as it is spelled there. */
  String sentinelBefore(int offset) {
    for (int index : statementsByOffset.headMap(offset, true).descendingMap().values()) {
      Span span = statements.span(index);
      if (statements.kind(index) == PrescannedFile.Kind.DIRECTIVE && !span.generated()) {
        return text(span.start(), span.start() + Statement.SENTINEL_LENGTH);
      }
    }
    return "!$omp";
  }

  /** Whether an ENTRY statement stands between an offset and the end of its procedure. */
  boolean hasEntryAfter(int offset) {
    int interfaces = 0;
    for (int index : statementsByOffset.tailMap(offset).values()) {
      String text =
          statements.text(statements.start(index), statements.end(index)).replace(" ", "");
      if (ENTRY.matcher(text).matches()) {
        return true;
      } else if (INTERFACE.matcher(text).matches()) {
        interfaces += text.startsWith("end") ? -1 : 1;
      } else if (interfaces == 0 && PROCEDURE_END.matcher(text).matches()) {
        break;
      }
    }
    return false;
  }

  boolean isInNamelist(String name) {
    return namelists.stream().anyMatch(statement -> mentions(statement, name));
  }

  static boolean mentions(String text, String name) {
    String word = "(?<![\\w$])" + Pattern.quote(name) + "(?![\\w$])";
    return Pattern.compile(word, Pattern.CASE_INSENSITIVE).matcher(text).find();
  }

  /** The last column to write in. Free form keeps to the width that the file has. */
  int limit(Statement statement) {
    return statement.fixedForm() ? FIXED_FORM_LIMIT : freeFormLimit;
  }

  /** The most columns that text can take, since compilers differ on tabs. */
  static int width(String text) {
    return text.replace("\t", "      ").length();
  }

  /** At one character a byte, so that lengths are offsets. */
  String text(int start, int end) {
    return new String(file.bytes(), start, end - start, ISO_8859_1);
  }

  /** Without its line end; empty past the end of the file. */
  String line(int line) {
    return line > file.lineCount() ? "" : text(file.lineStart(line), file.lineEnd(line));
  }

  boolean isPreprocessorLine(int line) {
    return line(line).stripLeading().startsWith("#");
  }

  /** The line end in use at an offset. */
  String newline(int offset) {
    int line = Math.max(1, Math.min(file.lineOf(offset), file.lineCount() - 1));
    int end = file.lineEnd(line);
    return end < file.bytes().length && file.bytes()[end] == '\r' ? "\r\n" : "\n";
  }

  Fix.Edit edit(int start, int end, String text) {
    return new Fix.Edit(new Span(file, start, end), text);
  }
}
