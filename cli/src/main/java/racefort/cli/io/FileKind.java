package racefort.cli.io;

import java.nio.file.Path;
import java.util.Locale;

/** What a file's extension says that it is. The pre-commit hook lists the same extensions. */
public enum FileKind {
  SOURCE,
  /** Read only where another file includes it. */
  INCLUDE,
  OTHER;

  public static FileKind of(Path file) {
    String name = file.toString();
    return switch (name.substring(name.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT)) {
      case "f",
          "for",
          "ftn",
          "fpp",
          "f77",
          "f90",
          "f95",
          "f03",
          "f08",
          "f18",
          "f23",
          "cuf",
          "fypp" ->
          SOURCE;
      case "h", "h90", "hf", "fh", "fi", "inc", "incl", "macros" -> INCLUDE;
      default -> OTHER;
    };
  }
}
