package racefort.reporters;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import racefort.checkers.Finding;
import racefort.checkers.Level;
import racefort.ir.Inventory.Problem;
import racefort.ir.Inventory.Problem.Kind;

/** What a run could not see, and what the user can do about it. */
final class Gaps {
  private static final int NAMES_SHOWN = 12;

  /** Something to say about the run and not about the code; {@code hint} may be empty. */
  record Notice(Level level, String text, String hint) {
    String inOneLine() {
      return hint.isEmpty() ? text : text + " (" + hint + ")";
    }
  }

  private final Report report;
  private final List<Problem> problems;

  Gaps(Report report) {
    this.report = report;
    this.problems = report.results().inventory().problems();
  }

  int count(Kind kind) {
    return ofKind(kind).size();
  }

  /** The distinct subjects of one kind of problem. */
  SortedSet<String> names(Kind kind) {
    SortedSet<String> names = new TreeSet<>();
    for (Problem problem : ofKind(kind)) {
      names.add(problem.subject());
    }
    return names;
  }

  /** How many distinct modules, includes and callees were not found. */
  int unresolved() {
    return names(Kind.MISSING_MODULE).size()
        + names(Kind.MISSING_INCLUDE).size()
        + names(Kind.AMBIGUOUS_INCLUDE).size()
        + report.results().unresolvedCallees().size();
  }

  List<Notice> notices() {
    List<Notice> notices = new ArrayList<>();
    for (Finding.Label failure : report.results().failures()) {
      String text = report.line(failure.span()) + ": " + failure.text();
      notices.add(new Notice(Level.ERROR, text, ""));
    }
    for (Problem problem : problems) {
      if (problem.kind() == Kind.UNREADABLE_FILE || problem.kind() == Kind.LIMIT) {
        String text = report.line(problem.span()) + ": not analysed: " + problem.subject();
        notices.add(new Notice(Level.WARNING, text, ""));
      }
    }
    list(
        notices,
        names(Kind.MISSING_MODULE),
        "modules not found",
        "add their sources to the paths; a construct that depends on them is undecided");
    list(notices, names(Kind.MISSING_INCLUDE), "includes not found", "name their folders with -I");
    list(
        notices,
        names(Kind.AMBIGUOUS_INCLUDE),
        "includes found in several folders",
        "name the right folder with -I");
    SortedSet<String> unparsed = new TreeSet<>();
    for (Problem problem : ofKind(Kind.UNPARSED)) {
      unparsed.add(report.line(problem.span()));
    }
    list(notices, unparsed, "statements not parsed", "'racefort parse' says why");
    return notices;
  }

  private static void list(
      List<Notice> notices, Collection<String> names, String heading, String hint) {
    if (names.isEmpty()) {
      return;
    }
    List<String> shown = new ArrayList<>(names).subList(0, Math.min(names.size(), NAMES_SHOWN));
    String rest =
        names.size() > NAMES_SHOWN ? " and " + (names.size() - NAMES_SHOWN) + " more" : "";
    notices.add(new Notice(Level.NOTE, heading + ": " + String.join(", ", shown) + rest, hint));
  }

  private List<Problem> ofKind(Kind kind) {
    List<Problem> found = new ArrayList<>();
    for (Problem problem : problems) {
      if (problem.kind() == kind) {
        found.add(problem);
      }
    }
    return found;
  }
}
