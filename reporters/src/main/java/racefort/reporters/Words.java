package racefort.reporters;

import java.util.Locale;
import racefort.checkers.Results.Verdict;

/** The spellings that all formats share. */
public final class Words {
  private Words() {}

  /** Such as {@code 1 file} and {@code 2 files}. */
  public static String count(int number, String noun) {
    return count(number, noun, noun + "s");
  }

  public static String count(int number, String one, String many) {
    return number + " " + (number == 1 ? one : many);
  }

  static String capitalized(String text) {
    return text.isEmpty() ? text : Character.toUpperCase(text.charAt(0)) + text.substring(1);
  }

  /** A constant's name in lower case with hyphens, as for a {@link Verdict} or a level. */
  public static String id(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
