package racefort.cli.configs;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import racefort.checkers.Finding;
import racefort.checkers.Results;
import racefort.cli.adoption.Findings;
import racefort.cli.io.Progress;
import racefort.ir.Inventory.InactiveConstruct;
import racefort.ir.SourceFile;
import racefort.ir.Span;
import racefort.parser.Sources;

/**
 * Analyses the constructs that {@code #if} hides. Options that agree share one run; a set that this
 * leaves hidden, or that may be behind a new finding, then gets a run of its own.
 */
public final class AllConfigs {
  /** Past this, the constructs that are left stay inactive. */
  private static final int MOST_RUNS = 64;

  /** The results of all runs; {@code macros} says, by identity, under which each finding holds. */
  public record Merged(Results results, Map<Finding, List<String>> macros) {}

  private final Sources sources;
  private final Function<Sources, Results> analysis;
  private final Progress progress;
  private final Set<MacroSet> tried = new HashSet<>(Set.of(MacroSet.NONE));
  private final Set<MacroSet> pooled = new HashSet<>();

  public AllConfigs(Sources sources, Function<Sources, Results> analysis, Progress progress) {
    this.sources = sources;
    this.analysis = analysis;
    this.progress = progress;
  }

  public Merged extend(Results base) {
    Union union = new Union(base);
    while (tried.size() <= MOST_RUNS) {
      Map<MacroSet, List<Span>> group = nextGroup(union);
      if (group.isEmpty()) {
        break;
      }
      MacroSet all = group.keySet().stream().reduce(MacroSet.NONE, MacroSet::and);
      pooled.addAll(group.keySet());
      for (Finding finding : run(all, group, union)) {
        for (MacroSet suspect : suspects(finding, group)) {
          if (union.macrosOf(finding).equals(all) && tried.size() <= MOST_RUNS) {
            run(suspect, Map.of(), union);
          }
        }
      }
    }
    return union.merged();
  }

  /**
   * Sets that can share a run, each with its constructs; failing those, one that shared in vain.
   */
  private Map<MacroSet, List<Span>> nextGroup(Union union) {
    Map<MacroSet, List<Span>> waiting = new LinkedHashMap<>();
    for (InactiveConstruct construct : union.stillInactive()) {
      waiting
          .computeIfAbsent(MacroSet.of(construct.options()), set -> new ArrayList<>())
          .add(construct.span());
    }
    waiting.keySet().removeAll(tried);
    Map<MacroSet, List<Span>> group = new LinkedHashMap<>();
    waiting.forEach(
        (set, constructs) -> {
          if (!pooled.contains(set) && group.keySet().stream().allMatch(set::agreesWith)) {
            group.put(set, constructs);
          }
        });
    if (group.isEmpty() && !waiting.isEmpty()) {
      return Map.ofEntries(waiting.entrySet().iterator().next());
    }
    return group;
  }

  /** Gives the findings that are new, or that now need fewer macros. */
  private List<Finding> run(MacroSet macros, Map<MacroSet, List<Span>> meantFor, Union union) {
    if (!tried.add(macros)) {
      return List.of();
    }
    progress.plan(1);
    progress.begin(String.join(" ", macros.options()));
    Results results = analysis.apply(macros.applyTo(sources));
    // One that is nested in an active construct gets no verdict of its own.
    Set<String> hidden = new HashSet<>();
    results.inventory().inactive().forEach(construct -> hidden.add(Union.line(construct.span())));
    Set<Path> files = new HashSet<>();
    results.inventory().files().forEach(file -> files.add(file.path()));
    for (List<Span> constructs : meantFor.values()) {
      for (Span construct : constructs) {
        if (files.contains(construct.file().path()) && !hidden.contains(Union.line(construct))) {
          union.reveal(construct);
        }
      }
    }
    return union.add(results, macros);
  }

  /** The sets that show the finding's own constructs, then those whose macros its files name. */
  private static Set<MacroSet> suspects(Finding finding, Map<MacroSet, List<Span>> group) {
    Set<MacroSet> suspects = new LinkedHashSet<>();
    Set<String> lines = new HashSet<>();
    Set<SourceFile> files = new LinkedHashSet<>();
    for (Span place : Findings.places(finding)) {
      lines.add(Union.line(place));
      files.add(place.file());
    }
    group.forEach(
        (set, constructs) -> {
          if (constructs.stream().map(Union::line).anyMatch(lines::contains)) {
            suspects.add(set);
          }
        });
    for (SourceFile file : files) {
      String text = file.text(0, file.bytes().length);
      for (MacroSet set : group.keySet()) {
        if (set.byName().keySet().stream().anyMatch(text::contains)) {
          suspects.add(set);
        }
      }
    }
    return suspects;
  }
}
