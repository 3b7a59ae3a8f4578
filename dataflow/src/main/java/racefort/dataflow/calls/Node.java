package racefort.dataflow.calls;

import racefort.ir.Procedure;
import racefort.ir.Stmt;

/** A vertex of the {@link CallGraph}. */
public sealed interface Node {
  /** A parallel, teams, target, task, taskloop or simd construct, or a DO CONCURRENT. */
  record Construct(Procedure procedure, Stmt stmt) implements Node {
    @Override
    public boolean equals(Object other) {
      return other instanceof Construct construct && stmt == construct.stmt;
    }

    @Override
    public int hashCode() {
      return stmt.span().hashCode();
    }
  }

  /** A procedure with a body. */
  record Routine(Procedure procedure) implements Node {
    @Override
    public boolean equals(Object other) {
      return other instanceof Routine routine && procedure == routine.procedure;
    }

    @Override
    public int hashCode() {
      return procedure.span().hashCode();
    }
  }

  /** A routine whose source is out of sight, with or without a model. */
  record Outside(String name, boolean isModelled) implements Node {
    @Override
    public boolean equals(Object other) {
      return other instanceof Outside outside
          && name.equals(outside.name)
          && isModelled == outside.isModelled;
    }

    @Override
    public int hashCode() {
      return name.hashCode();
    }
  }
}
