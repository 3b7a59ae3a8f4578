package racefort.dataflow.locality;

import java.util.ArrayList;
import java.util.List;
import racefort.dataflow.calls.Site;
import racefort.ir.Span;

/**
 * A place where something happens, as seen from the procedure under study.
 *
 * @param origin the reference, directive or call in that procedure
 * @param span where it happens, which is in a callee if there are calls
 * @param name what the storage is called there
 * @param calls the way there, outermost first
 */
public record Access(Span origin, Span span, String name, List<Site> calls) {
  static Access at(Span span, String name) {
    return new Access(span, span, name, List.of());
  }

  boolean namesComponent() {
    return name.indexOf('%') >= 0;
  }

  /** The same place, seen from the caller. */
  Access through(Site site, Span callerOrigin) {
    List<Site> longer = new ArrayList<>(calls.size() + 1);
    longer.add(site);
    longer.addAll(calls);
    return new Access(callerOrigin, span, name, longer);
  }

  Access through(Site site) {
    return through(site, site.call().span());
  }
}
