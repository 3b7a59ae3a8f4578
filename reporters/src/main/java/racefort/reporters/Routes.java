package racefort.reporters;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import racefort.checkers.Finding;
import racefort.checkers.Finding.Label;

/** A finding's flows, each on one line. */
final class Routes {
  private Routes() {}

  /** Each distinct way from a construct, without the access at its end if a label shows that. */
  static List<String> describe(Report report, Finding finding) {
    Set<String> routes = new LinkedHashSet<>();
    for (List<Label> flow : finding.flows()) {
      int length = flow.size();
      if (length > 2 && isLabelled(finding, flow.get(length - 1))) {
        length--;
      }
      List<String> steps = new ArrayList<>();
      for (Label step : flow.subList(0, length)) {
        steps.add(report.line(step.span()) + " " + step.text());
      }
      routes.add(String.join(" -> ", steps));
    }
    return List.copyOf(routes);
  }

  private static boolean isLabelled(Finding finding, Label step) {
    for (Label label : finding.related()) {
      if (label.span().equals(step.span())) {
        return true;
      }
    }
    return finding.primary().span().equals(step.span());
  }
}
