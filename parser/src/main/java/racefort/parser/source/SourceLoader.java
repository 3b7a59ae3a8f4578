package racefort.parser.source;

import java.util.List;
import racefort.parser.Sources;

/** Turns the inputs' bytes into logical statements. */
public final class SourceLoader {
  private SourceLoader() {}

  /**
   * One file for each input that no other includes, in the inputs' order. A file that cannot be
   * read has no statements and a problem that says why.
   */
  public static List<PrescannedFile> load(Sources sources) {
    throw new UnsupportedOperationException("the prescanner is not written yet");
  }
}
