package racefort.ir;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Walks over statement trees. */
public final class Stmts {
  private Stmts() {}

  /** Visits every statement, each before those nested in it. */
  public static void forEach(List<Stmt> block, Consumer<Stmt> action) {
    for (Stmt stmt : block) {
      action.accept(stmt);
      for (List<Stmt> nested : stmt.blocks()) {
        forEach(nested, action);
      }
    }
  }

  /** Whether a statement at any depth passes a test. */
  public static boolean any(List<Stmt> block, Predicate<Stmt> test) {
    for (Stmt stmt : block) {
      if (test.test(stmt)) {
        return true;
      }
      for (List<Stmt> nested : stmt.blocks()) {
        if (any(nested, test)) {
          return true;
        }
      }
    }
    return false;
  }

  /** Whether it starts concurrent work, and so gets a verdict unless another such holds it. */
  public static boolean isConstruct(Stmt stmt) {
    if (stmt instanceof Stmt.Omp omp) {
      return switch (omp.leaf()) {
        case PARALLEL, TEAMS, TARGET, TASK, TASKLOOP, SIMD -> true;
        default -> false;
      };
    }
    return stmt instanceof Stmt.Concurrent;
  }

  /** The outermost constructs, in order. */
  public static List<Stmt> outermostConstructs(List<Stmt> block) {
    List<Stmt> found = new ArrayList<>();
    for (Stmt stmt : block) {
      if (isConstruct(stmt)) {
        found.add(stmt);
      } else {
        for (List<Stmt> nested : stmt.blocks()) {
          found.addAll(outermostConstructs(nested));
        }
      }
    }
    return found;
  }

  /** What users call a construct, such as {@code parallel do}. */
  public static String describe(Stmt construct) {
    return construct instanceof Stmt.Omp omp ? omp.directive().keywords() : "do concurrent";
  }
}
