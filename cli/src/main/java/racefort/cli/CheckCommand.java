package racefort.cli;

import java.nio.file.Path;
import java.util.Map;
import racefort.checkers.Finding;
import racefort.cli.adoption.Baseline;
import racefort.cli.fix.Fixer;
import racefort.cli.io.Destination;
import racefort.cli.io.Progress;
import racefort.cli.io.RunFailure;
import racefort.cli.options.Option;
import racefort.reporters.Fix;
import racefort.reporters.Format;
import racefort.reporters.Report;
import racefort.reporters.Summary;
import racefort.reporters.Words;

/** {@code racefort check}. */
final class CheckCommand {
  /** Verifying fixes takes a second analysis, which only a small program gets unasked. */
  private static final int MOST_LINES_FOR_UNASKED_FIXES = 20_000;

  private final Job job;
  private final Format format;
  private final Gate gate;
  private final Review review;

  CheckCommand(Job job) {
    this.job = job;
    job.choices.forbidTogether(Option.FIX, Option.DIFF);
    job.choices.forbidTogether(Option.DIFF, Option.FORMAT);
    job.choices.forbidTogether(Option.WRITE_BASELINE, Option.FIX);
    job.choices.forbidTogether(Option.WRITE_BASELINE, Option.DIFF);
    job.choices.forbidTogether(Option.WRITE_BASELINE, Option.FORMAT);
    job.choices.forbidTogether(Option.WRITE_BASELINE, Option.OUTPUT);
    format = job.choices.oneOf(Option.FORMAT, Format.values());
    gate = new Gate(job.choices);
    review = new Review(job);
  }

  Status run() {
    Path baseline = job.choices.path(Option.WRITE_BASELINE);
    if (baseline != null) {
      return writeBaseline(baseline);
    }
    Review.Outcome outcome = review.run();
    if (job.choices.has(Option.DIFF)) {
      return diff(outcome);
    } else if (job.choices.has(Option.FIX)) {
      return fix(outcome);
    }
    boolean withFixes =
        job.choices.has(Option.SUGGEST_FIXES)
            || ((format == Format.SARIF || format == Format.JSON || format == Format.HTML)
                && outcome.raw().inventory().lines() <= MOST_LINES_FOR_UNASKED_FIXES);
    return report(outcome, withFixes ? plan(outcome).fixes() : Map.of());
  }

  private Status diff(Review.Outcome outcome) {
    Fixer.Plan plan = plan(outcome);
    Destination destination = job.destination;
    destination.writeBytes(
        out -> plan.patch().writeDiff(out, job.console.folder(), destination.isTerminal()));
    tell(plan, "can be fixed", outcome);
    job.tell(outcome.report().results().failures());
    return gate.judge(outcome.report().results());
  }

  private Status fix(Review.Outcome outcome) {
    Fixer.Plan plan = plan(outcome);
    plan.patch().apply(job.console.folder());
    tell(plan, "fixed", outcome);
    return report(plan.fixes().isEmpty() ? outcome : review.of(plan.after()), Map.of());
  }

  private Fixer.Plan plan(Review.Outcome outcome) {
    try (Progress progress = new Progress(job.console)) {
      progress.begin("verifying fixes");
      return Fixer.plan(
          job.sources(),
          review::analyseWith,
          outcome.raw(),
          outcome.report().results().findings(),
          job.choices.has(Option.UNSAFE_FIXES));
    }
  }

  private void tell(Fixer.Plan plan, String fate, Review.Outcome outcome) {
    String all = Words.count(outcome.report().results().findings().size(), "finding");
    String more =
        plan.withheld() == 0 ? "" : "; --unsafe-fixes would try " + plan.withheld() + " more";
    job.console.tell(plan.fixes().size() + " of " + all + " " + fate + more);
  }

  private Status report(Review.Outcome outcome, Map<Finding, Fix> fixes) {
    Report report = outcome.report().withFixes(fixes);
    outcome.remarks().forEach(job.console::tell);
    job.destination.write(out -> format.write(report, out, job.destination.colour()));
    if (!job.destination.isStandardOutput()) {
      job.console.tell(new Summary(report).line());
    }
    if (format != Format.TEXT || !job.destination.isStandardOutput()) {
      job.tell(report.results().failures());
    }
    return gate.judge(report.results());
  }

  private Status writeBaseline(Path file) {
    Destination destination = new Destination(job.console, file);
    Review.Outcome outcome = review.run();
    if (!outcome.report().results().failures().isEmpty()) {
      job.tell(outcome.report().results().failures());
      throw new RunFailure("no baseline was written, since it might lack findings");
    }
    destination.write(Baseline.of(outcome.unsuppressed(), job.project.folder())::write);
    job.console.tell(
        Words.count(outcome.unsuppressed().size(), "finding")
            + " written to "
            + job.console.show(file));
    return Status.CLEAN;
  }
}
