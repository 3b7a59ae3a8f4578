package racefort.parser.syntax;

import org.antlr.v4.runtime.BailErrorStrategy;
import org.antlr.v4.runtime.Parser;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import racefort.parser.grammar.FortranParser;
import racefort.parser.source.PrescannedFile;

/**
 * Parses pieces of one file's statements, for one thread: aim it at a piece, then call a start
 * rule. The first error throws a {@link SyntaxFailure}.
 */
public final class StatementParser extends FortranParser {
  /** How deep parentheses, signs and powers may nest. */
  public static final int MAX_NESTING = 250;

  private static final int LONGEST_QUOTE = 40;

  private final Lexemes lexemes;

  public StatementParser(PrescannedFile file) {
    this(new Lexemes(new StatementLexer(file)));
  }

  private StatementParser(Lexemes lexemes) {
    super(lexemes);
    this.lexemes = lexemes;
    setBuildParseTree(false);
    setErrorHandler(new GiveUp());
    setInterpreter(new QuickPrediction(this));
  }

  /** Aims at a range of the text. */
  public FortranParser at(int from, int to) {
    return aim(from, to, from);
  }

  /** Aims at what follows a statement's keywords. */
  public FortranParser after(Head head) {
    return at(head.rest, head.restEnd);
  }

  /** Aims at a type declaration, whose keyword is part of its type. */
  public FortranParser atType(Head head) {
    return aim(head.keywordStart, head.end, head.rest);
  }

  private FortranParser aim(int from, int to, int typeWordEnd) {
    lexemes.fill(from, to, typeWordEnd);
    reset();
    return this;
  }

  // ANTLR's own versions of these four serve trees, listeners and any stream, at twice the cost.

  @Override
  public void enterRule(ParserRuleContext tree, int state, int rule) {
    setState(state);
    _ctx = tree;
    tree.start = lexemes.next();
  }

  @Override
  public void exitRule() {
    _ctx.stop = matchedEOF ? lexemes.next() : lexemes.previous();
    setState(_ctx.invokingState);
    _ctx = (ParserRuleContext) _ctx.parent;
  }

  @Override
  public Token match(int type) {
    if (lexemes.next().type != type) {
      throw unexpected(lexemes.next());
    }
    matchedEOF |= type == Token.EOF;
    return consume();
  }

  @Override
  public Token consume() {
    Token token = lexemes.next();
    lexemes.consume();
    return token;
  }

  @Override
  public void enterRecursionRule(ParserRuleContext tree, int state, int rule, int precedence) {
    if (_precedenceStack.size() > MAX_NESTING) {
      throw SyntaxFailure.limit("an expression is nested", MAX_NESTING);
    }
    super.enterRecursionRule(tree, state, rule, precedence);
  }

  private static SyntaxFailure unexpected(Token token) {
    if (token.getType() == Token.EOF) {
      return new SyntaxFailure("the statement ends too soon");
    }
    String text = token.getText();
    return new SyntaxFailure(
        "unexpected '" + text.substring(0, Math.min(text.length(), LONGEST_QUOTE)) + "'");
  }

  private static final class GiveUp extends BailErrorStrategy {
    @Override
    public void reportError(Parser parser, RecognitionException error) {
      throw unexpected(error.getOffendingToken());
    }

    @Override
    public Token recoverInline(Parser parser) {
      throw unexpected(parser.getCurrentToken());
    }
  }
}
