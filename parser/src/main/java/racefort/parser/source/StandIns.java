package racefort.parser.source;

import racefort.ir.SourceFile;
import racefort.ir.Span;
import racefort.parser.python.Term;

/** What takes the place of a template expression whose value cannot be worked out. */
final class StandIns {
  private StandIns() {}

  static String of(Template.Substitution substitution) {
    Span span = substitution.span();
    SourceFile file = span.file();
    Line line = new Line(file, file.lineStart(span.line()), file.lineEnd(span.line()));
    int first = line.firstNonBlank();
    int before = Ascii.trimEnd(line.bytes, line.start, span.start());
    String name = nameFrom(substitution.source());
    if (first == span.start() && line.text(first, line.codeEnd(first)).contains("::")) {
      boolean hasKind = line.at(Ascii.skipBlanks(line.bytes, span.end(), line.end)) == '(';
      return hasKind ? "real" : "type(" + name + ")";
    }
    // A variable of the template that stands as an operand is taken for a constant.
    boolean constant =
        substitution.value().form() == Term.Form.NAME
            && line.at(first) != '!'
            && before > first
            && "=+-*/".indexOf(line.at(before - 1)) >= 0;
    return constant ? name : TemplateOutput.DOUBT + name;
  }

  /** The same expression always gives the same name. */
  private static String nameFrom(String expression) {
    StringBuilder name = new StringBuilder();
    for (int at = 0; at < expression.length(); at++) {
      char c = expression.charAt(at);
      if (Ascii.isLetter(c) || (Ascii.isNamePart(c) && !name.isEmpty())) {
        name.append(c);
      }
    }
    return name + "_unknown";
  }
}
