package racefort.cli.io;

import static java.nio.file.StandardOpenOption.APPEND;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Where a command's result goes: standard output, a file or a device. */
public final class Destination {
  private final Console console;
  private final @Nullable Path file;

  /** Fails at once if it is plain that the file cannot be written, and not after a long run. */
  public Destination(Console console, @Nullable Path file) {
    this.console = console;
    this.file =
        file == null
                || file.equals(console.folder().resolve("-"))
                || file.equals(Path.of("/dev/stdout"))
            ? null
            : file;
    if (this.file != null) {
      String attempt = "cannot write " + console.show(this.file);
      if (Files.isDirectory(this.file)) {
        throw new RunFailure(attempt + ": it is a folder");
      } else if (!Files.isDirectory(this.file.resolveSibling("."))) {
        throw new RunFailure(attempt + ": its folder does not exist");
      } else if (FileKind.of(this.file) != FileKind.OTHER) {
        throw new RunFailure(attempt + ": that is the name of a source file");
      }
    }
  }

  public boolean isStandardOutput() {
    return file == null;
  }

  public boolean colour() {
    return file == null && console.colour();
  }

  public boolean isTerminal() {
    return file == null && console.outIsTerminal();
  }

  public void write(Console.Text text) {
    writeBytes(text);
  }

  public void writeBytes(AtomicFile.Content content) {
    if (file == null) {
      console.print(content);
      return;
    }
    try {
      if (isStream(file)) {
        try (OutputStream out = Files.newOutputStream(file, APPEND)) {
          content.writeTo(out);
        }
      } else {
        AtomicFile.write(file, content);
      }
    } catch (IOException e) {
      throw new RunFailure("cannot write " + console.show(file), e);
    }
  }

  /** A device, a pipe or an open descriptor, none of which may be replaced by another file. */
  private static boolean isStream(Path file) {
    return Files.exists(file)
        && (!Files.isRegularFile(file)
            || file.equals(Path.of("/dev/stderr"))
            || file.startsWith("/dev/fd")
            || file.startsWith("/proc"));
  }
}
