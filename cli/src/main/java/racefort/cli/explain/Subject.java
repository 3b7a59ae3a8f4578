package racefort.cli.explain;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import racefort.cli.io.RunFailure;
import racefort.ir.Inventory.InactiveConstruct;
import racefort.ir.Procedure;
import racefort.ir.Program;
import racefort.ir.Span;
import racefort.ir.Stmt;

/**
 * The construct that a user asked about.
 *
 * @param nest the leaves and DO CONCURRENT loops that hold the line, outermost first
 */
public record Subject(Procedure procedure, List<Stmt.Nest> nest) {

  /** Fails if no construct holds the line; {@code name} is the user's for the file. */
  public static Subject at(Program program, Path file, int line, String name) {
    for (Procedure procedure : program.proceduresWithDirectives()) {
      List<Stmt.Nest> nest = find(procedure.body(), file, line);
      if (nest != null && !nest.isEmpty()) {
        return new Subject(procedure, nest);
      }
    }
    String place = name + ":" + line;
    for (InactiveConstruct hidden : program.inventory().inactive()) {
      if (covers(hidden.span(), file, line)) {
        String remedy =
            hidden.options().isEmpty() ? "" : "; add " + String.join(" ", hidden.options());
        throw new RunFailure(place + ": #if hides this construct" + remedy);
      }
    }
    throw new RunFailure(
        place + ": no statement of a construct is here; 'racefort regions' lists them");
  }

  /** The constructs around the line, or null if no statement of the block is on it. */
  private static @Nullable List<Stmt.Nest> find(List<Stmt> block, Path file, int line) {
    for (Stmt stmt : block) {
      List<Stmt.Nest> nest = null;
      for (List<Stmt> nested : stmt.blocks()) {
        nest = nest != null ? nest : find(nested, file, line);
      }
      Span end = stmt instanceof Stmt.Omp omp ? omp.directive().end() : null;
      if (nest == null
          && (covers(stmt.span(), file, line) || (end != null && covers(end, file, line)))) {
        nest = new ArrayList<>();
      }
      if (nest != null) {
        if (stmt instanceof Stmt.Omp || stmt instanceof Stmt.Concurrent) {
          nest.add(0, (Stmt.Nest) stmt);
        }
        return nest;
      }
    }
    return null;
  }

  private static boolean covers(Span span, Path file, int line) {
    return span.file().path().equals(file) && span.line() <= line && line <= span.endLine();
  }
}
