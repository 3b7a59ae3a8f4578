package racefort.parser.semantics;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import racefort.ir.Callee;
import racefort.ir.Dimension;
import racefort.ir.Expr;
import racefort.ir.LoopControl;
import racefort.ir.Part;
import racefort.ir.Procedure;
import racefort.ir.Stmt;
import racefort.ir.Stmts;
import racefort.ir.Subscript;
import racefort.ir.Type;
import racefort.ir.Variable;
import racefort.parser.FortranProgram;
import racefort.parser.SourceOptions;
import racefort.parser.Sources;

/** Reads small programs and prints their IR compactly, for tests to compare. */
final class Lowered {
  final FortranProgram program;

  private Lowered(FortranProgram program) {
    this.program = program;
  }

  static Lowered of(String text) {
    return new Lowered(FortranProgram.ofText("test.f90", text));
  }

  static Lowered fixed(String text) {
    return new Lowered(FortranProgram.ofText("test.f", text));
  }

  /** Takes each file's name and then its text. */
  static Lowered files(String... namesAndTexts) {
    Path root = Path.of("project").toAbsolutePath();
    List<Sources.Input> inputs = new ArrayList<>();
    Map<Path, byte[]> texts = new HashMap<>();
    for (int at = 0; at < namesAndTexts.length; at += 2) {
      Path path = root.resolve(namesAndTexts[at]);
      inputs.add(new Sources.Input(path, SourceOptions.DEFAULT));
      texts.put(path, namesAndTexts[at + 1].getBytes(UTF_8));
    }
    return new Lowered(FortranProgram.read(new Sources(root, inputs, texts, false)));
  }

  /** The body of a subroutine that holds these statements. */
  static String statements(String text) {
    return of("subroutine s\n" + text + "\nend").body("s");
  }

  Procedure procedure(String name) {
    return program.proceduresNamed(name).get(0);
  }

  String body(String name) {
    return show(procedure(name).body());
  }

  /** The right-hand sides of a procedure's assignments. */
  List<Expr> values(String name) {
    return assignments(name).stream().map(Stmt.Assign::value).toList();
  }

  /** The variables that a procedure's assignments define. */
  List<Variable> targets(String name) {
    return assignments(name).stream().map(assign -> ((Expr.Ref) assign.target()).base()).toList();
  }

  private List<Stmt.Assign> assignments(String name) {
    List<Stmt.Assign> found = new ArrayList<>();
    Stmts.forEach(
        procedure(name).body(),
        stmt -> {
          if (stmt instanceof Stmt.Assign assign) {
            found.add(assign);
          }
        });
    return found;
  }

  /** The one procedure that a procedure's first statement calls. */
  Procedure firstCallee(String name) {
    Stmt.Invoke invoke = (Stmt.Invoke) procedure(name).body().get(0);
    return ((Callee.Declared) invoke.call().callee()).candidates().get(0);
  }

  Variable local(String procedure, String name) {
    return procedure(procedure).locals().stream()
        .filter(local -> local.name().equals(name))
        .findFirst()
        .orElseThrow();
  }

  /** Each as {@code line KIND subject}, after lowering everything. */
  List<String> problems() {
    program.parseEverything();
    return program.inventory().problems().stream()
        .map(problem -> problem.span().line() + " " + problem.kind() + " " + problem.subject())
        .toList();
  }

  static String show(List<Stmt> block) {
    return block.stream().map(Lowered::show).collect(joining("; "));
  }

  private static String show(Stmt stmt) {
    String blocks =
        stmt.blocks().stream().map(block -> " {" + show(block) + "}").collect(joining());
    return head(stmt) + blocks;
  }

