package racefort.parser.syntax;

import racefort.ir.Span;
import racefort.parser.source.PrescannedFile;

/** A classified statement: its leading keywords, and where the part for the grammar lies. */
public final class Head {
  final PrescannedFile file;
  final int start;
  final int end;
  StatementKind kind = StatementKind.UNKNOWN;
  String keyword = "";
  int nameEnd;
  int keywordStart;
  int rest;
  int restEnd;
  int label;

  Head(PrescannedFile file, int start, int end) {
    this.file = file;
    this.start = start;
    this.end = end;
    this.nameEnd = start;
    this.keywordStart = start;
    this.rest = start;
    this.restEnd = end;
  }

  public StatementKind kind() {
    return kind;
  }

  /** Its keywords, spelled as {@link StatementKind} has them. */
  public String keyword() {
    return keyword;
  }

  /** The name before the colon, or an empty one. */
  public String constructName() {
    return nameEnd == start ? "" : file.text(start, nameEnd);
  }

  /** The position after the keywords and any blanks. */
  public int rest() {
    return rest;
  }

  /** The statement's end, or for IF, WHERE and FORALL the end of what is in parentheses. */
  public int restEnd() {
    return restEnd;
  }

  public boolean hasRest() {
    return rest < restEnd;
  }

  public boolean restStartsWith(char first) {
    return file.text()[rest] == first;
  }

  /** The label of a DO or an ASSIGN, or 0. */
  public int label() {
    return label;
  }

  public Span span() {
    return file.span(start, end);
  }

  /** Whether it is a lone name or one with arguments, as the call of a macro is. */
  public boolean looksLikeMacro() {
    byte[] text = file.text();
    int at = Scan.blanks(text, Scan.name(text, start));
    return kind == StatementKind.UNKNOWN
        && Scan.isNameStart(text[start])
        && (at == end || (text[at] == '(' && text[end - 1] == ')' && Scan.group(text, at) == end));
  }

  /** The name that alone follows the keywords, or an empty one if nothing does. */
  public String trailingName() {
    if (Scan.name(file.text(), rest) != end) {
      throw new SyntaxFailure("expected a name after '" + keyword + "'");
    }
    return file.text(rest, end);
  }
}
