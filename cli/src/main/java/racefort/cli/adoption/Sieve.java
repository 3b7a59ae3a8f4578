package racefort.cli.adoption;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import racefort.checkers.Finding;
import racefort.checkers.Results;
import racefort.checkers.Results.Doubt;
import racefort.checkers.Results.Judged;
import racefort.ir.Inventory;
import racefort.ir.Span;

/** Gathers the part of some results that is to be shown. Hiding a finding changes no verdict. */
public final class Sieve {
  private final Results all;
  private final Predicate<Path> inFocus;
  private final List<Finding> kept = new ArrayList<>();
  private final Set<Span> touchedConstructs = new HashSet<>();
  private final Map<Span, List<Doubt>> hiddenByConstruct = new HashMap<>();

  public Sieve(Results all, Predicate<Path> inFocus) {
    this.all = all;
    this.inFocus = inFocus;
  }

  /** Shows a finding if it touches a file in focus. */
  public void keep(Finding finding) {
    if (touchesFocus(finding)) {
      kept.add(finding);
    }
  }

  /** Leaves a finding as a remark on its constructs, and says whether it would have been shown. */
  public boolean hide(Finding finding, String why) {
    String subject = finding.variable().isEmpty() ? "" : " on '" + finding.variable() + "'";
    Doubt remark =
        new Doubt(finding.rule().id() + subject + " " + why, "", finding.primary().span());
    for (Span construct : finding.constructs()) {
      hiddenByConstruct.computeIfAbsent(construct, span -> new ArrayList<>()).add(remark);
    }
    return touchesFocus(finding);
  }

  public Results results() {
    List<Judged> constructs = new ArrayList<>();
    for (Judged construct : all.constructs()) {
      if (isWanted(construct)) {
        List<Doubt> doubts =
            new ArrayList<>(hiddenByConstruct.getOrDefault(construct.span(), List.of()));
        doubts.addAll(construct.doubts());
        constructs.add(
            new Judged(
                construct.span(),
                construct.kind(),
                construct.procedure(),
                construct.verdict(),
                doubts));
      }
    }
    Inventory read = all.inventory();
    List<Inventory.InactiveConstruct> inactive = new ArrayList<>(read.inactive());
    inactive.removeIf(construct -> !isInFocus(construct.span()));
    return new Results(
        kept,
        constructs,
        new Inventory(read.files(), read.lines(), read.problems(), inactive, read.comments()),
        all.unresolvedCallees(),
        all.failures());
  }

  private boolean isWanted(Judged construct) {
    for (Doubt doubt : construct.doubts()) {
      if (isInFocus(doubt.span())) {
        return true;
      }
    }
    return isInFocus(construct.span()) || touchedConstructs.contains(construct.span());
  }

  private boolean touchesFocus(Finding finding) {
    for (Span place : Findings.places(finding)) {
      if (isInFocus(place)) {
        touchedConstructs.addAll(finding.constructs());
        return true;
      }
    }
    return false;
  }

  private boolean isInFocus(Span span) {
    return inFocus.test(span.file().path());
  }
}
