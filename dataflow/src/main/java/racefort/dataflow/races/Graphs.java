package racefort.dataflow.races;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import racefort.dataflow.effects.Effects;
import racefort.dataflow.flow.ControlFlow;
import racefort.dataflow.symbolic.Scope;
import racefort.ir.Clause;
import racefort.ir.Expr;
import racefort.ir.Leaf;
import racefort.ir.Procedure;
import racefort.ir.Program;
import racefort.ir.Stmt;
import racefort.ir.Uses;

/** The control-flow graphs of regions and of their callees, and the barriers in them. */
final class Graphs {
  private final Effects effects;
  private final IdentityHashMap<List<Stmt>, ControlFlow> graphs = new IdentityHashMap<>();

  Graphs(Effects effects) {
    this.effects = effects;
  }

  /** The graph of a region's own statements, or of a callee's. */
  ControlFlow of(Scope frame) {
    return of(frame.omp() != null ? frame.omp().body() : frame.procedure().body());
  }

  ControlFlow of(List<Stmt> body) {
    return graphs.computeIfAbsent(body, ControlFlow::of);
  }

  Program program() {
    return effects.facts().program();
  }

  boolean synchronizes(Procedure procedure) {
    return effects.callee(procedure).synchronizes();
  }

  /** The callees of a statement that order their caller's team. */
  List<Procedure> synchronizingCallees(Stmt stmt) {
    List<Procedure> found = new ArrayList<>(0);
    new Uses() {
      @Override
      public void use(Expr.Ref ref, Mode mode) {}

      @Override
      public void call(Expr.Call call) {
        for (Procedure callee : effects.facts().calls().definitions(call)) {
          if (effects.isSummarized(callee) && synchronizes(callee)) {
            found.add(callee);
          }
        }
      }
    }.visit(stmt);
    return found;
  }

  /** Whether the team that runs a graph waits at a node. */
  static boolean isBarrier(ControlFlow graph, int node) {
    if (graph.role(node) != ControlFlow.Role.END || !(graph.stmt(node) instanceof Stmt.Omp omp)) {
      return false;
    }
    boolean divides =
        omp.leaf().isWorksharing() || (omp.leaf() == Leaf.LOOP && bindsToTeam(graph, omp));
    return (omp.leaf() == Leaf.BARRIER || (divides && !omp.directive().has(Clause.Kind.NOWAIT)))
        && !inOtherTeam(graph, omp);
  }

  static boolean inOtherTeam(ControlFlow graph, Stmt stmt) {
    for (Stmt outer = graph.parent(stmt); outer != null; outer = graph.parent(outer)) {
      if (outer instanceof Stmt.Omp omp
          && (omp.leaf() == Leaf.PARALLEL
              || omp.leaf() == Leaf.TEAMS
              || omp.leaf() == Leaf.TARGET)) {
        return true;
      }
    }
    return false;
  }

  private static boolean bindsToTeam(ControlFlow graph, Stmt.Omp loop) {
    for (Stmt outer = graph.parent(loop); outer != null; outer = graph.parent(outer)) {
      if (outer instanceof Stmt.Omp) {
        return false;
      }
    }
    return !Worksharing.bindsTo(loop, "thread");
  }
}
