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

  @Override
  public void enterRecursionRule(ParserRuleContext tree, int state, int rule, int precedence) {
    if (_precedenceStack.size() > MAX_NESTING) {
      throw SyntaxFailure.limit("an expression is nested", MAX_NESTING);
    }
    super.enterRecursionRule(tree, state, rule, precedence);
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

    private static SyntaxFailure unexpected(Token token) {
      if (token.getType() == Token.EOF) {
        return new SyntaxFailure("the statement ends too soon");
      }
      String text = token.getText();
      return new SyntaxFailure(
          "unexpected '" + text.substring(0, Math.min(text.length(), LONGEST_QUOTE)) + "'");
    }
  }
}
