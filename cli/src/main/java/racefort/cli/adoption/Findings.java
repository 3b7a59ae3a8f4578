package racefort.cli.adoption;

import java.util.ArrayList;
import java.util.List;
import racefort.checkers.Finding;
import racefort.checkers.Level;
import racefort.checkers.Repair;
import racefort.ir.Span;

/** Views and variants of a finding. */
public final class Findings {
  private Findings() {}

  /** Every place that it names: accesses, declaration, directives and the calls on the way. */
  public static List<Span> places(Finding finding) {
    List<Span> places = new ArrayList<>(finding.constructs());
    places.add(finding.primary().span());
    for (Finding.Label label : finding.related()) {
      places.add(label.span());
    }
    for (List<Finding.Label> flow : finding.flows()) {
      for (Finding.Label step : flow) {
        places.add(step.span());
      }
    }
    return places;
  }

  static Finding withLevel(Finding finding, Level level) {
    return copy(finding, level, finding.repairs(), finding.constructs());
  }

  public static Finding reachedFrom(Finding finding, List<Span> constructs, List<Repair> repairs) {
    return copy(finding, finding.level(), repairs, constructs);
  }

  private static Finding copy(
      Finding finding, Level level, List<Repair> repairs, List<Span> constructs) {
    return new Finding(
        finding.rule(),
        level,
        finding.message(),
        finding.variable(),
        finding.aliases(),
        finding.procedure(),
        finding.primary(),
        finding.related(),
        finding.flows(),
        finding.advice(),
        repairs,
        constructs);
  }
}
