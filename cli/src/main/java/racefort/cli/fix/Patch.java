package racefort.cli.fix;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import racefort.cli.io.AtomicFile;
import racefort.cli.io.RunFailure;
import racefort.ir.Span;
import racefort.reporters.Fix;
import racefort.reporters.Places;
import racefort.reporters.Printable;

/** Edits to several files, which leave every other byte as it is. */
public final class Patch {
  private static final int CONTEXT_LINES = 3;

  private final SortedMap<Path, List<Fix.Edit>> editsByFile = new TreeMap<>();

  /** The edits are in order of place and do not overlap. */
  Patch(List<Fix.Edit> edits) {
    for (Fix.Edit edit : edits) {
      editsByFile.computeIfAbsent(edit.span().file().path(), path -> new ArrayList<>()).add(edit);
    }
  }

  /** The new content of each file that changes, in order of path. */
  public SortedMap<Path, byte[]> contents() {
    SortedMap<Path, byte[]> contents = new TreeMap<>();
    for (Path path : editsByFile.keySet()) {
      byte[] original = original(path);
      ByteArrayOutputStream content = new ByteArrayOutputStream();
      int copied = 0;
      for (Fix.Edit edit : edits(path)) {
        content.write(original, copied, edit.span().start() - copied);
        content.writeBytes(edit.text().getBytes(UTF_8));
        copied = edit.span().end();
      }
      content.write(original, copied, original.length - copied);
      contents.put(path, content.toByteArray());
    }
    return contents;
  }

  /**
   * Rewrites the files, each whole or not at all. None is touched if one is read-only or no longer
   * holds what was analysed.
   */
  public void apply(Path workingDirectory) {
    Path current = workingDirectory;
    try {
      for (Path path : editsByFile.keySet()) {
        current = path;
        if (!Arrays.equals(Files.readAllBytes(path), original(path))) {
          throw new RunFailure(
              Places.relative(workingDirectory, path)
                  + " changed while it was analysed; nothing was fixed");
        } else if (!Files.isWritable(path)) {
          throw new AccessDeniedException(path.toString());
        }
      }
      for (Map.Entry<Path, byte[]> file : contents().entrySet()) {
        current = file.getKey();
        AtomicFile.write(current, out -> out.write(file.getValue()));
      }
    } catch (IOException e) {
      throw new RunFailure("cannot fix " + Places.relative(workingDirectory, current), e);
    }
  }

  /**
   * Writes and flushes a unified diff that {@code git apply} and {@code patch -p1} take.
   *
   * @param terminal whether to show control characters in place of sending the exact bytes
   */
  public void writeDiff(OutputStream out, Path workingDirectory, boolean terminal)
      throws IOException {
    for (Map.Entry<Path, byte[]> file : contents().entrySet()) {
      String name = Places.relative(workingDirectory, file.getKey());
      // A tab tells patch where a name with blanks ends.
      String header = new String(name.getBytes(UTF_8), ISO_8859_1) + "\t\n";
      List<String> before = lines(original(file.getKey()));
      List<String> diff =
          UnifiedDiffUtils.generateUnifiedDiff(
              "a/" + header,
              "b/" + header,
              before,
              DiffUtils.diff(before, lines(file.getValue())),
              CONTEXT_LINES);
      for (String line : diff) {
        writeLine(out, line.endsWith("\n") ? line : line + "\n", terminal);
        if (!line.endsWith("\n") && !line.startsWith("@@")) {
          writeLine(out, "\\ No newline at end of file\n", terminal);
        }
      }
    }
    out.flush();
  }

  private static void writeLine(OutputStream out, String line, boolean terminal)
      throws IOException {
    byte[] bytes = line.getBytes(ISO_8859_1);
    if (terminal) {
      bytes = (Printable.of(new String(bytes, UTF_8).stripTrailing()) + "\n").getBytes(UTF_8);
    }
    out.write(bytes);
  }

  /** Lines with their ends, at one character a byte, so that any encoding comes through. */
  private static List<String> lines(byte[] content) {
    return List.of(new String(content, ISO_8859_1).split("(?<=\n)", 0));
  }

  /** Where a range of the original text starts once the patch is applied. */
  int newStart(Span span) {
    int start = span.start();
    for (Fix.Edit edit : edits(span.file().path())) {
      if (edit.span().end() <= span.start()) {
        start += edit.text().getBytes(UTF_8).length - (edit.span().end() - edit.span().start());
      }
    }
    return start;
  }

  private List<Fix.Edit> edits(Path path) {
    return editsByFile.getOrDefault(path, List.of());
  }

  private byte[] original(Path path) {
    return edits(path).get(0).span().file().bytes();
  }
}
