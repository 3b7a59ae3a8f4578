package racefort.dataflow.effects;

import org.jspecify.annotations.Nullable;
import racefort.dataflow.symbolic.Atom;
import racefort.dataflow.symbolic.Location;
import racefort.dataflow.symbolic.Scope;
import racefort.dataflow.symbolic.Step;
import racefort.dataflow.symbolic.Term;
import racefort.dataflow.symbolic.View;
import racefort.ir.Seq;

/**
 * What the last write to one slot of a root left there. A root's cells form a list, newest first.
 *
 * @param value a scalar's value, if known
 * @param targets where a pointer points, if known; empty if it was allocated or nullified
 * @param version stands for whatever else was written
 * @param scope where it was written
 */
@SuppressWarnings(
    "ReferenceEquality") // Unchanged cells are shared, so identity tells what changed.
record Cell(
    Seq<Step> slot,
    @Nullable Term value,
    @Nullable Seq<View> targets,
    @Nullable Term version,
    Scope scope,
    @Nullable Cell next) {
  private static final int MOST_A_ROOT = 48;

  static Cell unknown(Seq<Step> slot, Scope scope, int traits) {
    return new Cell(slot, null, null, new Atom.Unknown(scope, null, traits).term(), scope, null);
  }

  /** The newest cell of a list that holds all of {@code slot}. */
  static @Nullable Cell covering(@Nullable Cell list, Seq<Step> slot) {
    Cell cell = list;
    while (cell != null && !Location.startsWith(slot, cell.slot)) {
      cell = cell.next;
    }
    return cell;
  }

  /** A list of this cell and those of {@code older} that it does not overwrite. */
  Cell onto(@Nullable Cell older) {
    int count = 0;
    for (Cell cell = older; cell != null; cell = cell.next) {
      count++;
    }
    return before(count < MOST_A_ROOT ? without(older) : unknown(Seq.of(), scope, 0));
  }

  boolean holdsSameAs(Cell other) {
    return value == other.value && targets == other.targets && version == other.version;
  }

  private @Nullable Cell without(@Nullable Cell list) {
    if (list == null || slot.isEmpty()) {
      return null;
    }
    Cell rest = without(list.next);
    return Location.startsWith(list.slot, slot) ? rest : list.before(rest);
  }

  private Cell before(@Nullable Cell rest) {
    return rest == next ? this : new Cell(slot, value, targets, version, scope, rest);
  }
}