  private static String head(Stmt stmt) {
    if (stmt instanceof Stmt.Assign assign) {
      return show(assign.target()) + " = " + show(assign.value());
    } else if (stmt instanceof Stmt.PointerAssign assign) {
      return show(assign.pointer()) + shape(assign.bounds()) + " => " + show(assign.target());
    } else if (stmt instanceof Stmt.Invoke invoke) {
      return "call " + show(invoke.call());
    } else if (stmt instanceof Stmt.Transfer transfer) {
      return transfer.keyword()
          + " in"
          + list(transfer.inputs())
          + " out"
          + list(transfer.outputs());
    } else if (stmt instanceof Stmt.Allocate allocate) {
      return "allocate "
          + allocate.objects().stream()
              .map(item -> show(item.object()) + shape(item.bounds()))
              .collect(joining(" "))
          + " in"
          + list(allocate.inputs())
          + " out"
          + list(allocate.outputs());
    } else if (stmt instanceof Stmt.If branch) {
      return "if " + show(branch.condition());
    } else if (stmt instanceof Stmt.Do loop) {
      return "do " + show(loop.control());
    } else if (stmt instanceof Stmt.While loop) {
      return "while " + show(loop.condition());
    } else if (stmt instanceof Stmt.Where where) {
      return "where " + show(where.mask());
    } else if (stmt instanceof Stmt.Label label) {
      return label(label.id()) + ":";
    } else if (stmt instanceof Stmt.Jump jump) {
      String labels = jump.labels().stream().map(Lowered::label).collect(joining(","));
      return (jump.mayFallThrough() ? "maybe goto " : "goto ") + labels;
    } else if (stmt instanceof Stmt.Omp omp) {
      return "omp " + omp.leaf().keyword() + (omp.directive().problem() == null ? "" : "?");
    }
    return stmt.getClass().getSimpleName().toLowerCase(Locale.ROOT);
  }

  /** Labels that lowering makes are shown as letters. */
  private static String label(int id) {
    return id < 100_000 ? Integer.toString(id) : Character.toString('A' + id - 100_000);
  }

  private static String show(LoopControl control) {
    return show(control.index()) + "=" + show(control.first()) + "," + show(control.last());
  }

  private static String shape(List<Dimension> shape) {
    return shape.stream()
        .map(bounds -> "<" + show(bounds.lower()) + ":" + show(bounds.upper()) + ">")
        .collect(joining());
  }

  private static String list(List<? extends Expr> items) {
    return items.stream().map(Lowered::show).collect(joining(", ", "(", ")"));
  }

  /** Subscripts are in square brackets, and a callee shows what it resolved to. */
  static String show(Expr expr) {
    if (expr instanceof Expr.Int literal) {
      return Long.toString(literal.value());
    } else if (expr instanceof Expr.Literal literal) {
      return literal.text();
    } else if (expr instanceof Expr.Ref ref) {
      return ref.base().name() + ref.parts().stream().map(Lowered::show).collect(joining());
    } else if (expr instanceof Expr.Operation operation) {
      return operation.operator().name().toLowerCase(Locale.ROOT) + list(operation.operands());
    } else if (expr instanceof Expr.Call call) {
      return show(call.callee())
          + call.arguments().stream()
              .map(
                  item -> (item.keyword() == null ? "" : item.keyword() + "=") + show(item.value()))
              .collect(joining(", ", "(", ")"));
    } else if (expr instanceof Expr.Constructor constructor) {
      return "new" + list(constructor.items());
    } else if (expr instanceof Expr.ImpliedDo loop) {
      return list(loop.items()) + " for " + show(loop.control());
    }
    return expr instanceof Expr.ProcedureName name ? "&" + show(name.callee()) : "";
  }

  private static String show(Callee callee) {
    if (callee instanceof Callee.Declared declared) {
      return declared.candidates().stream()
          .map(candidate -> candidate.name() + (candidate.hasBody() ? "" : "~"))
          .collect(joining("|"));
    }
    return callee.getClass().getSimpleName().toLowerCase(Locale.ROOT) + ":" + callee.name();
  }

  private static String show(Part part) {
    if (part instanceof Part.Subscripts list) {
      return list.subscripts().stream().map(Lowered::show).collect(joining(",", "[", "]"));
    } else if (part instanceof Part.Substring range) {
      return "'" + show(range.first()) + ":" + show(range.last()) + "'";
    }
    return part instanceof Part.Component component
        ? "%" + component.variable().name()
        : "@" + list(((Part.Coindex) part).cosubscripts());
  }

  private static String show(Subscript subscript) {
    return subscript instanceof Subscript.Triplet range
        ? show(range.lower()) + ":" + show(range.upper()) + ":" + show(range.stride())
        : show(((Subscript.Index) subscript).value());
  }

  /** Such as {@code real8/2}: the type, kind and rank. */
  static String typeOf(Expr expr) {
    String type = expr.type().getClass().getSimpleName();
    if (expr.type() instanceof Type.Intrinsic intrinsic) {
      type = intrinsic.category().name() + intrinsic.kind();
    } else if (expr.type() instanceof Type.Derived derived) {
      type = derived.definition().name();
    }
    return type.toLowerCase(Locale.ROOT) + "/" + expr.rank();
  }
}
