package racefort.parser.syntax;

import java.util.Arrays;
import org.antlr.v4.runtime.RuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.TokenSource;
import org.antlr.v4.runtime.TokenStream;
import org.antlr.v4.runtime.misc.Interval;

/** One statement's tokens in an array, which spares the parser ANTLR's buffering and channels. */
final class Lexemes implements TokenStream {
  private final StatementLexer lexer;
  private Lexeme[] tokens = new Lexeme[32];
  private int last;
  private int at;

  Lexemes(StatementLexer lexer) {
    this.lexer = lexer;
  }

  void fill(int from, int to, int typeWordEnd) {
    lexer.reset(from, to, typeWordEnd);
    last = -1;
    at = 0;
    do {
      if (++last == tokens.length) {
        tokens = Arrays.copyOf(tokens, 2 * last);
      }
      tokens[last] = lexer.nextToken();
    } while (tokens[last].type != Token.EOF);
  }

  Lexeme next() {
    return tokens[at];
  }

  Lexeme previous() {
    return tokens[at > 0 ? at - 1 : 0];
  }

  private Lexeme ahead(int count) {
    return tokens[count > 0 ? Math.min(at + count - 1, last) : Math.max(at + count, 0)];
  }

  @Override
  public Token LT(int count) {
    return count == 1 ? tokens[at] : ahead(count);
  }

  @Override
  public int LA(int count) {
    return (count == 1 ? tokens[at] : ahead(count)).type;
  }

  @Override
  public void consume() {
    if (at < last) {
      at++;
    }
  }

  @Override
  public Token get(int index) {
    return tokens[index];
  }

  @Override
  public int index() {
    return at;
  }

  @Override
  public void seek(int index) {
    at = index;
  }

  @Override
  public int size() {
    return last + 1;
  }

  @Override
  public int mark() {
    return 0;
  }

  @Override
  public void release(int marker) {}

  @Override
  public TokenSource getTokenSource() {
    return lexer;
  }

  @Override
  public String getSourceName() {
    return lexer.getSourceName();
  }

  @Override
  public String getText() {
    return getText(tokens[0], tokens[last]);
  }

  @Override
  public String getText(Interval interval) {
    return getText(tokens[interval.a], tokens[interval.b]);
  }

  @Override
  public String getText(RuleContext tree) {
    return tree.getText();
  }

  @Override
  public String getText(Token start, Token stop) {
    return Lexeme.span(start, stop).text();
  }
}
