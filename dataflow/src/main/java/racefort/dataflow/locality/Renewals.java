package racefort.dataflow.locality;

import static racefort.dataflow.locality.Formulas.TRUE;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import racefort.dataflow.locality.Quantities.Need;
import racefort.dataflow.locality.Quantities.Place;
import racefort.dataflow.sharing.DataSharing;
import racefort.dataflow.sharing.Sharing;
import racefort.ir.Expr;
import racefort.ir.Lazy;
import racefort.ir.Stmt;
import racefort.ir.Variable;

/** Forgets the values that directives and loops, rather than statements, replace. */
final class Renewals {
  private final Formulas formulas;
  private final Frame frame;
  private final Body body;
  private final @Nullable Touches touches;
  private final int start;
  private final int end;
  private final Supplier<Set<Variable>> pickers = Lazy.of(this::findPickers);

  /** {@code touches} are those of the subject, if one is followed between the two nodes. */
  Renewals(Formulas formulas, Frame frame, @Nullable Touches touches, int start, int end) {
    this.formulas = formulas;
    this.frame = frame;
    this.touches = touches;
    this.start = start;
    this.end = end;
    body = frame.body;
  }

  /** At either end of a leaf, names change their meaning and other threads' stores show. */
  int atLeaf(int node, int state) {
    Stmt stmt = body.stmt(node);
    for (DataSharing table :
        state > TRUE && (stmt instanceof Stmt.Omp || stmt instanceof Stmt.Concurrent)
            ? body.tables
            : List.<DataSharing>of()) {
      if (table.construct() == stmt) {
        return formulas.forget(
            state,
            frame.quantities.only(formulas.support(state)).on(place -> renews(table, node, place)));
      }
    }
    return state;
  }

  private boolean renews(DataSharing table, int node, Place place) {
    Variable root = place.root();
    DataSharing.Entry entry = body.mentions(root).isEmpty() ? null : table.entry(root);
    boolean entering = node == body.start(table);
    if (entry != null && entry.makesCopy()) {
      return !entering || entry.sharing() != Sharing.FIRSTPRIVATE;
    } else if (entering || touches == null || Body.owner(table, root) != null) {
      return false;
    }
    for (Mention mention : body.mentions(root)) {
      if (mention.how() == Mention.How.WRITE
          && mention.node() > start
          && mention.node() < end
          && place.need() != Need.DESCRIPTOR
          && place.overlaps(frame.place(mention.ref(), Need.VALUE))) {
        return true;
      }
    }
    return false;
  }

  /**
   * Where an index picks the subject's elements, a test of another array at that index is about the
   * same element in every loop.
   */
  int atIndex(Expr.Ref index, int state) {
    if (state <= TRUE) {
      return state;
    }
    Place counter = frame.place(index, Need.VALUE);
    return formulas.forget(
        state,
        frame
            .quantities
            .only(formulas.support(state))
            .on(
                counter,
                place -> place.need() != Need.SUBSCRIPT || !pickers.get().contains(index.base())));
  }

  /** The variables that stand alone as a subscript of the subject. */
  private Set<Variable> findPickers() {
    Set<Variable> found = new HashSet<>();
    for (Mention mention : touches == null ? List.<Mention>of() : touches.mentions(start, end)) {
      for (Expr subscript : Storage.indices(mention.ref())) {
        if (subscript instanceof Expr.Ref ref) {
          found.add(ref.base());
        }
      }
    }
    return found;
  }
}
