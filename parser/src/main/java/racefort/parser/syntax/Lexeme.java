package racefort.parser.syntax;

import org.antlr.v4.runtime.CharStream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.TokenSource;
import org.jspecify.annotations.Nullable;
import racefort.ir.Span;
import racefort.parser.source.PrescannedFile;

/** A token: a range of the prescanned text, from which its string is made only on request. */
public final class Lexeme implements Token {
  private final PrescannedFile file;
  final int type;
  private final int from;
  private final int to;

  Lexeme(PrescannedFile file, int type, int from, int to) {
    this.file = file;
    this.type = type;
    this.from = from;
    this.to = to;
  }

  /** A token that stands for a whole statement. */
  public static Token ofStatement(PrescannedFile file, int statement) {
    return new Lexeme(file, INVALID_TYPE, file.start(statement), file.end(statement));
  }

  /** The name that starts at a position, whatever follows it. */
  public static Token ofName(PrescannedFile file, int at) {
    return new Lexeme(file, INVALID_TYPE, at, Scan.name(file.text(), at));
  }

  public static Span span(Token token) {
    return span(token, token);
  }

  public static Span span(ParserRuleContext tree) {
    return span(tree.start, tree.stop);
  }

  public static Span span(Token first, Token last) {
    Lexeme start = (Lexeme) first;
    return start.file.span(start.from, ((Lexeme) last).to);
  }

  @Override
  public String getText() {
    return file.text(from, to);
  }

  @Override
  public int getType() {
    return type;
  }

  @Override
  public int getLine() {
    return span(this).line();
  }

  @Override
  public int getCharPositionInLine() {
    return span(this).column() - 1;
  }

  @Override
  public int getChannel() {
    return DEFAULT_CHANNEL;
  }

  @Override
  public int getTokenIndex() {
    return -1;
  }

  @Override
  public int getStartIndex() {
    return from;
  }

  @Override
  public int getStopIndex() {
    return to - 1;
  }

  @Override
  public @Nullable TokenSource getTokenSource() {
    return null;
  }

  @Override
  public @Nullable CharStream getInputStream() {
    return null;
  }
}
