package racefort.cli.io;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;

/** Why a run cannot go on, in one line that its user can act on. */
public final class RunFailure extends RuntimeException {
  private static final long serialVersionUID = 1;

  public RunFailure(String message) {
    super(message);
  }

  /** Such as {@code cannot write out.sarif: No space left on device}. */
  public RunFailure(String attempt, IOException cause) {
    super(attempt + ": " + reason(cause), cause);
  }

  /** An error's cause, without the path or the class name that Java puts in its place. */
  public static String reason(IOException error) {
    if (error instanceof NoSuchFileException) {
      return "no such file or folder";
    } else if (error instanceof AccessDeniedException) {
      return "permission denied";
    } else if (error instanceof CharacterCodingException) {
      return "it is not UTF-8 text";
    }
    String reason =
        error instanceof FileSystemException file ? file.getReason() : error.getMessage();
    return reason != null ? reason : error.toString();
  }
}
