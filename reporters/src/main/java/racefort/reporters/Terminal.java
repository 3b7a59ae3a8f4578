package racefort.reporters;

import java.io.IOException;
import java.io.Writer;
import racefort.checkers.Level;

/** Lines of text for people. All that passes through it is made {@link Printable}. */
final class Terminal {
  enum Style {
    BOLD("1"),
    RED("1;31"),
    GREEN("1;32"),
    YELLOW("1;33"),
    BLUE("1;34"),
    CYAN("1;36");

    private final String code;

    Style(String code) {
      this.code = code;
    }

    static Style of(Level level) {
      return switch (level) {
        case ERROR -> RED;
        case WARNING -> YELLOW;
        case NOTE -> CYAN;
      };
    }
  }

  private final Writer out;
  private final boolean colour;

  Terminal(Writer out, boolean colour) {
    this.out = out;
    this.colour = colour;
  }

  Terminal print(String text) throws IOException {
    out.write(Printable.of(text));
    return this;
  }

  Terminal print(Style style, String text) throws IOException {
    if (!colour) {
      return print(text);
    }
    out.write("\033[" + style.code + "m" + Printable.of(text) + "\033[0m");
    return this;
  }

  void endLine() throws IOException {
    out.write('\n');
  }
}
