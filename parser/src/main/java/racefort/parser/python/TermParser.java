package racefort.parser.python;

import java.util.ArrayList;
import java.util.List;
import racefort.parser.python.Term.Form;

/** Parses the Python expressions that templates commonly hold. */
final class TermParser {
  private static final int DEEPEST = 50;
  private static final Term NONE = new Term(Form.NAME, "None");
  private static final List<String> COMPARISONS =
      List.of("==", "!=", "<=", ">=", "<", ">", "in", "not", "is");
  private static final List<List<String>> ARITHMETIC =
      List.of(List.of("+", "-"), List.of("*", "//", "/", "%"));

  private final String source;
  private int at;
  private int depth;

  TermParser(String source) {
    this.source = source;
  }

  Term whole() {
    Term term = sequence("", false);
    if (at < source.length()) {
      throw new Unknown();
    }
    return term;
  }

  /** Expressions up to {@code close}; one alone with no comma is itself, unless in brackets. */
  private Term sequence(String close, boolean alwaysList) {
    List<Term> items = new ArrayList<>();
    boolean comma = false;
    while (!atClose(close)) {
      Term item = expression();
      if (items.isEmpty() && sees("for")) {
        item = comprehension(item);
        expect(close);
        return item;
      }
      items.add(item);
      if (!take(",")) {
        break;
      }
      comma = true;
    }
    expect(close);
    return items.size() == 1 && !comma && !alwaysList
        ? items.get(0)
        : new Term(Form.LIST, "", items);
  }

  private Term comprehension(Term element) {
    List<Term> parts = new ArrayList<>(List.of(element));
    while (take("for")) {
      List<Term> targets = new ArrayList<>();
      do {
        targets.add(atom());
      } while (take(","));
      expect("in");
      parts.add(targets.size() == 1 ? targets.get(0) : new Term(Form.LIST, "", targets));
      parts.add(logical("or"));
      parts.add(take("if") ? logical("or") : new Term(Form.NAME, "True"));
    }
    return parts.size() == 1 ? element : new Term(Form.COMPREHENSION, "", parts);
  }

  private Term expression() {
    descend();
    Term term = logical("or");
    if (take("if")) {
      Term condition = logical("or");
      expect("else");
      term = new Term(Form.CONDITIONAL, "", condition, term, expression());
    }
    depth--;
    return term;
  }

  private Term logical(String operator) {
    Term left = operator.equals("or") ? logical("and") : negation();
    while (take(operator)) {
      left =
          new Term(
              Form.BINARY, operator, left, operator.equals("or") ? logical("and") : negation());
    }
    return left;
  }

  private Term negation() {
    if (!take("not")) {
      return comparison();
    }
    descend();
    Term term = new Term(Form.UNARY, "not", negation());
    depth--;
    return term;
  }

  /** {@code a < b < c} is {@code a < b and b < c}. */
  private Term comparison() {
    Term left = arithmetic(0);
    Term chain = null;
    for (String operator = takeOneOf(COMPARISONS);
        !operator.isEmpty();
        operator = takeOneOf(COMPARISONS)) {
      boolean negated = operator.equals("not") ? take("in") : operator.equals("is") && take("not");
      operator = operator.equals("not") ? "in" : operator.equals("is") ? "==" : operator;
      Term right = arithmetic(0);
      Term link = new Term(Form.BINARY, operator, left, right);
      link = negated ? new Term(Form.UNARY, "not", link) : link;
      chain = chain == null ? link : new Term(Form.BINARY, "and", chain, link);
      left = right;
    }
    return chain == null ? left : chain;
  }

  private Term arithmetic(int level) {
    if (level == ARITHMETIC.size()) {
      return factor();
    }
    Term left = arithmetic(level + 1);
    List<String> operators = ARITHMETIC.get(level);
    for (String operator = takeOneOf(operators);
        !operator.isEmpty();
        operator = takeOneOf(operators)) {
      left = new Term(Form.BINARY, operator, left, arithmetic(level + 1));
    }
    return left;
  }

  private Term factor() {
    descend();
    Term term;
    if (take("-")) {
      term = new Term(Form.UNARY, "-", factor());
    } else {
      term = postfix(atom());
      term = take("**") ? new Term(Form.BINARY, "**", term, factor()) : term;
    }
    depth--;
    return term;
  }

