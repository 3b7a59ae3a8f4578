package racefort.dataflow.races;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import racefort.dataflow.symbolic.Scope;
import racefort.ir.Procedure;
import racefort.ir.Seq;
import racefort.ir.Stmt;

/**
 * Where something happens in a region: a statement of the region's procedure, then one of each
 * callee on the way.
 */
record Position(Seq<Stop> stops) {
  /**
   * A statement, and the region or call whose body it is in; a loop sets its index on each trip.
   */
  record Stop(Scope frame, Stmt stmt, boolean eachTrip) {}

  /** It leaves out the statements of callees that {@code matters} rejects. */
  static Position of(Region region, Scope scope, Stmt stmt, Predicate<Procedure> matters) {
    List<Stop> stops = new ArrayList<>();
    Scope frame = region.scope();
    for (Scope each : scope.below(region.scope())) {
      if (each.call() != null) {
        stops.add(new Stop(frame, each.stmt(), false));
        if (!matters.test(each.procedure())) {
          return new Position(Seq.copyOf(stops));
        }
        frame = each;
      }
    }
    stops.add(
        new Stop(frame, stmt, stmt instanceof Stmt.Do && scope.isLoop() && scope.stmt() == stmt));
    return new Position(Seq.copyOf(stops));
  }

  int depth() {
    return stops.size();
  }

  Stop at(int level) {
    return stops.get(level);
  }

  /** The deepest level at which both are in one call. */
  int meets(Position other) {
    int level = 0;
    while (level + 1 < depth()
        && level + 1 < other.depth()
        && at(level + 1).frame == other.at(level + 1).frame) {
      level++;
    }
    return level;
  }
}
