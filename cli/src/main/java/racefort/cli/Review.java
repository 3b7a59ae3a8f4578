package racefort.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import racefort.checkers.Analyzer;
import racefort.checkers.Finding;
import racefort.checkers.Results;
import racefort.cli.adoption.Allowances;
import racefort.cli.adoption.Baseline;
import racefort.cli.adoption.RulePolicy;
import racefort.cli.adoption.Sieve;
import racefort.cli.configs.AllConfigs;
import racefort.cli.io.Progress;
import racefort.cli.options.Choice;
import racefort.cli.options.Option;
import racefort.ir.Lazy;
import racefort.ir.Span;
import racefort.parser.FortranProgram;
import racefort.reporters.Report;

/** Analyses a job, and keeps of the results what its user wants to see. */
final class Review {
  private final Job job;
  private final Supplier<FortranProgram> program;
  private final RulePolicy policy;
  private final @Nullable Baseline baseline;

  /**
   * @param raw the analysis of the job's own macros, with nothing left out
   * @param unsuppressed every finding that a new baseline should hold
   * @param remarks what is amiss with the user's comments and baseline
   */
  record Outcome(Report report, Results raw, List<Finding> unsuppressed, List<String> remarks) {}

  Review(Job job) {
    this.job = job;
    program = Lazy.of(job::read);
    policy = new RulePolicy(job.choices);
    Choice file = job.choices.last(Option.BASELINE);
    if (file == null || job.choices.has(Option.WRITE_BASELINE)) {
      baseline = null;
    } else if (Files.notExists(file.path())) {
      throw file.failure(
          file.value() + " does not exist; 'racefort check --write-baseline' makes it");
    } else {
      baseline = Baseline.read(file.path(), job.project.folder(), job.console);
    }
  }

  Outcome run() {
    Results raw;
    try (Progress progress = new Progress(job.console)) {
      progress.plan(2);
      progress.begin("reading");
      FortranProgram read = program.get();
      progress.begin("analysing");
      raw = analyse(read);
    }
    return of(raw);
  }

  /** The outcome for an analysis of the files as they now are. */
  Outcome of(Results raw) {
    if (!job.choices.has(Option.ALL_CONFIGS)) {
      return sift(raw, new AllConfigs.Merged(raw, Map.of()));
    }
    try (Progress progress = new Progress(job.console)) {
      return sift(
          raw,
          new AllConfigs(job.sources(), sources -> analyse(FortranProgram.read(sources)), progress)
              .extend(raw));
    }
  }

  Results analyseWith(Map<Path, byte[]> edits) {
    return analyse(program.get().withEdits(edits));
  }

  private Results analyse(FortranProgram read) {
    return new Analyzer(read, job.settings).run();
  }

  private Outcome sift(Results raw, AllConfigs.Merged merged) {
    Results results = merged.results();
    Predicate<Path> inFocus = job.workload.focus().on(results.inventory());
    Allowances allowances = new Allowances(results.inventory().comments());
    Sieve sieve = new Sieve(results, inFocus);
    IdentityHashMap<Finding, List<String>> macros = new IdentityHashMap<>();
    List<Finding> unsuppressed = new ArrayList<>();
    int suppressed = 0;
    for (Finding original : results.findings()) {
      boolean allowed = allowances.allow(original);
      Finding finding = policy.apply(original);
      if (finding == null) {
        sieve.hide(original, "is not reported");
      } else if (allowed) {
        suppressed += sieve.hide(finding, "is allowed by a comment") ? 1 : 0;
      } else {
        unsuppressed.add(finding);
        macros.put(finding, merged.macros().getOrDefault(original, List.of()));
      }
    }
    int baselined = 0;
    Baseline.Match match = baseline == null ? Baseline.Match.NONE : baseline.match(unsuppressed);
    for (Finding finding : unsuppressed) {
      if (match.holds(finding)) {
        baselined += sieve.hide(finding, "is in the baseline") ? 1 : 0;
      } else {
        sieve.keep(finding);
      }
    }
    List<String> remarks = new ArrayList<>();
    for (Finding.Label complaint : allowances.complaints()) {
      Span place = complaint.span();
      if (inFocus.test(place.file().path())) {
        remarks.add("warning: " + job.console.show(place) + ": " + complaint.text());
      }
    }
    if (match.unused() > 0 && job.workload.focus().isEverything() && !policy.hidesRules()) {
      remarks.add(
          "note: "
              + match.unused()
              + " of the baseline's findings did not appear; if they are"
              + " mended, --write-baseline drops them, so that they cannot return unseen");
    }
    Report report =
        new Report(
            sieve.results(),
            job.console.folder(),
            Main.version(),
            Map.of(),
            macros,
            suppressed,
            baselined);
    return new Outcome(report, raw, unsuppressed, remarks);
  }
}
