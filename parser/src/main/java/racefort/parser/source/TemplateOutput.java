package racefort.parser.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import racefort.ir.SourceFile;
import racefort.ir.Span;
import racefort.parser.python.Unknown;

/** Takes what a template renders. */
interface TemplateOutput {
  /** In generated text, this precedes a stand-in for an unknown value that could be anything. */
  char DOUBT = 1;

  void copy(Span text);

  void generate(String text, Span call);

  /** A whole line is a call that cannot be expanded. */
  void opaque(Span call);

  /** Collects the value of a macro. */
  final class Capture implements TemplateOutput {
    private final StringBuilder text = new StringBuilder();

    @Override
    public void copy(Span span) {
      text.append(
          new String(span.file().bytes(), span.start(), span.end() - span.start(), ISO_8859_1)
              .replace("\r", ""));
    }

    @Override
    public void generate(String generated, Span call) {
      text.append(generated);
    }

    @Override
    public void opaque(Span call) {
      throw new Unknown();
    }

    /** Without the last line end. */
    String value() {
      int end = text.length();
      return text.substring(0, end > 0 && text.charAt(end - 1) == '\n' ? end - 1 : end);
    }
  }

  /** Drops everything, as {@code #:mute} does. */
  final class Muted implements TemplateOutput {
    @Override
    public void copy(Span text) {}

    @Override
    public void generate(String text, Span call) {}

    @Override
    public void opaque(Span call) {}
  }

  /** Hands whole lines to the preprocessor. */
  final class Lines implements TemplateOutput {
    private final Preprocessor preprocessor;
    private final Prescanner prescanner;
    private final LoopCopies.Tally tally;
    private @Nullable LineBuilder partial;
    private final List<Integer> doubts = new ArrayList<>();
    private int growth;

    Lines(Preprocessor preprocessor, Prescanner prescanner, LoopCopies.Tally tally) {
      this.tally = tally;
      this.preprocessor = preprocessor;
      this.prescanner = prescanner;
    }

    @Override
    public void copy(Span text) {
      byte[] bytes = text.file().bytes();
      for (int start = text.start(); start < text.end(); ) {
        int stop = SourceFile.lineFeed(bytes, start, text.end());
        int end = stop > start && bytes[stop - 1] == '\r' ? stop - 1 : stop;
        Line line = new Line(text.file(), start, end);
        if (partial == null && stop < text.end()) {
          handOn(line);
        } else {
          partial(text).copy(line, start, end);
          if (stop < text.end()) {
            endLine();
          }
        }
        start = stop + 1;
      }
    }

    @Override
    public void generate(String text, Span call) {
      for (int start = 0; start < text.length(); ) {
        int stop = text.indexOf('\n', start);
        String piece = text.substring(start, stop < 0 ? text.length() : stop);
        int doubt = piece.indexOf(DOUBT);
        if (doubt >= 0) {
          doubts.add(partial(call).length() + doubt);
          piece = piece.replace(String.valueOf(DOUBT), "");
        }
        growth += piece.length();
        partial(call).generate(piece, call);
        if (stop < 0) {
          break;
        }
        endLine();
        start = stop + 1;
      }
    }

    @Override
    public void opaque(Span call) {
      if (preprocessor.hiding()) {
        return;
      } else if (prescanner instanceof FreeFormPrescanner free && free.isOpen()) {
        generate(DOUBT + "unknown\n", call);
      } else {
        prescanner.addOpaque(PrescannedFile.Kind.TEMPLATED, call);
      }
    }

    void endLine() {
      if (partial != null) {
        Line line = partial.build();
        for (int doubt : doubts) {
          line.doubtful |= standsAloneInCode(line, doubt);
        }
        line.growth = growth;
        partial = null;
        doubts.clear();
        growth = 0;
        handOn(line);
      }
    }

    private void handOn(Line line) {
      tally.count(line);
      preprocessor.accept(line, false);
    }

    /** A stand-in is harmless in a string, in a comment and as the tail of a name. */
    private static boolean standsAloneInCode(Line line, int position) {
      int first = line.firstNonBlank();
      int quote = 0;
      for (int at = line.at(first + 1) == '$' ? first + 1 : first; at < position; at++) {
        int c = line.at(at);
        if (quote == 0 && c == '!') {
          return false;
        }
        quote = Ascii.quoteAfter(quote, c);
      }
      return quote == 0 && (position == 0 || !Ascii.isNamePart(line.at(position - 1)));
    }

    private LineBuilder partial(Span place) {
      if (partial == null) {
        partial = new LineBuilder(place.file());
      }
      return partial;
    }
  }
}
