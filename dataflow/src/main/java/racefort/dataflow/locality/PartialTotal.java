package racefort.dataflow.locality;

import java.util.List;
import org.jspecify.annotations.Nullable;
import racefort.dataflow.sharing.DataSharing;
import racefort.ir.Leaf;
import racefort.ir.Procedure;
import racefort.ir.Stmt;

/**
 * A threadprivate total to which each thread adds its share of a loop, and that only serial code
 * reads, so that it gets the initial thread's share alone.
 */
record PartialTotal(Access store, Access read) {
  static @Nullable PartialTotal after(Touches touches, DataSharing region) {
    Body body = touches.body;
    Access read = serialRead(touches, body.end(region));
    Access store = read == null ? null : sharedOutStore(touches, region);
    return read == null || store == null ? null : new PartialTotal(store, read);
  }

  /** Whether the store accumulates, and the procedures that name it have no other use for it. */
  boolean isNeverCombined(Touches touches, List<Procedure> users) {
    Body body = touches.body;
    boolean accumulated = false;
    for (Procedure user : users) {
      Body other = touches.locality().body(user);
      for (Mention mention : other.mentions(touches.subject.variable())) {
        boolean adds = !other.reductionOver(List.of(mention)).isEmpty();
        accumulated |= adds && mention.ref().span().equals(store.span());
        // Any other use that threads may make could be what combines the shares.
        if (!adds
            && mention.how() != Mention.How.WRITE
            && (other != body || body.team(mention.node()) != null)) {
          return false;
        }
      }
    }
    return accumulated;
  }

  /** The next statement to name the variable, if it is serial and only reads it. */
  private static @Nullable Access serialRead(Touches touches, int end) {
    Body body = touches.body;
    for (Mention mention : body.mentions(touches.subject.variable())) {
      if (mention.node() > end) {
        Touch touch = touches.byName(mention.node());
        return body.team(mention.node()) == null && !touch.sets() ? touch.read() : null;
      }
    }
    return null;
  }

  /** The region's first store, if it is in a loop that the threads divide among them. */
  private static @Nullable Access sharedOutStore(Touches touches, DataSharing region) {
    Body body = touches.body;
    int start = body.start(region);
    Access first = null;
    for (int node = touches.next(start + 1);
        node < body.end(region);
        node = touches.next(node + 1)) {
      Touch touch = touches.at(node);
      if (touch.write() != null && touch.read() != null && first == null) {
        for (Stmt holder : body.ancestors(node, start)) {
          first = Body.leafOf(holder) == Leaf.DO ? touch.write() : first;
        }
      }
    }
    return first;
  }
}
