package racefort.dataflow.races;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import racefort.dataflow.effects.Access;
import racefort.dataflow.effects.Doubt;
import racefort.dataflow.sharing.DataSharing;
import racefort.dataflow.symbolic.Atom;
import racefort.dataflow.symbolic.Scope;
import racefort.ir.Clause;
import racefort.ir.Expr;
import racefort.ir.Leaf;
import racefort.ir.Operator;
import racefort.ir.Seq;
import racefort.ir.Stmt;
import racefort.ir.Stmts;

/** The order that ORDERED, as a block or with sinks and a source, puts between iterations. */
final class Doacross {
  private final List<long[]> sinks = new ArrayList<>();
  private int lastSink;
  private int source = -1;

  private Doacross(Stmt.Omp loop) {
    for (Stmt.Do divided : DataSharing.associatedLoops(loop)) {
      for (Stmt stmt : divided.body()) {
        // A block that every iteration runs waits for the one before, and lets the next go on.
        if (stmt instanceof Stmt.Omp block
            && block.leaf() == Leaf.ORDERED
            && block.directive().end() != null
            && !loop.directive().has(Clause.Kind.COLLAPSE)) {
          sinks.add(new long[] {1});
          lastSink = block.span().start();
          source = block.directive().end().start();
        }
      }
    }
    Stmts.forEach(
        loop.body(),
        stmt -> {
          for (Clause clause :
              stmt instanceof Stmt.Omp omp && omp.leaf() == Leaf.ORDERED
                  ? omp.directive().clauses()
                  : Seq.<Clause>of()) {
            if (clause.words().contains("sink")) {
              sinks.add(distance(clause));
              lastSink = stmt.span().start();
            } else if (clause.words().contains("source")) {
              source = stmt.span().start();
            }
          }
        });
  }

  /** Leaves the pairs of iterations that no chain of sinks orders. */
  static Pairing restrict(Pairing pairing, Scope loop, Access first, Access second) {
    Doacross order = new Doacross(Objects.requireNonNull(loop.omp()));
    if (order.sinks.isEmpty()) {
      return pairing;
    }
    int depth = order.sinks.get(0).length;
    List<Atom.Index> indices =
        Worksharing.indices(loop, Worksharing.common(first.scope(), second.scope()), depth);
    if (indices.size() != depth
        || !order.isExact()
        || indices.stream().anyMatch(index -> !index.range().step().is(1))) {
      pairing.doubt = Doubt.Kind.TASK_ORDER;
    }
    if (indices.size() == depth) {
      boolean firstLeads = order.orders(first, second, loop);
      boolean secondLeads = order.orders(second, first, loop);
      pairing.conditions.add(
          encoding ->
              Formula.all(
                  firstLeads ? order.unordered(indices, encoding, 1, 2) : Formula.all(),
                  secondLeads ? order.unordered(indices, encoding, 2, 1) : Formula.all()));
    }
    return pairing;
  }

  /** Whether {@link #unordered} leaves no ordered pair. */
  private boolean isExact() {
    return sinks.stream().allMatch(sink -> axisOf(sink) >= 0)
        || (sinks.size() == 1 && sinks.get(0).length == 1);
  }

  private boolean orders(Access earlier, Access later, Scope loop) {
    return offset(earlier, loop) < source && offset(later, loop) > lastSink;
  }

  private Formula unordered(List<Atom.Index> indices, Encoding encoding, int earlier, int later) {
    List<Sum> gap = new ArrayList<>();
    for (Atom.Index index : indices) {
      gap.add(encoding.sum(index.term(), later).minus(encoding.sum(index.term(), earlier)));
    }
    Sum zero = Sum.of(0);
    if (sinks.size() == 1 && gap.size() == 1 && sinks.get(0)[0] > 0) {
      Sum rest = gap.get(0).plus(encoding.fresh(), -sinks.get(0)[0]);
      return Formula.any(
          gap.get(0).below(zero),
          Formula.all(zero.below(rest), rest.below(Sum.of(sinks.get(0)[0]))));
    }
    List<Formula> all = new ArrayList<>();
    List<Formula> outsideCone = new ArrayList<>();
    for (int axis = 0; axis < gap.size(); axis++) {
      int wanted = axis;
      boolean stepped = sinks.stream().anyMatch(sink -> axisOf(sink) == wanted);
      outsideCone.add(stepped ? gap.get(axis).below(zero) : gap.get(axis).differentFrom(zero));
    }
    all.add(new Formula.Any(Seq.copyOf(outsideCone)));
    for (long[] sink : sinks) {
      List<Formula> differs = new ArrayList<>();
      for (int axis = 0; axis < Math.min(sink.length, gap.size()); axis++) {
        differs.add(gap.get(axis).differentFrom(Sum.of(sink[axis])));
      }
      all.add(new Formula.Any(Seq.copyOf(differs)));
    }
    return new Formula.All(Seq.copyOf(all));
  }

  /** The axis along which a sink is one step, or -1 if it is anything else. */
  private static int axisOf(long[] sink) {
    int axis = -1;
    for (int at = 0; at < sink.length; at++) {
      if (sink[at] != 0) {
        if (sink[at] != 1 || axis >= 0) {
          return -1;
        }
        axis = at;
      }
    }
    return axis;
  }

  private static int offset(Access access, Scope loop) {
    List<Scope> calls = access.callsBelow(loop);
    return (calls.isEmpty() ? access.origin().stmt() : calls.get(0).stmt()).span().start();
  }

  private static long[] distance(Clause sink) {
    List<Expr> vector = sink.items().isEmpty() ? sink.values() : sink.items();
    long[] distance = new long[vector.size()];
    for (int at = 0; at < distance.length; at++) {
      if (vector.get(at) instanceof Expr.Operation shift
          && shift.operands().get(shift.operands().size() - 1) instanceof Expr.Int amount) {
        distance[at] = shift.operator() == Operator.SUBTRACT ? amount.value() : -amount.value();
      }
    }
    return distance;
  }
}
