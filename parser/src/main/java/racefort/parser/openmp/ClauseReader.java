package racefort.parser.openmp;

import static racefort.parser.openmp.DirectiveSyntax.quoted;

import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;
import racefort.ir.Clause;
import racefort.ir.Clause.Kind;
import racefort.ir.Expr;
import racefort.ir.Seq;
import racefort.ir.Span;
import racefort.parser.grammar.OpenMpParser;
import racefort.parser.grammar.OpenMpParser.ClauseBodyContext;
import racefort.parser.grammar.OpenMpParser.ItemsContext;
import racefort.parser.source.PrescannedFile;

/** Turns one clause's syntax into a {@link Clause}. */
final class ClauseReader {
  private static final ClauseForm FLUSH_LIST =
      new ClauseForm(OpenMpParser.LIST_CLAUSE, Kind.FLUSH_LIST, Seq.of());

  private final PrescannedFile file;
  private final FortranScope scope;
  private final ClauseBodyContext syntax;
  private final String name;
  private final ClauseForm form;
  private final List<String> words = new ArrayList<>(2);
  private final List<Expr> items = new ArrayList<>();
  private final List<Expr> values = new ArrayList<>(1);
  private @Nullable String problem;

  /** Takes a known clause, or the list of FLUSH. */
  ClauseReader(PrescannedFile file, FortranScope scope, ClauseBodyContext syntax) {
    this.file = file;
    this.scope = scope;
    this.syntax = syntax;
    this.name = syntax.getStart().getText();
    this.form = ClauseForm.BY_NAME.getOrDefault(name, FLUSH_LIST);
  }

  /** The items of a clause's first or second list, which a colon parts; none if it has no such. */
  static List<Token> list(ClauseBodyContext clause, int index) {
    List<Token> tokens = new ArrayList<>();
    ItemsContext list = clause.getRuleContext(ItemsContext.class, index);
    if (list != null) {
      for (TerminalNode item : list.ITEM()) {
        tokens.add(item.getSymbol());
      }
    }
    return tokens;
  }

  static String squeezed(Token item) {
    return item.getText().replace(" ", "");
  }

  /** What {@link #read} did not understand. */
  @Nullable String problem() {
    return problem;
  }

  Clause read() {
    if (form.keepsName()) {
      words.add(name);
    }
    boolean colon = syntax.getToken(OpenMpParser.COLON, 0) != null;
    List<Token> modifiers = colon ? list(syntax, 0) : Seq.of();
    List<Token> arguments = list(syntax, colon ? 1 : 0);
    switch (form.syntax()) {
      case OpenMpParser.LIST_CLAUSE -> readList(modifiers, arguments);
      case OpenMpParser.STEP_CLAUSE -> readSteps(list(syntax, 0), list(syntax, 1));
      case OpenMpParser.VALUE_CLAUSE -> readValues(modifiers, arguments);
      case OpenMpParser.WORD_CLAUSE -> {
        addWords(modifiers);
        addWords(arguments);
      }
      case OpenMpParser.SCHEDULE_CLAUSE -> {
        addWords(modifiers);
        addWords(arguments.subList(0, 1));
        addExpressions(arguments.subList(1, arguments.size()), values);
      }
      default -> {}
    }
    Span span = file.span(syntax.getStart().getStartIndex(), syntax.getStop().getStopIndex() + 1);
    return new Clause(form.kind(), Seq.copyOf(words), Seq.copyOf(items), Seq.copyOf(values), span);
  }

  private void readList(List<Token> modifiers, List<Token> list) {
    Kind kind = form.kind();
    if (kind == Kind.REDUCTION || kind == Kind.IN_REDUCTION || kind == Kind.TASK_REDUCTION) {
      if (modifiers.isEmpty()) {
        fail("'" + name + "' has no operator");
        return;
      }
      addWords(modifiers.subList(0, modifiers.size() - 1));
      words.add(squeezed(modifiers.get(modifiers.size() - 1)));
    } else if (kind == Kind.DEPEND && modifiers.isEmpty()) {
      addWords(list);
      return;
    } else if (!name.equals("allocate")) {
      addWords(modifiers);
    }
    if (list.isEmpty() && !words.contains("source")) {
      fail("'" + name + "' has no list");
    }
    for (Token item : list) {
      addItem(item.getStartIndex(), item.getStopIndex() + 1);
    }
  }

