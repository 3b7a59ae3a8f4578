package racefort.cli.configs;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import racefort.checkers.Finding;
import racefort.checkers.Results;
import racefort.checkers.Results.Doubt;
import racefort.checkers.Results.Judged;
import racefort.checkers.Results.Verdict;
import racefort.cli.adoption.Findings;
import racefort.ir.Inventory;
import racefort.ir.Inventory.InactiveConstruct;
import racefort.ir.Inventory.Problem;
import racefort.ir.Span;

/**
 * The results of several runs over the same files as one. Each run has its own instances of the
 * files, so places are compared by their order and not by equality.
 */
final class Union {
  private final Inventory first;
  private final Map<String, Finding> findings = new LinkedHashMap<>();
  private final Map<String, MacroSet> macros = new HashMap<>();
  private final Map<Span, Judged> constructs = new TreeMap<>();
  private final Map<Span, InactiveConstruct> inactive = new TreeMap<>();
  private final SortedSet<Problem> problems =
      new TreeSet<>(
          Comparator.comparing(Problem::span)
              .thenComparing(Problem::kind)
              .thenComparing(Problem::subject));
  private final SortedSet<Span> comments = new TreeSet<>();
  private final SortedSet<String> unresolvedCallees = new TreeSet<>();
  private final SortedSet<Finding.Label> failures =
      new TreeSet<>(Comparator.comparing(Finding.Label::span).thenComparing(Finding.Label::text));

  /** The lines, by file, on which a construct has been active in some run. */
  private final SortedSet<String> analysedLines = new TreeSet<>();

  Union(Results base) {
    first = base.inventory();
    for (Finding finding : base.findings()) {
      findings.put(key(finding), finding);
    }
    add(base, MacroSet.NONE);
  }

  /** Adds a run and gives its findings that no run with fewer macros has shown. */
  List<Finding> add(Results run, MacroSet under) {
    for (Judged construct : run.constructs()) {
      constructs.merge(construct.span(), construct, Union::worse);
      analysedLines.add(line(construct.span()));
    }
    for (InactiveConstruct construct : run.inventory().inactive()) {
      if (!construct.options().isEmpty() || under.byName().isEmpty()) {
        inactive.putIfAbsent(
            construct.span(),
            new InactiveConstruct(
                construct.span(), under.and(MacroSet.of(construct.options())).options()));
      }
    }
    problems.addAll(run.inventory().problems());
    comments.addAll(run.inventory().comments());
    unresolvedCallees.addAll(run.unresolvedCallees());
    failures.addAll(run.failures());

    List<Finding> added = new ArrayList<>();
    for (Finding finding : run.findings()) {
      String key = key(finding);
      Finding known = findings.get(key);
      // The same cause may be reached from other constructs under other macros.
      SortedSet<Span> reachedFrom = new TreeSet<>(ownSpans(finding));
      if (known != null) {
        reachedFrom.addAll(known.constructs());
      }
      if (known == null || isBetter(finding, under, known)) {
        // Its repairs could be verified only under these macros, and would keep the run in memory.
        Finding kept = Findings.reachedFrom(finding, List.copyOf(reachedFrom), List.of());
        findings.put(key, kept);
        macros.put(key, under);
        added.add(kept);
      } else {
        findings.put(key, Findings.reachedFrom(known, List.copyOf(reachedFrom), known.repairs()));
      }
    }
    return added;
  }

  /** Whether a version of a finding is more serious, or as serious with fewer macros. */
  private boolean isBetter(Finding finding, MacroSet under, Finding known) {
    int order = finding.level().compareTo(known.level());
    return order < 0 || (order == 0 && under.byName().size() < macrosOf(known).byName().size());
  }

  /** Takes a construct off the inactive ones, since a run has had it in sight. */
  void reveal(Span construct) {
    analysedLines.add(line(construct));
  }

  List<InactiveConstruct> stillInactive() {
    List<InactiveConstruct> left = new ArrayList<>(inactive.values());
    left.removeIf(construct -> analysedLines.contains(line(construct.span())));
    return left;
  }

  MacroSet macrosOf(Finding finding) {
    return macros.getOrDefault(key(finding), MacroSet.NONE);
  }

  AllConfigs.Merged merged() {
    List<Finding> sorted = new ArrayList<>(findings.values());
    sorted.sort(Comparator.comparing(finding -> finding.primary().span()));
    IdentityHashMap<Finding, List<String>> options = new IdentityHashMap<>();
    for (Finding finding : sorted) {
      options.put(finding, macrosOf(finding).options());
    }
    Inventory inventory =
        new Inventory(
            first.files(),
            first.lines(),
            List.copyOf(problems),
            stillInactive(),
            List.copyOf(comments));
    Results results =
        new Results(
            sorted,
            List.copyOf(constructs.values()),
            inventory,
            List.copyOf(unresolvedCallees),
            List.copyOf(failures));
    return new AllConfigs.Merged(results, options);
  }

  /** The spans under which the finding's constructs are listed here. */
  private List<Span> ownSpans(Finding finding) {
    List<Span> spans = new ArrayList<>();
    for (Span construct : finding.constructs()) {
      Judged listed = constructs.get(construct);
      spans.add(listed == null ? construct : listed.span());
    }
    return spans;
  }

  private static Judged worse(Judged known, Judged other) {
    Map<String, Doubt> doubts = new LinkedHashMap<>();
    for (Collection<Doubt> some : List.of(known.doubts(), other.doubts())) {
      for (Doubt doubt : some) {
        doubts.putIfAbsent(line(doubt.span()) + doubt.reason(), doubt);
      }
    }
    Verdict verdict =
        known.verdict() == Verdict.FINDINGS || other.verdict() == Verdict.RACE_FREE
            ? known.verdict()
            : other.verdict();
    return new Judged(
        known.span(), known.kind(), known.procedure(), verdict, List.copyOf(doubts.values()));
  }

  private static String key(Finding finding) {
    Span primary = finding.primary().span();
    return finding.rule() + " " + finding.variable() + " " + line(primary) + ":" + primary.start();
  }

  static String line(Span span) {
    return span.file().path() + ":" + span.line();
  }
}
