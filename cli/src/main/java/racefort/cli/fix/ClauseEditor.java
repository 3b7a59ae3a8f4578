package racefort.cli.fix;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import racefort.checkers.Repair.SetClause;
import racefort.dataflow.sharing.DataSharing;
import racefort.ir.Clause;
import racefort.ir.Expr;
import racefort.ir.SourceFile;
import racefort.ir.Span;
import racefort.reporters.Fix;

/** Moves variables between the clauses of one directive or DO CONCURRENT statement. */
final class ClauseEditor {
  private static final String CONTINUED = " &";

  private final Layout layout;
  private final SourceFile file;
  private final Statement statement;
  private final Draft draft;
  private final int lastLine;

  /** The names still to be written, by the opening of their clause. */
  private final Map<String, List<String>> additions = new LinkedHashMap<>();

  ClauseEditor(Layout layout, Statement statement) {
    this.layout = layout;
    this.file = layout.file();
    this.statement = statement;
    this.draft = new Draft(layout, statement);
    this.lastLine = file.lineOf(statement.end() - 1);
  }

  /** Such as {@code private(} and {@code reduction(+:}. */
  static String opening(SetClause change) {
    return change.clause() + "(" + (change.operator().isEmpty() ? "" : change.operator() + ":");
  }

  /** The edits for changes to one construct, or none if they cannot all be written. */
  List<Fix.Edit> edits(List<SetClause> changes) {
    Map<String, SetClause> byName = new LinkedHashMap<>();
    for (SetClause change : changes) {
      String name = ClauseRules.spelling(change);
      if (!ClauseRules.allow(change) || layout.isInNamelist(name) || isListedUnderIf(name)) {
        return List.of();
      }
      if (byName.putIfAbsent(change.variable().name(), change) == null) {
        additions.computeIfAbsent(opening(change), key -> new ArrayList<>()).add(name);
      }
    }
    List<Clause> survivors = new ArrayList<>();
    for (Clause clause : DataSharing.clausesOf(changes.get(0).construct())) {
      List<Span> leaving = new ArrayList<>();
      for (Expr item : clause.items()) {
        SetClause change = item instanceof Expr.Ref ref ? byName.get(ref.base().name()) : null;
        if (change != null && ClauseRules.displaces(change, clause.kind())) {
          if (!isPlainName(item.span())) {
            return List.of();
          }
          leaving.add(item.span());
        }
      }
      if (leaving.isEmpty() || leaving.size() < clause.items().size()) {
        leaving.forEach(item -> draft.deleteListed(item.start(), item.end(), true));
        survivors.add(clause);
      } else if (!replace(clause.span())) {
        return List.of();
      }
    }
    if (!draft.isEmptied(lastLine) && !hasConditionalLines()) {
      survivors.forEach(this::extend);
    }
    return append() ? draft.edits() : List.of();
  }

  /** Puts a new clause in the place of one that has lost all its items, or just deletes that. */
  private boolean replace(Span clause) {
    if (!statement.isLiteral(clause.start(), clause.end())) {
      return false;
    }
    // The last addition is kept for a last line that would otherwise be left empty.
    if (additions.size() == 1 && clause.line() == clause.endLine()) {
      String opening = additions.keySet().iterator().next();
      String text = cased(opening) + String.join(separator(), names(opening)) + ")";
      if (clause.line() == lastLine && draft.replace(clause.start(), clause.end(), text)) {
        additions.clear();
        return true;
      }
    }
    draft.deleteListed(clause.start(), clause.end(), false);
    return true;
  }

  /** Adds to an existing clause those of its names that fit. */
  private void extend(Clause clause) {
    Span span = clause.span();
    if (span.start() < statement.start() || span.end() > statement.end()) {
      return;
    }
    StringBuilder text = new StringBuilder();
    statement.code().subMap(span.start(), span.end()).values().forEach(text::append);
    String opening = text.substring(0, Math.max(text.indexOf("("), text.indexOf(":")) + 1);
    int close = span.end() - 1;
    List<String> names = names(opening);
    while (statement.holds(close, ')')
        && !names.isEmpty()
        && draft.fits(close, separator().length() + names.get(0).length())) {
      draft.insert(close, separator() + names.remove(0));
    }
  }

  /** Writes the remaining clauses at the end, on as many continuation lines as they need. */
  private boolean append() {
    Lines lines = new Lines();
    additions.forEach(
        (opening, names) -> {
          for (int at = 0; at < names.size(); at++) {
            lines.add(cased(opening), names.get(at), at > 0);
          }
        });
    return lines.write();
  }

  /** What goes on the statement's last line, and the lines that follow it. */
  private final class Lines {
    private final List<StringBuilder> lines = new ArrayList<>(List.of(new StringBuilder()));
    private final boolean emptied = draft.isEmptied(lastLine);
    private final int reserve = statement.fixedForm() ? 0 : CONTINUED.length();
    private final String prefix = continuation();

