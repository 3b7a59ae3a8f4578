package racefort.dataflow.effects;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import racefort.dataflow.symbolic.Root;
import racefort.dataflow.symbolic.View;
import racefort.ir.Seq;

/** A procedure's calls by what they are given, so that a local costs only the calls that get it. */
final class SiteIndex {
  private final Map<Root, List<CallSite>> byArgument = new HashMap<>();

  /** The roots that some callee reaches without being given them. */
  private final BitSet associated = new BitSet();

  private int indexed;

  /** At least those of {@code sites}, which may only have grown, that can name a root. */
  List<CallSite> reaching(Root root, int number, List<CallSite> sites) {
    for (; indexed < sites.size(); indexed++) {
      add(sites.get(indexed));
    }
    return associated.get(number) ? sites : byArgument.getOrDefault(root, Seq.of());
  }

  private void add(CallSite site) {
    associated.or(site.callee().reach().touched);
    associated.or(site.callee().reach().written);
    for (CallSite.Binding binding : site.bindings()) {
      for (View view : binding.views()) {
        List<CallSite> given =
            byArgument.computeIfAbsent(view.location().root(), root -> new ArrayList<>());
        if (given.isEmpty() || !given.get(given.size() - 1).equals(site)) {
          given.add(site);
        }
      }
    }
  }
}
