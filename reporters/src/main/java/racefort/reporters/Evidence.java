package racefort.reporters;

import java.util.ArrayList;
import java.util.List;
import racefort.checkers.Finding;
import racefort.checkers.Finding.Label;

/**
 * A finding's labels, divided so that one with many callers stays readable.
 *
 * @param shown those to show with their source: the primary, then the first related ones
 * @param further those only to name
 */
record Evidence(List<Label> shown, List<Label> further) {
  static final int RELATED_SHOWN = 5;

  /** Constructs that a flow starts from are left out, since the flow shows them. */
  static Evidence of(Finding finding) {
    List<Label> shown = new ArrayList<>();
    List<Label> further = new ArrayList<>();
    shown.add(finding.primary());
    for (int at = 0; at < finding.related().size(); at++) {
      Label label = finding.related().get(at);
      if (!startsAFlow(finding, label)) {
        (at < RELATED_SHOWN ? shown : further).add(label);
      }
    }
    return new Evidence(shown, further);
  }

  private static boolean startsAFlow(Finding finding, Label label) {
    for (List<Label> flow : finding.flows()) {
      if (!flow.isEmpty() && flow.get(0).span().equals(label.span())) {
        return true;
      }
    }
    return false;
  }
}