    void add(String opening, String name, boolean sameClause) {
      StringBuilder line = lines.get(lines.size() - 1);
      boolean first = line.isEmpty() && emptied;
      String clause = opening + name + ")";
      if (sameClause && fits(separator().length() + name.length())) {
        line.insert(line.length() - 1, separator() + name);
      } else if (fits(clause.length() + 1)) {
        line.append(first ? "" : " ").append(clause);
      } else {
        lines.add(new StringBuilder(clause));
      }
    }

    private boolean fits(int growth) {
      int length = lines.get(lines.size() - 1).length() + growth + reserve;
      return lines.size() == 1
          ? draft.fits(statement.end() - 1, length)
          : Layout.width(prefix) + length <= layout.limit(statement);
    }

    boolean write() {
      int end = statement.end();
      if (emptied && lines.get(0).isEmpty()) {
        return false;
      }
      if (!lines.get(0).isEmpty()) {
        draft.insert(end, lines.get(0).toString());
      }
      if (lines.size() == 1) {
        return true;
      }
      int hardLimit = statement.fixedForm() ? Layout.FIXED_FORM_LIMIT : Layout.FREE_FORM_LIMIT;
      if (!statement.fixedForm()) {
        draft.insert(end, CONTINUED);
      }
      if (!canContinue() || (!statement.fixedForm() && draft.codeWidth() > hardLimit)) {
        return false;
      }
      for (int at = 1; at < lines.size(); at++) {
        boolean continued = at + 1 < lines.size() && !statement.fixedForm();
        String line = prefix + lines.get(at) + (continued ? CONTINUED : "");
        if (Layout.width(line) > hardLimit) {
          return false;
        }
        draft.insert(file.lineEnd(lastLine), layout.newline(end) + line);
      }
      return true;
    }
  }

  /** Not if another statement follows on the line, or if the line counts only under OpenMP. */
  private boolean canContinue() {
    String after = layout.text(statement.end(), file.lineEnd(lastLine)).strip();
    return !after.startsWith(";") && (statement.directive() || !margin(lastLine).contains("$"));
  }

  /** How a continuation line starts: as the last one does, if there is one. */
  private String continuation() {
    if (lastLine > file.lineOf(statement.start())) {
      return margin(lastLine);
    } else if (statement.directive()) {
      String sentinel =
          layout.text(file.lineStart(lastLine), statement.start() + Statement.SENTINEL_LENGTH);
      return sentinel + (statement.fixedForm() ? "& " : " ");
    }
    return statement.fixedForm() ? "     &  " : NewStatements.indent(margin(lastLine)) + "    ";
  }

  /** What stands on a line before the statement's code. */
  private String margin(int line) {
    int start = file.lineStart(line);
    return layout.text(start, statement.code().tailMap(start, true).firstKey());
  }

  /** Whether another configuration may list the name, so that an edit could break its build. */
  private boolean isListedUnderIf(String name) {
    return hasConditionalLines()
        && Layout.mentions(layout.text(statement.start(), file.lineEnd(lastPossibleLine())), name);
  }

  private boolean hasConditionalLines() {
    for (int line = file.lineOf(statement.start()); line <= lastPossibleLine(); line++) {
      if (layout.isPreprocessorLine(line)) {
        return true;
      }
    }
    return false;
  }

  /** The last line, or that of the inactive continuation lines that follow it. */
  private int lastPossibleLine() {
    int last = lastLine;
    for (int line = lastLine + 1; line <= file.lineCount(); line++) {
      if (layout.isPreprocessorLine(line)) {
        continue;
      }
      if (layout.statementAt(file.lineEnd(line) - 1) != null
          || !layout.line(line).toLowerCase(Locale.ROOT).contains("$omp")) {
        break;
      }
      last = line;
    }
    return last;
  }

  private boolean isPlainName(Span item) {
    return item.file().path().equals(file.path())
        && statement.isLiteral(item.start(), item.end())
        && ClauseRules.leadingName(item).length() == item.end() - item.start();
  }

  private List<String> names(String opening) {
    return additions.getOrDefault(opening, List.of());
  }

  /** A comma, with a blank unless the statement's own commas have none. */
  private String separator() {
    String text = layout.text(statement.start(), statement.end());
    return text.matches("(?s).*\\w,\\w.*") && !text.matches("(?s).*\\w, \\w.*") ? "," : ", ";
  }

  private String cased(String keywords) {
    boolean upper = Character.isUpperCase(file.bytes()[statement.code().firstKey()] & 0xFF);
    return upper ? keywords.toUpperCase(Locale.ROOT) : keywords;
  }
}
