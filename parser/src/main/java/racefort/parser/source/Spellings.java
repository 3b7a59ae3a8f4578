package racefort.parser.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.jspecify.annotations.Nullable;

/**
 * The strings most recently made from one text. A name that recurs gets the same string again,
 * whose hash is known and which maps find by identity. Threads may race, as entries are immutable.
 */
final class Spellings {
  private static final int SLOTS = 256;

  private record Entry(int from, int length, String string) {}

  private final byte[] text;
  private final @Nullable Entry[] entries = new Entry[SLOTS];

  Spellings(byte[] text) {
    this.text = text;
  }

  String of(int from, int to) {
    byte[] bytes = text;
    int length = to - from;
    int slot =
        length == 0
            ? 0
            : (((length * 31 + bytes[from]) * 31 + bytes[from + length / 2]) * 31 + bytes[to - 1])
                & (SLOTS - 1);
    Entry entry = entries[slot];
    if (entry == null || entry.length != length || !isSame(bytes, entry.from, from, to)) {
      entry = new Entry(from, length, new String(bytes, from, length, UTF_8));
      entries[slot] = entry;
    }
    return entry.string;
  }

  private static boolean isSame(byte[] bytes, int other, int from, int to) {
    while (from < to && bytes[from] == bytes[other++]) {
      from++;
    }
    return from == to;
  }
}
