package racefort.cli.fix;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import racefort.checkers.Finding;
import racefort.checkers.Repair;
import racefort.checkers.Results;
import racefort.ir.Span;
import racefort.parser.Sources;
import racefort.reporters.Fix;

/**
 * Turns the repairs that findings propose into edits that are shown to work. All candidates are
 * tried in one analysis, and again without those that failed, until a whole set passes.
 */
public final class Fixer {
  /** After this many analyses, a finding whose repair fails is not given its next one. */
  private static final int ROUNDS_WITH_ALTERNATIVES = 3;

  /**
   * The fixes that passed together.
   *
   * @param fixes by the identity of their findings; each is written as if it were the only one
   * @param patch all of them at once
   * @param after the analysis of the sources with the patch
   * @param withheld how many findings were left untried because their repair is unsafe
   */
  public record Plan(Map<Finding, Fix> fixes, Patch patch, Results after, int withheld) {}

  private final Function<Map<Path, byte[]>, Results> analysis;
  private final boolean allowUnsafe;
  private final Rewriter rewriter;
  private final Risks risks = new Risks();
  private int withheld;

  private Fixer(
      Sources sources, Function<Map<Path, byte[]>, Results> analysis, boolean allowUnsafe) {

    this.analysis = analysis;
    this.allowUnsafe = allowUnsafe;
    this.rewriter = new Rewriter(sources);
  }

  /**
   * Finds fixes and changes no file. If no finding has a usable repair, nothing is analysed.
   *
   * @param analysis analyses the sources with new contents for some files, and filters nothing out
   * @param before the analysis of the sources as they are
   * @param wanted the findings to mend
   */
  public static Plan plan(
      Sources sources,
      Function<Map<Path, byte[]>, Results> analysis,
      Results before,
      List<Finding> wanted,
      boolean allowUnsafe) {
    return new Fixer(sources, analysis, allowUnsafe).plan(before, wanted);
  }

  private Plan plan(Results before, List<Finding> wanted) {
    List<Candidate> candidates = new ArrayList<>();
    Set<Span> hopeless = doubtedAsAWhole(before);
    for (Finding finding : wanted) {
      if (Collections.disjoint(hopeless, finding.constructs())) {
        propose(finding, 0, candidates);
      }
    }
    for (int round = 1; !candidates.isEmpty(); round++) {
      Patch patch = new Patch(rewriter.edits(candidates.stream().map(Candidate::repair).toList()));
      Results after = analysis.apply(patch.contents());
      Trial trial = new Trial(before, after, patch, candidates);
      if (candidates.stream().allMatch(trial::passed)) {
        IdentityHashMap<Finding, Fix> fixes = new IdentityHashMap<>();
        candidates.forEach(candidate -> fixes.put(candidate.finding(), candidate.fix()));
        return new Plan(fixes, patch, after, withheld);
      }
      List<Candidate> next = new ArrayList<>();
      for (Candidate candidate : candidates) {
        if (trial.passed(candidate)) {
          next.add(candidate);
        } else if (round < ROUNDS_WITH_ALTERNATIVES) {
          propose(candidate.finding(), candidate.choice() + 1, next);
        }
      }
      candidates = next;
    }
    return new Plan(Map.of(), new Patch(List.of()), before, withheld);
  }

  /** No edit of ours clears a doubt such as an unparsed statement, so none is worth a trial. */
  private static Set<Span> doubtedAsAWhole(Results results) {
    Set<Span> constructs = new HashSet<>();
    for (Results.Judged construct : results.constructs()) {
      if (construct.doubts().stream()
          .anyMatch(doubt -> doubt.variable().isEmpty() && !doubt.onlyShared())) {
        constructs.add(construct.span());
      }
    }
    return constructs;
  }

  /** Adds the finding's best repair from {@code first} on that can be written. */
  private void propose(Finding finding, int first, List<Candidate> candidates) {
    for (int choice = first; choice < finding.repairs().size(); choice++) {
      Repair repair = finding.repairs().get(choice);
      List<Fix.Edit> edits = rewriter.edits(List.of(repair));
      if (!edits.isEmpty() && !Losses.discardsResults(repair)) {
        Fix fix = new Fix(Rewriter.describe(repair), risks.of(repair), edits);
        if (fix.isSafe() || allowUnsafe) {
          candidates.add(new Candidate(finding, choice, fix));
        } else {
          // A later repair is a worse one, so it does not stand in for this.
          withheld++;
        }
        return;
      }
    }
  }
}