  private Term postfix(Term term) {
    while (true) {
      if (term.form() == Form.NAME && take("(")) {
        term = new Term(Form.CALL, term.text(), arguments(new ArrayList<>()));
      } else if (take(".")) {
        String method = word();
        expect("(");
        term = new Term(Form.METHOD, method, arguments(new ArrayList<>(List.of(term))));
      } else if (take("[")) {
        term = subscript(term);
      } else {
        return term;
      }
    }
  }

  private List<Term> arguments(List<Term> arguments) {
    while (!atClose(")")) {
      int start = at;
      String keyword = take("*") ? "*" : wordOrNothing();
      if (keyword.equals("*") || (!keyword.isEmpty() && !sees("==") && take("="))) {
        arguments.add(new Term(Form.KEYWORD, keyword, expression()));
      } else {
        at = start;
        arguments.add(comprehension(expression()));
      }
      if (!take(",")) {
        break;
      }
    }
    expect(")");
    return arguments;
  }

  private Term subscript(Term sequence) {
    Term start = sees(":") ? NONE : expression();
    if (take("]")) {
      return new Term(Form.INDEX, "", sequence, start);
    }
    expect(":");
    Term stop = sees(":") || sees("]") ? NONE : expression();
    Term step = take(":") && !sees("]") ? expression() : NONE;
    expect("]");
    return new Term(Form.SLICE, "", sequence, start, stop, step);
  }

  private Term atom() {
    if (take("(")) {
      return sequence(")", false);
    } else if (take("[")) {
      return sequence("]", true);
    } else if (take("{")) {
      return dictionary();
    }
    String word = wordOrNothing();
    if (at < source.length() && "'\"".indexOf(source.charAt(at)) >= 0 && word.length() <= 1) {
      return new Term(word.equals("f") ? Form.INTERPOLATED : Form.STRING, string(word.equals("r")));
    } else if (word.isEmpty()) {
      throw new Unknown();
    }
    return new Term(Character.isDigit(word.charAt(0)) ? Form.INTEGER : Form.NAME, word);
  }

  private Term dictionary() {
    List<Term> entries = new ArrayList<>();
    while (!atClose("}")) {
      entries.add(expression());
      expect(":");
      entries.add(expression());
      if (!take(",")) {
        break;
      }
    }
    expect("}");
    return new Term(Form.DICTIONARY, "", entries);
  }

  private String string(boolean raw) {
    char quote = source.charAt(at++);
    StringBuilder text = new StringBuilder();
    for (; at < source.length() && source.charAt(at) != quote; at++) {
      char c = source.charAt(at);
      if (c == '\\' && !raw && at + 1 < source.length()) {
        c = source.charAt(++at);
        c = c == 'n' ? '\n' : c == 't' ? '\t' : c;
      }
      text.append(c);
    }
    if (at++ == source.length()) {
      throw new Unknown();
    }
    return text.toString();
  }

  private String word() {
    String word = wordOrNothing();
    if (word.isEmpty()) {
      throw new Unknown();
    }
    return word;
  }

  private String wordOrNothing() {
    skipBlanks();
    int start = at;
    while (isWordPart(at)) {
      at++;
    }
    return source.substring(start, at);
  }

  private boolean isWordPart(int position) {
    return position < source.length()
        && (Character.isLetterOrDigit(source.charAt(position)) || source.charAt(position) == '_');
  }

  private void skipBlanks() {
    while (at < source.length() && source.charAt(at) <= ' ') {
      at++;
    }
  }

  private boolean atClose(String close) {
    skipBlanks();
    return at == source.length() || (!close.isEmpty() && sees(close));
  }

  private boolean sees(String symbol) {
    skipBlanks();
    return source.startsWith(symbol, at) && !(isWordPart(at) && isWordPart(at + symbol.length()));
  }

  private boolean take(String symbol) {
    boolean seen = sees(symbol);
    at += seen ? symbol.length() : 0;
    return seen;
  }

  private String takeOneOf(List<String> symbols) {
    for (String symbol : symbols) {
      if (take(symbol)) {
        return symbol;
      }
    }
    return "";
  }

  private void expect(String symbol) {
    if (!take(symbol)) {
      throw new Unknown();
    }
  }

  private void descend() {
    if (++depth > DEEPEST) {
      throw new Unknown();
    }
  }
}
