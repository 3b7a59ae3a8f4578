package racefort.dataflow.locality;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import racefort.dataflow.calls.Site;
import racefort.dataflow.effects.Doubt;
import racefort.dataflow.sharing.DataSharing;
import racefort.ir.Procedure;
import racefort.ir.Stmt;

/** A doubt about a private copy, with the constructs that it leaves undecided. */
public record CopyDoubt(PrivateCopy copy, Doubt doubt, List<Stmt> constructs) {
  /** The copy of an orphaned directive concerns the constructs that call its procedure. */
  static CopyDoubt of(Locality locality, PrivateCopy copy, Doubt doubt) {
    List<Stmt> constructs = new ArrayList<>();
    climb(locality, copy.procedure(), copy.table(), new HashSet<>(), constructs);
    return new CopyDoubt(copy, doubt, constructs);
  }

  private static void climb(
      Locality locality,
      Procedure procedure,
      @Nullable DataSharing context,
      Set<Procedure> seen,
      List<Stmt> constructs) {
    Stmt outermost = context == null ? null : context.outermostConstruct();
    if (outermost != null) {
      constructs.add(outermost);
    } else if (seen.add(procedure)) {
      for (Site site : locality.calls().callers(procedure)) {
        Body caller = locality.body(site.caller());
        DataSharing around = caller.context(caller.graph.start(site.stmt()));
        climb(locality, site.caller(), around, seen, constructs);
      }
    }
  }
}
