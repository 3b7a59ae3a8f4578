package racefort.ir;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.Supplier;

/** One file's bytes, as saved. There is one instance a file, so identity is equality. */
public final class SourceFile {
  private static final byte[] BYTE_ORDER_MARK = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};

  private final Path path;
  private final byte[] bytes;
  private final Supplier<int[]> lineStarts = Lazy.of(this::findLineStarts);

  /** Takes over {@code bytes}, which nobody may change afterwards. */
  public SourceFile(Path path, byte[] bytes) {
    this.path = path;
    this.bytes = bytes;
  }

  /** The absolute, normalized path. */
  public Path path() {
    return path;
  }

  /** The content itself, not a copy: callers only read it. */
  public byte[] bytes() {
    return bytes;
  }

  /** The offset of the first byte after any byte order mark. */
  public int contentStart() {
    int length = BYTE_ORDER_MARK.length;
    return Arrays.equals(bytes, 0, Math.min(length, bytes.length), BYTE_ORDER_MARK, 0, length)
        ? length
        : 0;
  }

  /** The 1-based line that holds a byte offset. */
  public int lineOf(int offset) {
    int found = Arrays.binarySearch(lineStarts.get(), offset);
    return Math.max(1, found >= 0 ? found + 1 : -found - 1);
  }

  /** The 1-based column of a byte offset, in UTF-16 units. */
  public int columnOf(int offset) {
    return text(Math.min(offset, lineStart(lineOf(offset))), offset).length() + 1;
  }

  public int lineCount() {
    return lineStarts.get().length;
  }

  public int lineStart(int line) {
    return lineStarts.get()[line - 1];
  }

  /** The offset just past a line's text, before its line end. */
  public int lineEnd(int line) {
    int start = lineStart(line);
    int end = line < lineCount() ? lineStart(line + 1) : bytes.length;
    while (end > start && (bytes[end - 1] == '\n' || bytes[end - 1] == '\r')) {
      end--;
    }
    return end;
  }

  public String lineText(int line) {
    return text(lineStart(line), lineEnd(line));
  }

  public String text(int start, int end) {
    return new String(bytes, start, end - start, UTF_8);
  }

  /** The offset of the first line feed in a range, or else the range's end. */
  public static int lineFeed(byte[] text, int at, int end) {

    while (at < end && text[at] != '\n') {
      at++;
    }
    return at;
  }

  private int[] findLineStarts() {
    int[] starts = new int[bytes.length / 32 + 2];
    int count = 0;
    int start = contentStart();
    do {
      if (count == starts.length) {
        starts = Arrays.copyOf(starts, 2 * count);
      }
      starts[count++] = start;
      start = lineFeed(bytes, start, bytes.length) + 1;
    } while (start < bytes.length);
    return Arrays.copyOf(starts, count);
  }

  @Override
  public String toString() {
    return path.toString();
  }
}
