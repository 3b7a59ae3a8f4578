package racefort.cli.samples;

import java.util.Random;
import racefort.parser.source.PrescannedFile;

/** Writes free-form statements again in random ways that mean the same. */
final class Respelling {
  private final Random random;
  private final StringBuilder out = new StringBuilder();

  private Respelling(long seed) {
    random = new Random(seed);
  }

  static String of(PrescannedFile file, boolean fixedForm, long seed) {
    Respelling writer = new Respelling(seed);
    for (int at = 0; at < file.size(); at++) {
      String text = writer.recase(file.text(file.start(at), file.end(at)), fixedForm);
      String label = file.label(at) == 0 ? "" : Integer.toString(file.label(at));
      boolean directive = file.kind(at) == PrescannedFile.Kind.DIRECTIVE;
      if (fixedForm) {
        writer.writeFixed(
            directive ? writer.pick("cC*!") + "$OmP" : "%5s".formatted(label), text, directive);
      } else {
        writer.writeFree(directive ? "!$oMp " : label + " ", text, directive);
      }
    }
    return writer.out.toString();
  }

  /** Changes letter case and blanks outside strings; in fixed form blanks go anywhere. */
  private String recase(String text, boolean fixedForm) {
    StringBuilder changed = new StringBuilder();
    char quote = 0;
    for (int at = 0; at < text.length(); at++) {
      char c = text.charAt(at);
      boolean plain = quote == 0;
      quote = c == quote ? 0 : plain && (c == '\'' || c == '"') ? c : quote;
      if (!plain || c != ' ' || !fixedForm) {
        changed.append(plain && random.nextBoolean() ? Character.toUpperCase(c) : c);
      }
      if (plain && quote == 0 && (fixedForm || c == ' ' || c == ',') && random.nextInt(4) == 0) {
        changed.append(fixedForm ? " " : pick(" \t"));
      }
    }
    return changed.toString().strip();
  }

  private void writeFree(String start, String text, boolean directive) {
    out.append(start);
    for (int at = 0; at < text.length(); at++) {
      if (at > 0 && random.nextInt(20) == 0) {
        out.append(random.nextBoolean() ? "&\n" : "&\n  ! it's a remark\n\n");
        out.append(directive ? "  !$omp&" : "  &");
      }
      out.append(text.charAt(at));
    }
    out.append('\n');
  }

  private void writeFixed(String labelField, String text, boolean directive) {
    out.append("C     it's a remark\n").append(labelField).append(' ');
    for (int at = 0; at < text.length(); ) {
      int end = Math.min(text.length(), at + 1 + random.nextInt(66));
      out.append(at == 0 ? "" : (directive ? labelField : "     ") + pick("&1+$*"));
      out.append(text, at, end).append('\n');
      at = end;
    }
  }

  private String pick(String choices) {
    return String.valueOf(choices.charAt(random.nextInt(choices.length())));
  }
}
