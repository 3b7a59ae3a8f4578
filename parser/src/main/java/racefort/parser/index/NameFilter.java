package racefort.parser.index;

import java.util.List;
import racefort.parser.source.PrescannedFile;
import racefort.parser.syntax.Scan;
import racefort.parser.syntax.StatementKind;

/** A Bloom filter of the words in a range of statements. */
final class NameFilter {
  private static final int SPREAD = 0x9E3779B9;

  private static final int SHORT_TEXT_SLOTS = 128;

  private final long[] bits;

  private NameFilter(int textLength) {
    // Words repeat, the more so in a long text, and these sizes leave well under 1% of false hits.
    bits =
        new long
            [Integer.highestOneBit(
                Math.max(4, Math.min(textLength / 16, SHORT_TEXT_SLOTS + textLength / 96)))];
  }

  /** A filter of the statements from {@code first} up to {@code last}, and of some units' names. */
  static NameFilter of(FileIndex index, int first, int last, List<Unit> named) {
    PrescannedFile file = index.file();
    byte[] text = file.text();
    int end = file.start(last);
    NameFilter filter = new NameFilter(end - file.start(first) + 16 * named.size());
    for (Unit unit : named) {
      filter.addWord(text, unit.nameStart());
    }
    for (int at = file.start(first); at < end; at++) {
      if (Scan.isNamePart(text[at])) {
        at = filter.addWord(text, at);
      }
    }
    for (int statement = first; statement < last; statement++) {
      if (file.isFixedForm(statement)) {
        Unit opened = index.unitOpenedBy(statement);
        if (opened != null && opened.nameStart() >= 0) {
          filter.addWord(text, opened.nameStart());
        } else if (index.kind(statement) != StatementKind.ASSIGNMENT) {
          filter.addWord(text, Words.hiddenStart(file, statement));
        }
      }
    }
    return filter;
  }

  /** Adds a word by the hash that its string has, and returns its end. */
  private int addWord(byte[] text, int at) {
    int hash = 0;
    while (Scan.isNamePart(text[at])) {
      hash = 31 * hash + text[at++];
    }
    bits[slot(hash)] |= mask(hash);
    return at;
  }

  boolean mayHold(String name) {
    int hash = name.hashCode();
    long mask = mask(hash);
    return (bits[slot(hash)] & mask) == mask;
  }

  private int slot(int hash) {
    return ((hash * SPREAD) >>> 10) & (bits.length - 1);
  }

  private static long mask(int hash) {
    int mixed = (hash ^ hash >>> 15) * 0x85EBCA6B;
    return 1L << (mixed >>> 26) | 1L << (mixed >>> 20) | 1L << (mixed >>> 14);
  }
}
