package racefort.checkers.races;

import java.util.List;
import racefort.dataflow.effects.Access;
import racefort.dataflow.races.Region;
import racefort.dataflow.symbolic.Scope;
import racefort.ir.Stmt;

/** The order of two accesses in the text of a region and its callees. */
final class Order {
  private Order() {}

  /** Within one statement, reads come before the write. */
  static boolean precedes(Access one, Access other, Region region) {
    if (one.order() != other.order()) {
      return one.order() < other.order();
    }
    List<Scope> mine = one.callsBelow(region.scope());
    List<Scope> theirs = other.callsBelow(region.scope());
    int level = 0;
    while (level < mine.size() && level < theirs.size() && mine.get(level) == theirs.get(level)) {
      level++;
    }
    Stmt first = level < mine.size() ? mine.get(level).stmt() : one.origin().stmt();
    Stmt second = level < theirs.size() ? theirs.get(level).stmt() : other.origin().stmt();
    return first == second
        ? !one.writes() && other.writes()
        : first.span().compareTo(second.span()) < 0;
  }
}
