package racefort.parser.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import racefort.ir.Inventory.Problem;
import racefort.ir.SourceFile;
import racefort.ir.Span;
import racefort.parser.python.Term;

/** Cuts a file in fypp's template language into text and directives, and nests them. */
final class TemplateParser {
  /** A directive that goes on with, or ends, the one that is open. */
  private record Divider(String keyword, String argument, Span span) {}

  private static final List<String> DIVIDERS =
      List.of("elif", "else", "endif", "endfor", "enddef", "endcall", "endblock", "endmute");

  private final SourceFile file;
  private final String text;
  private final Remarks remarks;
  private int at;
  private int depth;
  private @Nullable Divider divider;

  private TemplateParser(SourceFile file, int from, Remarks remarks) {
    this.file = file;
    this.text = new String(file.bytes(), ISO_8859_1);
    this.remarks = remarks;
    this.at = from;
  }

  /** Parses from the start of a line to the end of the file. */
  static List<Template> parse(SourceFile file, int from, Remarks remarks) {
    TemplateParser parser = new TemplateParser(file, from, remarks);
    List<Template> pieces = parser.body();
    while (parser.divider != null) {
      String keyword = parser.divider.keyword();
      remarks.report(
          Problem.Kind.UNPARSED,
          "#:" + keyword + " has no opening directive",
          parser.divider.span());
      pieces.addAll(parser.body());
    }
    return pieces;
  }

  /** Whether a line that starts with these two characters belongs to the template language. */
  static boolean startsLine(int first, int second) {
    return second == ':' ? isMark(first) : first == '#' && second == '!';
  }

  static boolean isMark(int c) {
    return c == '#' || c == '$' || c == '@';
  }

  /** The pieces up to the next divider or the end. */
  private List<Template> body() {
    List<Template> pieces = new ArrayList<>();
    divider = null;
    int plain = at;
    while (at < text.length() && divider == null) {
      boolean lineStart = at == file.contentStart() || text.charAt(at - 1) == '\n';
      int first = Ascii.skipBlanks(text, at);
      int inline;
      if (lineStart
          && first + 1 < text.length()
          && startsLine(text.charAt(first), text.charAt(first + 1))) {
        addText(plain, at, pieces);
        lineDirective(first, pieces);
        plain = at;
      } else if ((inline = inlineEnd()) >= 0) {
        addText(plain, at, pieces);
        int start = at;
        at = inline;
        add(
            text.charAt(start),
            text.substring(start + 2, inline - 2),
            false,
            new Span(file, start, inline),
            pieces);
        plain = at;
      }
    }
    addText(plain, at, pieces);
    return pieces;
  }

  /** Moves to the line's next inline directive and returns its end, or to the next line. */
  private int inlineEnd() {
    byte[] bytes = file.bytes();
    int start = at;
    for (; at < bytes.length && bytes[at] != '\n'; at++) {
      if (bytes[at] == '{' && at > start && isMark(bytes[at - 1])) {
        int close = at + 1;
        while (close + 1 < bytes.length
            && bytes[close] != '\n'
            && (bytes[close] != '}' || bytes[close + 1] != bytes[at - 1])) {
          close++;
        }
        if (close + 1 < bytes.length && bytes[close] == '}') {
          at--;
          return close + 2;
        }
        at = close - 1;
      }
    }
    at = Math.min(at + 1, bytes.length);
    return -1;
  }

  private void addText(int from, int to, List<Template> pieces) {
    if (from < to) {
      pieces.add(new Template.Text(new Span(file, from, to)));
    }
  }

  private void lineDirective(int first, List<Template> pieces) {
    boolean comment = text.charAt(first + 1) == '!';
    StringBuilder content = new StringBuilder();
    int end;
    for (int from = first + 2; ; ) {
      int lineEnd = text.indexOf('\n', from);
      at = lineEnd < 0 ? text.length() : lineEnd + 1;
      end = Ascii.trimEnd(file.bytes(), from, lineEnd < 0 ? at : lineEnd);
      boolean continued =
          !comment && end > from && text.charAt(end - 1) == '&' && at < text.length();
      content.append(text, from, continued ? end - 1 : end);
      if (!continued) {
        break;
      }
      from = Ascii.skipBlanks(text, at);
      from = text.startsWith("&", from) ? from + 1 : at;
    }
    if (!comment) {
      add(text.charAt(first), content.toString(), true, new Span(file, first, end), pieces);
    }
  }

  private void add(char mark, String content, boolean wholeLine, Span span, List<Template> pieces) {
    content = content.trim();
    if (mark == '$') {
      pieces.add(new Template.Substitution(Term.parse(content), content, wholeLine, span));
    } else if (mark == '@') {
      pieces.add(new Template.DirectCall(content, wholeLine, span));
    } else {
      String keyword = content.substring(0, Ascii.nameEnd(content, 0));
      String argument = content.substring(keyword.length()).trim();
      if (DIVIDERS.contains(keyword)) {
        divider = new Divider(keyword, argument, span);
      } else if (depth == Limits.NESTING) {
        remarks.report(
            Problem.Kind.LIMIT,
            "template blocks are nested more than " + Limits.NESTING + " deep",
            span);
      } else {
        depth++;
        Template piece = control(keyword, argument, span);
        depth--;
        if (piece != null) {
          pieces.add(piece);
        }
      }
    }
  }

  private @Nullable Template control(String keyword, String argument, Span span) {
    return switch (keyword) {
      case "if" -> choice(argument, span);
      case "for" -> {
        int in = Math.max(0, argument.replace('\t', ' ').indexOf(" in "));
        Term source = Term.parse(argument.substring(in == 0 ? 0 : in + " in ".length()));
        yield new Template.Loop(
            Term.parse(argument.substring(0, in)), source, closedBody(keyword, span), span);
      }
      case "def" -> new Template.Definition(Term.parse(argument), closedBody(keyword, span), span);
      case "call", "block" -> {
        Term call = Term.parse(argument.endsWith(")") ? argument : argument + "()");
        yield new Template.BlockCall(call, closedBody(keyword, span), span);
      }
      case "mute" -> new Template.Mute(closedBody(keyword, span), span);
      case "set" -> {
        int equals = argument.indexOf('=');
        Term value = Term.parse(equals < 0 ? "None" : argument.substring(equals + 1));
        yield new Template.Assignment(
            Term.parse(equals < 0 ? argument : argument.substring(0, equals)), value, span);
      }
      case "del" -> new Template.Deletion(Term.parse(argument), span);
      case "include" -> new Template.Include(Term.parse(argument).text(), span);
      default -> null;
    };
  }

  private Template choice(String condition, Span span) {
    List<Template.Branch> branches = new ArrayList<>();
    while (true) {
      branches.add(new Template.Branch(Term.parse(condition), body()));
      Divider next = divider;
      if (next == null || !next.keyword().startsWith("el")) {
        close("if", span);
        return new Template.Choice(branches, span);
      }
      condition = next.keyword().equals("else") ? "True" : next.argument();
    }
  }

  private List<Template> closedBody(String keyword, Span span) {
    List<Template> pieces = body();
    close(keyword, span);
    return pieces;
  }

  private void close(String keyword, Span span) {
    if (divider == null || !divider.keyword().equals("end" + keyword)) {
      remarks.report(Problem.Kind.UNPARSED, "#:" + keyword + " without #:end" + keyword, span);
    }
    divider = null;
  }
}
