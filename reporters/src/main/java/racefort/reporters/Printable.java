package racefort.reporters;

/** Keeps text from the analysed code from acting on a terminal or reordering what a page shows. */
public final class Printable {
  private static final char CONTROL_PICTURES = '\u2400';
  private static final char REPLACEMENT = '\uFFFD';

  private Printable() {}

  /** The text on one line, with a visible character in the place of each control character. */
  public static String of(String text) {
    char[] shown = text.toCharArray();
    for (int at = 0; at < shown.length; at++) {
      char unit = shown[at];
      if (unit == '\t') {
        shown[at] = ' ';
      } else if (unit < ' ') {
        shown[at] = (char) (CONTROL_PICTURES + unit);
      } else if (unit > '~' && isInvisible(unit)) {
        shown[at] = REPLACEMENT;
      }
    }
    return new String(shown);
  }

  private static boolean isInvisible(char unit) {
    int type = Character.getType(unit);
    return type == Character.CONTROL
        || type == Character.FORMAT
        || type == Character.LINE_SEPARATOR
        || type == Character.PARAGRAPH_SEPARATOR;
  }
}
