package racefort.cli.fix;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import racefort.checkers.Finding;
import racefort.checkers.Repair;
import racefort.checkers.Results;
import racefort.checkers.Results.Doubt;
import racefort.checkers.Results.Judged;
import racefort.checkers.Rule;
import racefort.ir.Attribute;
import racefort.ir.Inventory.Problem;
import racefort.ir.Span;
import racefort.ir.Type;
import racefort.ir.Variable;

/** Which candidates an analysis of the patched sources bears out. */
final class Trial {
  /** A position in the patched sources. */
  private record Place(Path file, int offset) {
    static Place of(Span span) {
      return new Place(span.file().path(), span.start());
    }
  }

  private record Identity(Rule rule, String variable, Place place) {}

  private final Patch patch;
  private final List<Candidate> candidates;
  private final Map<Place, List<Judged>> verdicts = new HashMap<>();
  private final Map<Place, List<Finding>> findingsByConstruct = new HashMap<>();
  private final Set<Identity> remaining = new HashSet<>();
  private final Set<Candidate> failed = Collections.newSetFromMap(new IdentityHashMap<>());

  Trial(Results before, Results after, Patch patch, List<Candidate> candidates) {
    this.patch = patch;
    this.candidates = candidates;
    for (Judged construct : after.constructs()) {
      verdicts.computeIfAbsent(Place.of(construct.span()), at -> new ArrayList<>()).add(construct);
    }
    for (Finding finding : after.findings()) {
      remaining.add(identity(finding));
      for (Span construct : finding.constructs()) {
        findingsByConstruct
            .computeIfAbsent(Place.of(construct), at -> new ArrayList<>())
            .add(finding);
      }
    }
    for (Candidate candidate : candidates) {
      if (!isShownFree(candidate)) {
        failed.add(candidate);
      }
    }
    blameNewFindings(before, after);
    blameNewProblems(before, after);
  }

  boolean passed(Candidate candidate) {
    return !failed.contains(candidate);
  }

  private boolean isShownFree(Candidate candidate) {
    Set<Place> constructs = constructs(candidate);
    if (constructs.isEmpty() || remaining.contains(movedIdentity(candidate.finding()))) {
      return false;
    }
    Set<String> names = names(candidate.finding());
    for (Place construct : constructs) {
      if (!verdicts.containsKey(construct)) {
        return false;
      }
      for (Judged judged : verdicts.get(construct)) {
        for (Doubt doubt : judged.doubts()) {
          boolean concernsAny =
              doubt.variable().isEmpty() && !(doubt.onlyShared() && unshares(candidate.repair()));
          if (concernsAny || names.contains(baseName(doubt.variable()))) {
            return false;
          }
        }
      }
      for (Finding other : findingsByConstruct.getOrDefault(construct, List.of())) {
        if (names.contains(baseName(other.variable()))) {
          return false;
        }
      }
    }
    return true;
  }

  /**
   * Whether a repair leaves each thread its own variable, which only that thread's calls can reach.
   */
  private static boolean unshares(Repair repair) {
    Variable variable =
        repair instanceof Repair.SetClause set
                && !set.clause().equals("copyin")
                && !set.variable().isStatic()
            ? set.variable()
            : repair instanceof Repair.MoveInitializer move ? move.variable() : null;
    return variable != null
        && !(variable.type() instanceof Type.Derived)
        && !variable.has(Attribute.TARGET)
        && !(variable.has(Attribute.POINTER) && !(variable.type() instanceof Type.Callable));
  }

  /** The constructs whose verdicts speak for a candidate. */
  private Set<Place> constructs(Candidate candidate) {
    Set<Place> places = new HashSet<>();
    for (Span construct : candidate.finding().constructs()) {
      places.add(moved(construct));
    }
    if (candidate.repair() instanceof Repair.SetClause change
        && verdicts.containsKey(moved(change.construct().span()))) {
      places.add(moved(change.construct().span()));
    }
    return places;
  }

  private void blameNewFindings(Results before, Results after) {
    Set<Identity> known = new HashSet<>();
    for (Finding finding : before.findings()) {
      known.add(movedIdentity(finding));
    }
    for (Finding finding : after.findings()) {
      if (!known.contains(identity(finding))) {
        Set<String> names = names(finding);
        List<Place> places = finding.constructs().stream().map(Place::of).toList();
        Predicate<Candidate> sameName = one -> !Collections.disjoint(names, names(one.finding()));
        Predicate<Candidate> sameConstruct = one -> !Collections.disjoint(places, constructs(one));
        Predicate<Candidate> sameFile = editing(finding.primary().span().file().path());
        blame(
            List.of(
                sameName.and(sameConstruct),
                sameConstruct,
                sameName.and(sameFile),
                sameName,
                sameFile));
      }
    }
  }

  /** An edit must not keep anything from being read or analysed. */
  private void blameNewProblems(Results before, Results after) {
    Set<Place> known = new HashSet<>();
    for (Span problem : problems(before)) {
      known.add(moved(problem));
    }
    for (Span problem : problems(after)) {
      // Other files are lowered on demand, so their problems may only now have been met.
      if (!known.contains(Place.of(problem))) {
        candidates.stream().filter(editing(problem.file().path())).forEach(failed::add);
      }
    }
  }

  private static List<Span> problems(Results results) {
    List<Span> places = new ArrayList<>();
    for (Problem problem : results.inventory().problems()) {
      if (problem.kind() == Problem.Kind.UNPARSED || problem.kind() == Problem.Kind.LIMIT) {
        places.add(problem.span());
      }
    }
    results.failures().forEach(failure -> places.add(failure.span()));
    return places;
  }

  /** Fails the candidates that the first fitting test picks, or all if none fits. */
  private void blame(List<Predicate<Candidate>> nearestFirst) {
    for (Predicate<Candidate> test : nearestFirst) {
      List<Candidate> suspects = candidates.stream().filter(test).toList();
      if (!suspects.isEmpty()) {
        failed.addAll(suspects);
        return;
      }
    }
    failed.addAll(candidates);
  }

  private static Predicate<Candidate> editing(Path file) {
    return candidate -> candidate.file().equals(file);
  }

  private static Set<String> names(Finding finding) {
    Set<String> names = new HashSet<>();
    names.add(baseName(finding.variable()));
    finding.aliases().forEach(alias -> names.add(baseName(alias)));
    return names;
  }

  private static String baseName(String designator) {
    int component = designator.indexOf('%');
    return component < 0 ? designator : designator.substring(0, component);
  }

  private static Identity identity(Finding finding) {
    return new Identity(finding.rule(), finding.variable(), Place.of(finding.primary().span()));
  }

  private Identity movedIdentity(Finding finding) {
    return new Identity(finding.rule(), finding.variable(), moved(finding.primary().span()));
  }

  private Place moved(Span original) {
    return new Place(original.file().path(), patch.newStart(original));
  }
}
