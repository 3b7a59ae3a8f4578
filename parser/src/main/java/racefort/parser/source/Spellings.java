package racefort.parser.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.jspecify.annotations.Nullable;

/**
 * The strings most recently made from a program's texts. A name that recurs gets the same string
 * again, which maps find by identity. Threads may race, as strings are immutable.
 */
final class Spellings {
  private static final int SLOTS = 1 << 15;

  private final @Nullable String[] recent = new String[SLOTS];

  String of(byte[] text, int from, int to) {
    int hash = 0;
    for (int at = from; at < to; at++) {
      hash = 31 * hash + text[at];
    }
    int slot = (hash ^ hash >>> 15) & (SLOTS - 1);
    String known = recent[slot];
    if (known == null || known.hashCode() != hash || !spells(known, text, from, to)) {
      known = new String(text, from, to - from, UTF_8);
      recent[slot] = known;
    }
    return known;
  }

  private static boolean spells(String string, byte[] text, int from, int to) {
    boolean same = string.length() == to - from;
    for (int at = from; same && at < to; at++) {
      same = string.charAt(at - from) == text[at];
    }
    return same;
  }
}
