package racefort.reporters;

import java.util.List;
import racefort.ir.Span;

/**
 * A change to the source that was shown to mend a finding.
 *
 * @param description what it does, such as {@code add private(t)}
 * @param risk why it needs a person's consent, or empty if it is safe
 * @param edits in order of place; none overlaps another
 */
public record Fix(String description, String risk, List<Edit> edits) {
  public boolean isSafe() {
    return risk.isEmpty();
  }

  /** The description, followed by the risk if there is one. */
  public String summary() {
    return isSafe() ? description : description + " (unsafe: " + risk + ")";
  }

  /** Puts text in the place of a range of bytes, which is empty for an insertion. */
  public record Edit(Span span, String text) {}
}
