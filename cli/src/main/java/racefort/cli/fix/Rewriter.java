package racefort.cli.fix;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import racefort.checkers.Repair;
import racefort.ir.Span;
import racefort.parser.SourceOptions;
import racefort.parser.Sources;
import racefort.reporters.Fix;

/** Writes repairs as edits. Only inputs are edited: an include may serve code out of sight. */
final class Rewriter {
  private final Map<Path, SourceOptions> inputs = new HashMap<>();
  private final Map<Path, Layout> layouts = new HashMap<>();
  private final Path project;

  Rewriter(Sources sources) {
    project = sources.project();
    sources.inputs().forEach(input -> inputs.put(input.path(), input.options()));
  }

  static String describe(Repair repair) {
    if (repair instanceof Repair.SetClause change) {
      String clause = ClauseEditor.opening(change) + change.variable().name() + ")";
      return "add " + clause + " at line " + change.construct().span().line();
    } else if (repair instanceof Repair.MoveInitializer move) {
      return "turn the initializer of '" + move.variable().name() + "' into a statement";
    }
    return "add a barrier before line " + ((Repair.AddBarrier) repair).before().line();
  }

  /** The edits for all the repairs at once, in order. One that cannot be written adds none. */
  List<Fix.Edit> edits(List<Repair> repairs) {
    Set<Fix.Edit> edits = new LinkedHashSet<>();
    Map<Span, List<Repair.SetClause>> byConstruct = new LinkedHashMap<>();
    for (Repair repair : repairs) {
      Span place = place(repair);
      Layout layout = layout(place);
      if (layout == null) {
        continue;
      }
      if (repair instanceof Repair.SetClause change) {
        Span start = new Span(layout.file(), place.start(), place.start());
        byConstruct.computeIfAbsent(start, at -> new ArrayList<>()).add(change);
      } else if (repair instanceof Repair.MoveInitializer move) {
        edits.addAll(new NewStatements(layout).moveInitializer(move.variable()));
      } else {
        edits.addAll(new NewStatements(layout).barrierBefore(place));
      }
    }
    byConstruct.forEach((start, changes) -> edits.addAll(clauseEdits(start, changes)));
    return edits.stream().sorted((one, other) -> one.span().compareTo(other.span())).toList();
  }

  private List<Fix.Edit> clauseEdits(Span start, List<Repair.SetClause> changes) {
    Layout layout = layout(start);
    Statement statement = layout == null ? null : layout.statementAt(start.start());
    return layout == null || statement == null
        ? List.of()
        : new ClauseEditor(layout, statement).edits(changes);
  }

  private static Span place(Repair repair) {
    if (repair instanceof Repair.SetClause change) {
      return change.construct().span();
    } else if (repair instanceof Repair.MoveInitializer move) {
      return move.variable().declaration();
    }
    return ((Repair.AddBarrier) repair).before();
  }

  private @Nullable Layout layout(Span place) {
    SourceOptions options = inputs.get(place.file().path());
    return options == null
        ? null
        : layouts.computeIfAbsent(
            place.file().path(), path -> Layout.read(place.file(), options, project));
  }
}
