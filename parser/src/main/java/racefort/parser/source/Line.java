package racefort.parser.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import org.jspecify.annotations.Nullable;
import racefort.ir.SourceFile;
import racefort.ir.Span;

/**
 * One line on its way to the prescanner, without its line end: a range of a file's own bytes, or
 * text that a {@link LineBuilder} derived from such. A file's lines are walked with one instance.
 */
final class Line {
  final SourceFile file;
  final byte[] bytes;
  private final @Nullable Origins origins;
  int start;
  int end;

  /** How many columns expansion has added, which fixed form does not count. */
  int growth;

  /** Whether it holds a template expression that could stand for anything. */
  boolean doubtful;

  private int next;
  private int number;

  /** A cursor before the file's first line. */
  Line(SourceFile file) {
    this(file, file.contentStart(), file.contentStart());
  }

  Line(SourceFile file, int start, int end) {
    this.file = file;
    this.bytes = file.bytes();
    this.origins = null;
    this.start = start;
    this.end = end;
    this.next = start;
  }

  Line(SourceFile file, byte[] derived, int length, Origins origins) {
    this.file = file;
    this.bytes = derived;
    this.origins = origins;
    this.end = length;
  }

  /** Moves to the file's next line, if it has one. */
  boolean advance() {
    byte[] content = bytes;
    int at = next;
    if (at >= content.length) {
      return false;
    }
    number++;
    start = at;
    at = SourceFile.lineFeed(content, at, content.length);
    next = at + 1;
    end = at > start && content[at - 1] == '\r' ? at - 1 : at;
    return true;
  }

  /** Its number in its file; a cursor counts, which spares the file its table of lines. */
  int number() {
    return number > 0 ? number : span(start, start).line();
  }

  int firstNonBlank() {
    return Ascii.skipBlanks(bytes, start, end);
  }

  /** Where the code that starts at {@code from} ends, before any comment and blanks. */
  int codeEnd(int from) {
    return Ascii.trimEnd(bytes, from, Ascii.commentStart(bytes, from, end));
  }

  /** The byte at a position, or 0 past the line's end. */
  int at(int position) {
    return position < end ? bytes[position] : 0;
  }

  /** A range as Latin-1, which keeps bytes and characters in step. */
  String text(int from, int to) {
    return new String(bytes, from, to - from, ISO_8859_1);
  }

  /** Starts a run in {@code target} that stems from {@code at}; returns how far it may reach. */
  int passOn(int at, Origins target, int position, int manner) {
    if (origins != null) {
      return Math.min(end, origins.passOn(at, target, position, manner));
    }
    target.add(position, file, at, manner);
    return end;
  }

  Span span(int from, int to) {
    return origins == null ? new Span(file, from, to) : origins.span(bytes, from, to);
  }

  /** The line without its outer blanks. */
  Span span() {
    int first = firstNonBlank();
    return span(first, Ascii.trimEnd(bytes, first, end));
  }
}
