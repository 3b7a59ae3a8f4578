package racefort.dataflow.effects;

import org.jspecify.annotations.Nullable;
import racefort.ir.Seq;

/** What is known at one point of a procedure. A copy shares its cells until either changes. */
final class State {
  private @Nullable Cell[] cells = new Cell[16];
  private boolean shared;

  Guard guard = Guard.ALWAYS;
  Seq<HeldLock> locks = Seq.of();
  boolean reachable = true;

  State copy() {
    State copy = new State();
    copy.cells = cells;
    copy.guard = guard;
    copy.locks = locks;
    copy.reachable = reachable;
    copy.shared = true;
    shared = true;
    return copy;
  }

  boolean sharesCellsWith(State other) {
    return cells == other.cells;
  }

  @Nullable Cell cells(int root) {
    return root >= 0 && root < cells.length ? cells[root] : null;
  }

  void setCells(int root, @Nullable Cell list) {
    if (shared || root >= cells.length) {
      @Nullable Cell[] own = new Cell[root < cells.length ? cells.length : root + root / 2];
      System.arraycopy(cells, 0, own, 0, cells.length);
      cells = own;
      shared = false;
    }
    cells[root] = list;
  }
}
