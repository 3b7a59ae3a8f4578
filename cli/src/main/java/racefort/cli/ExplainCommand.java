package racefort.cli;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import racefort.checkers.Analyzer;
import racefort.checkers.Results;
import racefort.checkers.Rule;
import racefort.cli.explain.Explanation;
import racefort.cli.explain.Subject;
import racefort.cli.io.Console;
import racefort.cli.io.Destination;
import racefort.cli.io.FileKind;
import racefort.cli.io.Progress;
import racefort.cli.io.RunFailure;
import racefort.cli.options.Choice;
import racefort.cli.options.Choices;
import racefort.cli.options.Option;
import racefort.cli.project.Project;
import racefort.parser.FortranProgram;
import racefort.reporters.RulePage;

/** {@code racefort explain}. */
final class ExplainCommand {
  private static final int RULE_COLUMN = 25;

  private ExplainCommand() {}

  static Status run(String subject, Choices choices, Console console) {
    Choice asked = new Choice(Option.PATH, subject, console.folder(), "", true);
    // A column may follow the line, as findings show it.
    String[] place = subject.split(":(?=\\d{1,9}(:\\d+)?$)", -1);
    if (place.length > 1) {
      return construct(asked.with(place[0]), Integer.parseInt(place[1]), choices, console);
    } else if (subject.contains(".")) {
      throw new RunFailure(
          "name a line too, as in " + subject + ":12; 'racefort regions' lists them");
    }
    String text =
        subject.isEmpty() ? rules() : RulePage.of(asked.oneOf(Rule.values(), "rule")).markdown();
    new Destination(console, choices.path(Option.OUTPUT)).write(out -> out.write(text));
    return Status.CLEAN;
  }

  private static String rules() {
    StringBuilder list = new StringBuilder();
    for (Rule rule : Rule.values()) {
      list.append(rule.id()).append(" ".repeat(Math.max(1, RULE_COLUMN - rule.id().length())));
      list.append(RulePage.of(rule).summary()).append('\n');
    }
    return list.toString();
  }

  private static Status construct(Choice named, int line, Choices choices, Console console) {
    Path file = Project.existing(named);
    List<Choice> paths = new ArrayList<>();
    if (!choices.has(Option.PATH) && !choices.has(Option.PROJECT)) {
      Path context =
          file.startsWith(console.folder()) ? console.folder() : requireNonNull(file.getParent());
      paths.add(named.with(context.toString()));
    }
    if (FileKind.of(file) != FileKind.INCLUDE) {
      paths.add(named);
    }
    Job job = new Job(choices.followedBy(new Choices(paths)), console);
    Explanation explanation;
    Results results;
    try (Progress progress = new Progress(console)) {
      progress.plan(2);
      progress.begin("reading");
      FortranProgram program = job.read();
      Subject subject = Subject.at(program, file, line, named.value());
      progress.begin("analysing");
      Analyzer analyzer = new Analyzer(program, job.settings);
      results = analyzer.run();
      explanation = new Explanation(subject, results, analyzer.facts().calls(), console);
    }
    job.destination.write(explanation::write);
    job.tell(results.failures());
    return results.failures().isEmpty() ? Status.CLEAN : Status.FAILED;
  }
}
