package racefort.parser.source;

/**
 * The bytes at which a line needs a closer look before macros are ruled out. The search has one
 * branch, rarely taken, where a branch at every word would be mispredicted.
 */
final class Stops {
  private static final int ANYWHERE = 1;
  private static final int AT_WORD_START = 2;

  /** An entry's upper bits say which sorts of stop may follow its byte. */
  private static final int FOLLOWERS = 2;

  private static final byte[] WITHOUT_MACROS = withoutMacros();

  private final byte[] table = WITHOUT_MACROS.clone();

  private static byte[] withoutMacros() {
    byte[] table = new byte[256];
    for (int c = 0; c < table.length; c++) {
      boolean special = "'\"!/{".indexOf(c) >= 0 || (byte) c == LineExpander.NO_BREAK_SPACE[0];
      // A number's kind may be a macro.
      int sort = special ? ANYWHERE : Ascii.isDigit(c) ? AT_WORD_START : 0;
      int followers = Ascii.isNamePart(c) ? ANYWHERE : ANYWHERE | AT_WORD_START;
      table[c] = (byte) (followers << FOLLOWERS | sort);
    }
    return table;
  }

  void addWordsStartingWith(char initial) {
    table[initial] |= (byte) AT_WORD_START;
  }

  /** The next stop, or {@code end}; a word may start at {@code at}. */
  int next(byte[] bytes, int at, int end) {
    byte[] entries = table;
    for (int wanted = ANYWHERE | AT_WORD_START; at < end; at++) {
      int entry = entries[bytes[at] & 0xFF];
      if ((entry & wanted) != 0) {
        break;
      }
      wanted = entry >> FOLLOWERS;
    }
    return at;
  }
}
