package racefort.reporters;

import java.nio.file.Path;
import java.util.HexFormat;
import racefort.checkers.Finding;
import racefort.ir.Span;

/** A finding's identity from one run to the next. Changing how it is made voids every baseline. */
public final class Fingerprint {
  private static final long FNV_OFFSET = 0xcbf29ce484222325L;
  private static final long FNV_PRIME = 0x100000001b3L;

  private Fingerprint() {}

  /**
   * Sixteen hex digits made from the rule, the file's path from {@code root}, the procedure, the
   * variable and the text of the primary line without its case and blanks. Findings on identical
   * lines of one procedure share a fingerprint, so a baseline has to count them.
   */
  public static String of(Finding finding, Path root) {
    Span span = finding.primary().span();
    StringBuilder key = new StringBuilder(finding.rule().id());
    key.append('\n').append(Places.relative(root, span.file().path()));
    key.append('\n').append(finding.procedure());
    key.append('\n').append(finding.variable()).append('\n');
    String line = span.file().lineText(span.line());
    for (int at = 0; at < line.length(); at++) {
      if (!Character.isWhitespace(line.charAt(at))) {
        key.append(Character.toLowerCase(line.charAt(at)));
      }
    }
    // FNV-1a, because loading a MessageDigest costs a small run a tenth of its time.
    long hash = FNV_OFFSET;
    for (int at = 0; at < key.length(); at++) {
      hash = (hash ^ key.charAt(at)) * FNV_PRIME;
    }
    return HexFormat.of().toHexDigits(hash);
  }
}
