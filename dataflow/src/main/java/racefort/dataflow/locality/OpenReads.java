package racefort.dataflow.locality;

import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import racefort.dataflow.flow.ControlFlow;
import racefort.dataflow.sharing.DataSharing;
import racefort.ir.Attribute;
import racefort.ir.Stmt;
import racefort.ir.Variable;

/**
 * The reads of one instance of a variable, each with the last store to that name before it. Only
 * the construct that has that store can be to blame, so a long procedure needs few walks.
 */
final class OpenReads {
  private final Body body;
  private final int[] reads;
  private final int[] stores;
  private int count;

  OpenReads(Body body, Variable variable, @Nullable DataSharing owner) {
    this.body = body;
    List<Mention> mentions = body.mentions(variable);
    BitSet calls = owner == null ? body.callingInternal : new BitSet();
    reads = new int[mentions.size() + calls.cardinality()];
    stores = new int[reads.length];
    BitSet storing = new BitSet();
    for (Mention mention : mentions) {
      boolean direct = mention.how() == Mention.How.WRITE || mention.how() == Mention.How.INDEX;
      if (direct && !variable.has(Attribute.POINTER)) {
        storing.set(mention.node());
      } else if (Subject.relation(body, mention, owner) != Subject.Relation.OTHER) {
        add(mention.node(), storing);
      }
    }
    for (int node = calls.nextSetBit(0); node >= 0; node = calls.nextSetBit(node + 1)) {
      add(node, storing);
    }
  }

  private void add(int read, BitSet storing) {
    reads[count] = read;
    stores[count++] = storing.previousSetBit(read);
  }

  /** Whether some read may see the value that is there when a construct ends. */
  boolean mayFollow(DataSharing table) {
    int start = body.start(table);
    int end = body.end(table);
    List<Stmt> holders = body.ancestors(start, body.graph.entry());
    for (int at = 0; at < count; at++) {
      if (reads[at] > end ? stores[at] < end : reads[at] < start && comesRound(holders, at)) {
        return true;
      }
    }
    return false;
  }

  private boolean comesRound(List<Stmt> holders, int at) {
    for (int level = 0; level < holders.size(); level++) {
      Stmt holder = holders.get(level);
      if (ControlFlow.isLoop(holder) && body.graph.start(holder) <= reads[at]) {
        return stores[at] < body.graph.start(holder);
      }
    }
    return false;
  }
}
