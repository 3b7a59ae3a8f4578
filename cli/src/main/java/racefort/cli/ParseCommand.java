package racefort.cli;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import racefort.cli.io.Progress;
import racefort.ir.Inventory;
import racefort.ir.Inventory.Problem;
import racefort.ir.Inventory.Problem.Kind;
import racefort.parser.FortranProgram;
import racefort.reporters.Printable;

/** {@code racefort parse}. */
final class ParseCommand {
  private static final int LONGEST_QUOTE = 120;

  private ParseCommand() {}

  static Status run(Job job) {
    int statements;
    Inventory inventory;
    try (Progress progress = new Progress(job.console)) {
      progress.plan(2);
      progress.begin("reading");
      FortranProgram program = job.read();
      progress.begin("parsing");
      statements = program.parseEverything();
      inventory = program.inventory();
    }
    Predicate<Path> inFocus = job.workload.focus().on(inventory);
    List<Problem> shown = new ArrayList<>(inventory.problems());
    shown.removeIf(problem -> !inFocus.test(problem.span().file().path()));
    job.destination.write(
        out -> {
          list(shown, job, out);
          out.write(inventory.files().size() + " files, " + statements + " statements, ");
          out.write(count(inventory.problems(), Kind.UNPARSED) + " unparsed, ");
          out.write(count(inventory.problems(), Kind.TEMPLATED) + " templated\n");
        });
    long failed =
        count(shown, Kind.UNPARSED) + count(shown, Kind.LIMIT) + count(shown, Kind.UNREADABLE_FILE);
    return failed == 0 ? Status.CLEAN : Status.FOUND;
  }

  /** A missing name is listed at its first use only, and templated statements are only counted. */
  private static void list(List<Problem> problems, Job job, Writer out) throws IOException {
    Set<String> named = new HashSet<>();
    for (Problem problem : problems) {
      String text = heading(problem.kind()) + ": " + problem.subject();
      boolean show =
          switch (problem.kind()) {
            case TEMPLATED -> false;
            case MISSING_MODULE, MISSING_INCLUDE, AMBIGUOUS_INCLUDE -> named.add(text);
            case UNPARSED, UNREADABLE_FILE, LIMIT -> true;
          };
      if (show) {
        out.write(Printable.of(job.console.show(problem.span()) + ": " + text) + "\n");
      }
      if (problem.kind() == Kind.UNPARSED) {
        String line = problem.span().file().lineText(problem.span().line()).strip();
        String quote =
            line.length() > LONGEST_QUOTE ? line.substring(0, LONGEST_QUOTE) + "..." : line;
        out.write("    " + Printable.of(quote) + "\n");
      }
    }
  }

  private static String heading(Kind kind) {
    return switch (kind) {
      case UNPARSED -> "not parsed";
      case TEMPLATED -> "templated";
      case MISSING_MODULE -> "module not found";
      case MISSING_INCLUDE -> "include not found";
      case AMBIGUOUS_INCLUDE -> "include found in several folders";
      case UNREADABLE_FILE -> "not read";
      case LIMIT -> "past a limit";
    };
  }

  private static long count(List<Problem> problems, Kind kind) {
    return problems.stream().filter(problem -> problem.kind() == kind).count();
  }
}
