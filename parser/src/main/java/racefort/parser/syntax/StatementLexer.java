package racefort.parser.syntax;

import java.util.BitSet;
import org.antlr.v4.runtime.CharStream;
import org.antlr.v4.runtime.CommonTokenFactory;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.TokenFactory;
import org.antlr.v4.runtime.TokenSource;
import org.jspecify.annotations.Nullable;
import racefort.parser.grammar.FortranParser;
import racefort.parser.source.PrescannedFile;

/** Splits a range of one prescanned statement into tokens. */
final class StatementLexer implements TokenSource {
  private final PrescannedFile file;
  private final byte[] text;

  /** For each open bracket, whether it was spelled {@code (/}. */
  private final BitSet slashed = new BitSet();

  private int at;
  private int end;
  private int depth;
  private int previous;
  private int typeWordEnd;

  StatementLexer(PrescannedFile file) {
    this.file = file;
    this.text = file.text();
  }

  /** If {@code typeWordEnd} is past {@code from}, the first token is a type's keyword up to it. */
  void reset(int from, int to, int typeWordEnd) {
    this.at = from;
    this.end = to;
    this.typeWordEnd = typeWordEnd;
    depth = 0;
    previous = Token.EOF;
  }

  @Override
  public Lexeme nextToken() {
    int from = Scan.blanks(text, at);
    if (from >= end) {
      return new Lexeme(file, Token.EOF, end, end);
    }
    byte c = text[from];
    if (from < typeWordEnd) {
      return token(FortranParser.NAME, from, typeWordEnd);
    } else if (Scan.isNameStart(c)) {
      return word(from);
    } else if (Scan.isDigit(c) || (c == '.' && Scan.isDigit(text[from + 1]))) {
      return number(from);
    } else if (Scan.isQuote(c)) {
      return string(from, from);
    }
    return c == '.' ? dotted(from) : punctuation(from, c, text[from + 1]);
  }

  private Lexeme token(int type, int from, int to) {
    at = to;
    previous = type;
    return new Lexeme(file, type, from, to);
  }

  private Lexeme word(int from) {
    int to = Math.min(Scan.name(text, from), end);
    if (Scan.isQuote(text[to])) {
      if (text[to - 1] == '_') {
        return string(from, to);
      } else if (to == from + 1 && isRadix(text[from])) {
        return token(FortranParser.BOZ, from, Scan.quoted(text, to));
      }
    }
    int next = Scan.blanks(text, to);
    if (depth > 0 && text[next] == '=' && text[next + 1] != '=' && text[next + 1] != '>') {
      Lexeme key = token(FortranParser.KEY, from, to);
      at = next + 1;
      return key;
    }
    boolean twoWords =
        next < end
            && Scan.isLetter(text[next])
            && (Scan.words(text, from, "double") == to || Scan.words(text, from, "in") == to);
    return token(FortranParser.NAME, from, twoWords ? Math.min(Scan.name(text, next), end) : to);
  }

  private static boolean isRadix(byte c) {
    return c == 'z' || c == 'b' || c == 'o' || c == 'x';
  }

  private Lexeme string(int from, int quote) {
    int to = quote;
    do {
      int open = to;
      to = Scan.quoted(text, open);
      if (to == open + 1 || text[to - 1] != text[quote]) {
        throw new SyntaxFailure("a string is not closed");
      }
    } while (text[to] == text[quote]);
    boolean radixFollows = isRadix(text[to]) && !Scan.isNamePart(text[to + 1]);
    return radixFollows
        ? token(FortranParser.BOZ, from, to + 1)
        : token(FortranParser.STRING, from, to);
  }

  private Lexeme number(int from) {
    int to = Scan.digits(text, from);
    if (isTypeSize(from)) {
      return token(FortranParser.INTEGER, from, to);
    } else if (text[to] == 'h' && to + 1 + Scan.number(text, from, to) <= end) {
      return token(FortranParser.BOZ, from, to + 1 + Scan.number(text, from, to));
    }
    int type = FortranParser.INTEGER;
    if (text[to] == '.' && dottedEnd(to) < 0) {
      type = FortranParser.REAL;
      to = Scan.digits(text, to + 1);
    }
    if (text[to] == 'e' || text[to] == 'd' || text[to] == 'q') {
      int exponent = text[to + 1] == '+' || text[to + 1] == '-' ? to + 2 : to + 1;
      if (Scan.isDigit(text[exponent])) {
        type = FortranParser.REAL;
        to = Scan.digits(text, exponent);
      }
    }
    if (text[to] == '_' && Scan.isQuote(text[to + 1])) {
      return string(from, to + 1);
    }
    return token(type, from, text[to] == '_' ? Scan.name(text, to) : to);
  }

  /** Without blanks, the size in {@code real*8d1} would run into the name. */
  private boolean isTypeSize(int from) {
    return previous == FortranParser.STAR
        && text[typeWordEnd] == '*'
        && from == Scan.blanks(text, typeWordEnd + 1);
  }

