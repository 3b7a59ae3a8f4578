package racefort.cli.fix;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import racefort.ir.Expr;
import racefort.ir.Home;
import racefort.ir.Procedure;
import racefort.ir.SourceFile;
import racefort.ir.Span;
import racefort.ir.Stmt;
import racefort.ir.Stmts;
import racefort.ir.Variable;
import racefort.reporters.Fix;

/** The repairs that add a line. Each gives no edits where a line cannot safely go. */
final class NewStatements {
  private static final String FIXED_FORM_INDENT = "      ";
  private static final Pattern OPENS_IF = Pattern.compile("\\s*#\\s*:?\\s*(if|for).*");
  private static final Pattern SWITCHES_BRANCH = Pattern.compile("\\s*#\\s*:?\\s*el.*");
  private static final Pattern ENDS_IF = Pattern.compile("\\s*#\\s*:?\\s*end(if|for).*");

  /** Other compilers' directives that belong among the declarations. */
  private static final Pattern DECLARES =
      Pattern.compile("(?i).*\\$\\s*(acc\\s+(routine|declare)|attributes|ignore_tkr).*");

  private final Layout layout;
  private final SourceFile file;

  NewStatements(Layout layout) {
    this.layout = layout;
    this.file = layout.file();
  }

  List<Fix.Edit> barrierBefore(Span place) {
    Statement next = layout.statementAt(place.start());
    if (next == null || !startsItsLine(next)) {
      return List.of();
    }
    String sentinel = layout.sentinelBefore(next.start());
    int line = file.lineOf(next.start());
    String indent = next.fixedForm() ? "" : indent(layout.line(line));
    String word = sentinel.endsWith("P") ? " BARRIER" : " barrier";
    return List.of(insertLine(firstLineAbout(next), indent + sentinel + word));
  }

  List<Fix.Edit> moveInitializer(Variable variable) {
    Expr initializer = variable.initializer();
    Stmt first = firstStatementOfScope(variable);
    Statement declaration = layout.statementAt(variable.declaration().start());
    if (initializer == null
        || first == null
        || declaration == null
        || variable.declaration().generated()
        || !first.span().file().path().equals(file.path())) {
      return List.of();
    }
    Statement next = layout.statementAt(first.span().start());
    Span value = initializer.span();
    int operator = operatorBefore(declaration, value);
    if (next == null || !startsItsLine(next) || operator < 0 || !isCopyable(value)) {
      return List.of();
    }
    int line = firstLineAbout(next);
    while (OPENS_IF.matcher(layout.line(line - 1)).matches()) {
      line--;
    }
    String assignment =
        indentLike(declaration)
            + variable.declaration().text()
            + (declaration.holds(operator + 1, '>') ? " => " : " = ")
            + value.text();
    if (!alwaysFollows(variable, line)
        || Layout.width(assignment.lines().findFirst().orElse("")) > layout.limit(declaration)) {
      return List.of();
    }
    List<Fix.Edit> edits = new ArrayList<>(cut(declaration, operator, value));
    edits.add(insertLine(line, assignment));
    return edits;
  }

  /** Deletes an initializer, with the continuation marks inside it. */
  private List<Fix.Edit> cut(Statement declaration, int operator, Span value) {
    int start = declaration.code().headMap(operator).lastKey() + 1;
    int line = file.lineOf(value.end() - 1);
    if (declaration.fixedForm() && file.lineOf(start) == line) {
      Draft draft = new Draft(layout, declaration);
      draft.delete(operator, value.end(), false);
      return draft.edits();
    }
    return List.of(layout.edit(start, value.end(), ""));
  }

