package racefort.cli.io;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;

/** Replaces a file whole or not at all, whatever fails or interrupts the writing. */
public final class AtomicFile {
  private AtomicFile() {}

  /** What to put in the file. */
  public interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  /** Keeps an existing file's permissions, and writes through a symbolic link. */
  public static void write(Path path, Content content) throws IOException {
    boolean exists = Files.exists(path);
    Path target = exists ? path.toRealPath() : path;
    if (exists && !Files.isWritable(target)) {
      throw new AccessDeniedException(path.toString());
    }
    // Files.createTempFile would start a SecureRandom, and make a new file private.
    Path draft = target.resolveSibling(".racefort-" + Long.toHexString(System.nanoTime()) + ".tmp");
    draft.toFile().deleteOnExit();
    try {
      try (OutputStream out = Files.newOutputStream(draft, CREATE_NEW)) {
        PosixFileAttributeView old =
            Files.getFileAttributeView(target, PosixFileAttributeView.class);
        if (exists && old != null) {
          Files.setPosixFilePermissions(draft, old.readAttributes().permissions());
        }
        content.writeTo(out);
      }
      Files.move(draft, target, ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }
}