  /** Past the {@code .word.} at a position, or -1. */
  private int dottedEnd(int from) {
    int first = Scan.blanks(text, from + 1);
    int to = first;
    while (Scan.isLetter(text[to])) {
      to++;
    }
    int close = Scan.blanks(text, to);
    return to > first && text[close] == '.' ? close + 1 : -1;
  }

  private Lexeme dotted(int from) {
    int to = dottedEnd(from);
    if (to < 0) {
      if (text[from + 1] != '.') {
        throw new SyntaxFailure("unexpected '.'");
      }
      return token(FortranParser.DOTS, from, from + 2);
    }
    int type =
        switch (file.text(from + 1, to - 1).trim()) {
          case "eq", "ne", "lt", "le", "gt", "ge" -> FortranParser.RELATION;
          case "and" -> FortranParser.AND;
          case "or" -> FortranParser.OR;
          case "not" -> FortranParser.NOT;
          case "eqv", "neqv", "xor" -> FortranParser.EQUIVALENCE;
          case "true", "false" -> FortranParser.LOGICAL;
          case "nil" -> FortranParser.BOZ;
          default -> FortranParser.DEFINED;
        };
    boolean hasKind = type == FortranParser.LOGICAL && text[to] == '_';
    return token(type, from, hasKind ? Scan.name(text, to) : to);
  }

  private Lexeme punctuation(int from, byte c, byte next) {
    int one = from + 1;
    int two = from + 2;
    return switch (c) {
      case '(', '[' -> open(from);
      case ')' -> close(FortranParser.CLOSE, from, one);
      case ']' -> close(FortranParser.CLOSE_BRACKET, from, one);
      case ',' -> token(FortranParser.COMMA, from, one);
      case '%' -> token(FortranParser.PERCENT, from, one);
      case '+' -> token(FortranParser.PLUS, from, one);
      case '-' -> token(FortranParser.MINUS, from, one);
      case '?' -> token(FortranParser.QUESTION, from, one);
      case '&' -> token(FortranParser.STAR, from, one);
      case '*' ->
          next == '*'
              ? token(FortranParser.POWER, from, two)
              : token(FortranParser.STAR, from, one);
      case ':' ->
          next == ':'
              ? token(FortranParser.COLONS, from, two)
              : token(FortranParser.COLON, from, one);
      case '=' -> {
        int type = next == '=' ? FortranParser.RELATION : FortranParser.ARROW;
        yield next == '=' || next == '>'
            ? token(type, from, two)
            : token(FortranParser.EQUALS, from, one);
      }
      case '/' -> slash(from, next);
      case '<', '>' -> {
        if (next == c && text[two] == c) {
          int type = c == '<' ? FortranParser.OPEN_CHEVRONS : FortranParser.CLOSE_CHEVRONS;
          depth = c == '<' ? 1 : 0;
          slashed.clear();
          yield token(type, from, from + 3);
        }
        boolean wide = next == '=' || (c == '<' && next == '>');
        yield token(FortranParser.RELATION, from, wide ? two : one);
      }
      default ->
          throw new SyntaxFailure(
              c > ' ' && c < 127 ? "unexpected '" + (char) c + "'" : "unexpected character");
    };
  }

  private Lexeme open(int from) {
    int next = Scan.blanks(text, from + 1);
    // After a name it is `operator(/)`.
    boolean slash = text[from] == '(' && text[next] == '/' && previous != FortranParser.NAME;
    slashed.set(++depth, slash);
    return slash || text[from] == '['
        ? token(FortranParser.OPEN_BRACKET, from, slash ? next + 1 : from + 1)
        : token(FortranParser.OPEN, from, from + 1);
  }

  private Lexeme close(int type, int from, int to) {
    depth = Math.max(0, depth - 1);
    return token(type, from, to);
  }

  private Lexeme slash(int from, byte next) {
    int after = Scan.blanks(text, from + 1);
    if (text[after] == ')' && slashed.get(depth)) {
      return close(FortranParser.CLOSE_BRACKET, from, after + 1);
    } else if (next == '/' || next == '=') {
      return token(next == '/' ? FortranParser.SLASHES : FortranParser.RELATION, from, from + 2);
    }
    return token(FortranParser.SLASH, from, from + 1);
  }

  @Override
  public int getLine() {
    return file.span(at, at).line();
  }

  @Override
  public int getCharPositionInLine() {
    return file.span(at, at).column() - 1;
  }

  @Override
  public @Nullable CharStream getInputStream() {
    return null;
  }

  @Override
  public String getSourceName() {
    return file.file().toString();
  }

  @Override
  public void setTokenFactory(TokenFactory<?> factory) {
    throw new UnsupportedOperationException("tokens are always lexemes");
  }

  @Override
  public TokenFactory<?> getTokenFactory() {
    return CommonTokenFactory.DEFAULT;
  }
}
