package racefort.cli;

import racefort.cli.io.Progress;
import racefort.dataflow.Facts;
import racefort.dataflow.calls.CallGraph;
import racefort.reporters.DotGraph;

/** {@code racefort graph}. */
final class GraphCommand {
  private GraphCommand() {}

  static Status run(Job job) {
    CallGraph graph;
    try (Progress progress = new Progress(job.console)) {
      progress.plan(2);
      progress.begin("reading");
      Facts facts = new Facts(job.read(), job.settings.library());
      progress.begin("following calls");
      graph = CallGraph.of(facts.program(), facts.calls());
    }
    job.destination.write(out -> DotGraph.write(graph, job.console.folder(), out));
    return Status.CLEAN;
  }
}
