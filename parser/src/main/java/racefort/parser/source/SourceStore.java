package racefort.parser.source;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import racefort.ir.Inventory.Problem;
import racefort.ir.SourceFile;
import racefort.ir.Span;

/** Reads each file once, so that it has one {@link SourceFile}, and refuses what is not text. */
final class SourceStore {
  private static final int PROBED_BYTES = 1024;

  /** Compilers pass over the odd NUL in a comment. */
  private static final int STRAY_ZEROS = 1;

  /** A file, or an empty stand-in for it and the reason. */
  record Entry(SourceFile file, @Nullable Problem problem) {}

  private final Map<Path, byte[]> edits;
  private final Map<Path, Entry> entries = new ConcurrentHashMap<>();

  SourceStore(Map<Path, byte[]> edits) {
    this.edits = edits;
  }

  /** A store under other edits, in which each file that they leave alone keeps its identity. */
  SourceStore withEdits(Map<Path, byte[]> others) {
    SourceStore later = new SourceStore(others);
    later.entries.putAll(entries);
    later.entries.keySet().removeIf(path -> others.get(path) != edits.get(path));
    return later;
  }

  boolean isEdited(Path path) {
    return edits.containsKey(path);
  }

  Entry get(Path path) {
    Entry known = entries.get(path);
    if (known != null) {
      return known;
    }
    Entry read = read(path);
    known = entries.putIfAbsent(path, read);
    return known != null ? known : read;
  }

  private Entry read(Path path) {
    byte[] bytes = edits.get(path);
    if (bytes == null) {
      try {
        BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
        if (!attributes.isRegularFile()) {
          return refused(path, Problem.Kind.UNREADABLE_FILE, "it is not a regular file");
        } else if (attributes.size() > Limits.FILE_BYTES) {
          String reason = "the file is larger than " + (Limits.FILE_BYTES >> 20) + " MiB";
          return refused(path, Problem.Kind.LIMIT, reason);
        }
        bytes = Files.readAllBytes(path);
      } catch (IOException failure) {
        return refused(path, Problem.Kind.UNREADABLE_FILE, describe(failure));
      }
    }
    String flaw = flawOf(bytes);
    return flaw == null
        ? new Entry(new SourceFile(path, bytes), null)
        : refused(path, Problem.Kind.UNREADABLE_FILE, flaw);
  }

  private static String describe(IOException failure) {
    if (failure instanceof AccessDeniedException) {
      return "permission to read it is denied";
    }
    return failure instanceof NoSuchFileException
        ? "it does not exist"
        : "it cannot be read: " + failure.getMessage();
  }

  private static @Nullable String flawOf(byte[] bytes) {
    int mark = bytes.length < 2 ? 0 : (bytes[0] & 0xFF) << 8 | (bytes[1] & 0xFF);
    if (mark == 0xFFFE || mark == 0xFEFF) {
      return "it is in UTF-16; save it as UTF-8";
    }
    int zeros = 0;
    int returns = 0;
    boolean feeds = false;
    for (int at = Math.min(bytes.length, PROBED_BYTES) - 1; at >= 0; at--) {
      zeros += bytes[at] == 0 ? 1 : 0;
      if (zeros > STRAY_ZEROS) {
        return "it is not a text file";
      }
      returns += bytes[at] == '\r' ? 1 : 0;
      feeds |= bytes[at] == '\n';
    }
    return returns > 1 && !feeds ? "its lines end in CR alone; save it with LF or CRLF" : null;
  }

  private static Entry refused(Path path, Problem.Kind kind, String reason) {
    SourceFile file = new SourceFile(path, new byte[0]);
    return new Entry(file, new Problem(kind, reason, new Span(file, 0, 0)));
  }
}
