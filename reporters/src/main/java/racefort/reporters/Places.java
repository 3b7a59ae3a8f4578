package racefort.reporters;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.nio.file.Path;
import java.util.HexFormat;
import racefort.ir.Span;

/** How files and ranges are named in output. */
public final class Places {
  private Places() {}

  /** A file's path from a folder, with forward slashes; absolute if it is on another drive. */
  public static String relative(Path folder, Path file) {
    Path shown = folder.getRoot().equals(file.getRoot()) ? folder.relativize(file) : file;
    return shown.toString().replace(File.separatorChar, '/');
  }

  /** A path as a URI reference. Colons are encoded too, or they would read as a scheme's end. */
  static String uri(String path) {
    StringBuilder uri = new StringBuilder();
    for (byte unit : path.getBytes(UTF_8)) {
      if (unit > 0 && (Character.isLetterOrDigit(unit) || "/-._~".indexOf(unit) >= 0)) {
        uri.append((char) unit);
      } else {
        uri.append('%').append(HexFormat.of().withUpperCase().toHexDigits(unit));
      }
    }
    return uri.toString();
  }

  /** The part of a range that is on its first line, which is what every format marks. */
  static Span firstLine(Span span) {
    int lineEnd = span.file().lineEnd(span.line());
    return new Span(span.file(), Math.min(span.start(), lineEnd), Math.min(span.end(), lineEnd));
  }

  /** The exclusive end column of {@link #firstLine}. */
  static int endColumn(Span span) {
    return span.column() + firstLine(span).text().length();
  }
}
