package racefort.dataflow.locality;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import racefort.ir.Expr;
import racefort.ir.Procedure;

/** Tells whether a procedure, or any below it, has some property. It is thread-safe. */
final class Reachability {
  private final Locality locality;
  private final Predicate<Outline> property;
  private final Map<Procedure, Boolean> known = new ConcurrentHashMap<>();

  Reachability(Locality locality, Predicate<Outline> property) {
    this.locality = locality;
    this.property = property;
  }

  boolean from(Procedure procedure) {
    Boolean answer = known.get(procedure);
    if (answer != null) {
      return answer;
    }
    Set<Procedure> seen = new HashSet<>();
    if (search(procedure, seen)) {
      return true;
    }
    // Only now is it certain that no cycle among them leads on to the property.
    for (Procedure each : seen) {
      known.put(each, false);
    }
    return false;
  }

  boolean from(Expr.Call call) {
    for (Procedure callee : locality.calls().definitions(call)) {
      if (from(callee)) {
        return true;
      }
    }
    return false;
  }

  /** The procedures at or below the given ones from which the property is reached. */
  List<Procedure> below(Set<Procedure> roots) {
    List<Procedure> found = new ArrayList<>();
    Set<Procedure> seen = new HashSet<>();
    admit(roots, seen, found);
    for (int next = 0; next < found.size(); next++) {
      admit(locality.outline(found.get(next)).callees, seen, found);
    }
    return found;
  }

  private void admit(Set<Procedure> candidates, Set<Procedure> seen, List<Procedure> found) {
    for (Procedure candidate : candidates) {
      if (from(candidate) && seen.add(candidate)) {
        found.add(candidate);
      }
    }
  }

  private boolean search(Procedure procedure, Set<Procedure> seen) {
    Boolean answer = known.get(procedure);
    if (answer != null || !seen.add(procedure)) {
      return answer != null && answer;
    }
    Outline outline = locality.outline(procedure);
    boolean found = property.test(outline);
    for (Procedure callee : outline.callees) {
      found = found || search(callee, seen);
    }
    if (found) {
      known.put(procedure, true);
    }
    return found;
  }
}