  private void addItem(int from, int to) {
    String text = file.text(from, to).replace(" ", "");
    if (text.length() > 2 && text.startsWith("/") && text.endsWith("/")) {
      List<Expr> members =
          scope.commonMembers(text.substring(1, text.length() - 1), file.span(from, to));
      if (members.isEmpty()) {
        fail("the COMMON block " + quoted(text) + " is not declared");
      }
      items.addAll(members);
    } else if (text.equals("omp_all_memory") || text.equals("omp_cur_iteration")) {
      words.add(text);
    } else if (text.equals("omp_cur_iteration-1")) {
      words.add("omp_cur_iteration");
    } else {
      addExpression(from, to, items);
    }
  }

  /** {@code linear(x, y: 2)}, {@code linear(val(x, y): 2)} or {@code linear(x: val, step(2))}. */
  private void readSteps(List<Token> list, List<Token> steps) {
    for (Token item : list) {
      String text = squeezed(item);
      if (text.endsWith(")") && form.words().contains(beforeParenthesis(text))) {
        words.add(beforeParenthesis(text));
        addNames(insideParentheses(item), item.getStopIndex());
      } else {
        addItem(item.getStartIndex(), item.getStopIndex() + 1);
      }
    }
    for (Token step : steps) {
      String text = squeezed(step);
      if (text.startsWith("step(") && text.endsWith(")")) {
        addExpression(insideParentheses(step), step.getStopIndex(), values);
      } else if (form.words().contains(text)) {
        words.add(text);
      } else {
        addExpressions(Seq.of(step), values);
      }
    }
  }

  private void addNames(int from, int to) {
    for (int at = from; at <= to; at++) {
      if (at == to || file.text()[at] == ',') {
        addItem(from, at);
        from = at + 1;
      }
    }
  }

  private int insideParentheses(Token item) {
    int at = item.getStartIndex();
    while (at < item.getStopIndex() && file.text()[at] != '(') {
      at++;
    }
    return Math.min(at + 1, item.getStopIndex());
  }

  private void readValues(List<Token> modifiers, List<Token> arguments) {
    if (form.kind() == Kind.NUM_TEAMS) {
      addExpressions(modifiers, values);
    } else {
      addWords(modifiers);
    }
    if (form.kind() == Kind.IF && words.size() > 1) {
      String directive = String.join(" ", words);
      words.clear();
      words.add(directive);
    }
    if (arguments.size() > 1) {
      fail("'" + name + "' has more than one value");
    }
    addExpressions(arguments, values);
  }

  private void addWords(List<Token> modifiers) {
    for (Token modifier : modifiers) {
      String text = withoutArguments(squeezed(modifier));
      List<String> found = Words.split(text, form.words());
      if (text.isEmpty() || Words.length(found) < text.length()) {
        fail("unknown word " + quoted(modifier.getText()) + " in '" + name + "'");
      } else {
        words.addAll(found);
      }
    }
  }

  /** {@code mapper(m)to} becomes {@code mapperto}. */
  private static String withoutArguments(String text) {
    int close = text.lastIndexOf(')');
    return close < 0 ? text : beforeParenthesis(text) + text.substring(close + 1);
  }

  private static String beforeParenthesis(String text) {
    return text.substring(0, Math.max(0, text.indexOf('(')));
  }

  private void addExpressions(List<Token> list, List<Expr> target) {
    for (Token item : list) {
      addExpression(item.getStartIndex(), item.getStopIndex() + 1, target);
    }
  }

  private void addExpression(int from, int to, List<Expr> target) {
    Expr expr = from < to ? scope.expression(from, to) : null;
    if (expr == null) {
      fail("cannot parse " + quoted(file.text(from, to)) + " in a clause");
    } else {
      target.add(expr);
    }
  }

  private void fail(String reason) {
    problem = problem == null ? reason : problem;
  }
}
