package racefort.cli;

import racefort.reporters.Regions;
import racefort.reporters.Report;

/** {@code racefort regions}. */
final class RegionsCommand {
  private RegionsCommand() {}

  static Status run(Job job) {
    Gate gate = new Gate(job.choices);
    Report report = new Review(job).run().report();
    job.destination.write(out -> new Regions(report).write(out, job.destination.colour()));
    return gate.judge(report.results());
  }
}
