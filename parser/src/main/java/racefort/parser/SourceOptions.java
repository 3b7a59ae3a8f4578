package racefort.parser;

import java.nio.file.Path;
import java.util.List;

/**
 * How to read one file.
 *
 * @param macros in order, each as {@code -DNAME}, {@code -DNAME=VALUE} or {@code -UNAME}
 * @param fixedLineLength the last column of fixed form, or 0 to tell it from the content
 */
public record SourceOptions(
    List<String> macros, List<Path> includeFolders, Form form, int fixedLineLength) {
  public static final SourceOptions DEFAULT = new SourceOptions(List.of(), List.of(), Form.AUTO, 0);

  /** The source form; AUTO tells it from the extension and the content. */
  public enum Form {
    AUTO,
    FREE,
    FIXED
  }
}
