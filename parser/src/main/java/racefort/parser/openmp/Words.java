package racefort.parser.openmp;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import racefort.ir.Seq;

/** Splits keywords that are written without blanks between them, such as {@code enddonowait}. */
final class Words {
  private static final int LONGEST = "atomic_default_mem_order".length();

  private static final int LONGEST_RUN = 256;

  private Words() {}

  /** The known words that make up the longest possible start of a text, longer words first. */
  static List<String> split(String text, Collection<String> known) {
    if (known.contains(text)) {
      return Seq.of(text);
    }
    text = text.substring(0, Math.min(text.length(), LONGEST_RUN));
    // For each position: how far words reach from it, and where the first of them ends.
    int[] reach = new int[text.length() + 1];
    int[] wordEnd = new int[text.length() + 1];
    for (int start = text.length(); start >= 0; start--) {
      reach[start] = start;
      for (int end = Math.min(text.length(), start + LONGEST); end > start; end--) {
        if (reach[end] > reach[start] && known.contains(text.substring(start, end))) {
          reach[start] = reach[end];
          wordEnd[start] = end;
        }
      }
    }
    List<String> words = new ArrayList<>();
    for (int at = 0; wordEnd[at] > 0; at = wordEnd[at]) {
      words.add(text.substring(at, wordEnd[at]));
    }
    return words;
  }

  static int length(List<String> words) {
    int length = 0;
    for (String word : words) {
      length += word.length();
    }
    return length;
  }
}