  /** Where the {@code =} or {@code =>} stands, if the range is all that follows it; else -1. */
  private int operatorBefore(Statement declaration, Span value) {
    Integer operator = declaration.code().lowerKey(value.start());
    if (operator != null && declaration.holds(operator, '>')) {
      operator = declaration.code().lowerKey(operator);
    }
    Integer after = declaration.code().ceilingKey(value.end());
    if (operator == null
        || !declaration.holds(operator, '=')
        || (after != null && !declaration.holds(after, ','))) {
      return -1;
    }
    int entityEnd = declaration.code().headMap(operator).lastKey() + 1;
    String removed = layout.text(entityEnd, value.end());
    String beforeValue = removed.substring(0, value.start() - entityEnd);
    boolean spansLines = removed.contains("\n");
    // What follows the value would join the first line, and comments or #if lines would be lost.
    boolean tangled =
        after != null
            || declaration.fixedForm()
            || removed.contains("#")
            || beforeValue.contains("!");
    return spansLines && tangled ? -1 : operator;
  }

  /** Edits are text, so bytes that are not UTF-8 would not survive the move. */
  private boolean isCopyable(Span value) {
    byte[] bytes = Arrays.copyOfRange(file.bytes(), value.start(), value.end());
    return Arrays.equals(value.text().getBytes(UTF_8), bytes);
  }

  /**
   * Whether in every configuration a line is compiled just when the declaration is, no statement
   * before it can name the variable, and no ENTRY leads past it.
   */
  private boolean alwaysFollows(Variable variable, int line) {
    int depth = 0;
    for (int at = variable.declaration().line() + 1; at < line; at++) {
      String text = layout.line(at);
      depth += OPENS_IF.matcher(text).matches() ? 1 : ENDS_IF.matcher(text).matches() ? -1 : 0;
      if (depth < 0
          || (depth == 0 && SWITCHES_BRANCH.matcher(text).matches())
          || (depth > 0 && Layout.mentions(text, variable.name()))) {
        return false;
      }
    }
    return depth == 0 && !layout.hasEntryAfter(variable.declaration().start());
  }

  private static @Nullable Stmt firstStatementOfScope(Variable variable) {
    Procedure owner = variable.owner();
    if (owner == null) {
      return null;
    }
    List<List<Stmt>> scopes = new ArrayList<>(List.of(owner.body()));
    if (variable.home() instanceof Home.Block) {
      scopes.clear();
      Stmts.forEach(
          owner.body(),
          stmt -> {
            if (stmt instanceof Stmt.Block block && block.locals().contains(variable)) {
              scopes.add(block.body());
            }
          });
    }
    return scopes.isEmpty() || scopes.get(0).isEmpty() ? null : scopes.get(0).get(0);
  }

  private boolean startsItsLine(Statement statement) {
    Span previous = layout.statementBefore(statement.start());
    return previous == null || previous.endLine() < file.lineOf(statement.start());
  }

  /** A statement's line, or the first of the comments and hints directly above it. */
  private int firstLineAbout(Statement statement) {
    Span previous = layout.statementBefore(statement.start());
    int floor = previous == null ? 1 : previous.endLine() + 1;
    int line = file.lineOf(statement.start());
    while (line > floor && isRemark(layout.line(line - 1), statement.fixedForm())) {
      line--;
    }
    return line;
  }

  private static boolean isRemark(String line, boolean fixedForm) {
    String text = line.toLowerCase(Locale.ROOT);
    boolean comment =
        text.stripLeading().startsWith("!")
            || (fixedForm && (text.startsWith("c") || text.startsWith("*")));
    return comment && !DECLARES.matcher(text).matches();
  }

  private String indentLike(Statement declaration) {
    String margin =
        layout.text(file.lineStart(file.lineOf(declaration.start())), declaration.start());
    // A declaration that counts only under OpenMP needs a statement that does.
    if (margin.isBlank() || margin.strip().matches("[!cC*]\\$")) {
      return margin;
    }
    return declaration.fixedForm() ? FIXED_FORM_INDENT : indent(margin);
  }

  static String indent(String line) {
    return line.substring(0, line.length() - line.stripLeading().length());
  }

  private Fix.Edit insertLine(int line, String text) {
    int offset = file.lineStart(line);
    return layout.edit(offset, offset, text + layout.newline(offset));
  }
}
