package racefort.cli.fix;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import racefort.checkers.Repair;
import racefort.ir.Expr;
import racefort.ir.Procedure;
import racefort.ir.Stmt;
import racefort.ir.Stmts;
import racefort.ir.Variable;
import racefort.parser.FortranProgram;
import racefort.parser.SourceOptions;
import racefort.parser.Sources;

/** A file with a procedure named {@code s}, for which tests name the repairs themselves. */
final class Snippet {
  final Sources sources;
  private final Path path;
  private final Procedure procedure;

  /** Each character of the text stands for one byte. */
  Snippet(String name, String text) {
    path = Path.of("project", name).toAbsolutePath();
    List<Sources.Input> inputs = List.of(new Sources.Input(path, SourceOptions.DEFAULT));
    sources = new Sources(path.getParent(), inputs, Map.of(path, text.getBytes(ISO_8859_1)), false);
    procedure = FortranProgram.read(sources).proceduresNamed("s").get(0);
  }

  Stmt construct() {
    return Stmts.outermostConstructs(procedure.body()).get(0);
  }

  /** Takes a clause as {@code private t} or {@code reduction + t}. */
  Repair clause(String words) {
    String[] parts = words.split(" ", -1);
    String operator = parts.length == 3 ? parts[1] : "";
    return new Repair.SetClause(construct(), parts[0], operator, variable(parts[parts.length - 1]));
  }

  Repair move(String name) {
    return new Repair.MoveInitializer(variable(name), false);
  }

  Repair barrierBefore(int line) {
    List<Stmt> all = new ArrayList<>();
    Stmts.forEach(procedure.body(), all::add);
    all.removeIf(stmt -> stmt.span().line() != line);
    return new Repair.AddBarrier(all.get(all.size() - 1).span());
  }

  private Variable variable(String name) {
    List<Variable> all = new ArrayList<>(procedure.dummies());
    all.addAll(procedure.locals());
    Stmts.forEach(
        procedure.body(),
        stmt -> {
          if (stmt instanceof Stmt.Block block) {
            all.addAll(block.locals());
          } else if (stmt instanceof Stmt.Assign assign
              && assign.target() instanceof Expr.Ref ref) {
            all.add(ref.base());
          }
        });
    return all.stream().filter(variable -> variable.name().equals(name)).findFirst().orElseThrow();
  }

  /** The text after the repairs, which is the same text if they cannot be written. */
  String with(List<Repair> repairs) {
    byte[] original = sources.edits().get(path);
    Patch patch = new Patch(new Rewriter(sources).edits(repairs));
    return new String(patch.contents().getOrDefault(path, original), ISO_8859_1);
  }
}
