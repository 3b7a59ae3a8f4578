package racefort.dataflow.effects;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import racefort.dataflow.symbolic.Location;
import racefort.dataflow.symbolic.Root;
import racefort.dataflow.symbolic.Scope;
import racefort.dataflow.symbolic.Step;
import racefort.ir.Procedure;
import racefort.ir.Seq;
import racefort.ir.Variable;

/** What the code in one scope of a procedure does, there and through its calls. */
public final class Footprint {
  private final Effects effects;
  private final Summary summary;
  private final Scope scope;
  private final Reach reach = new Reach();
  private final Set<Root> written = new LinkedHashSet<>();
  private final Map<Root, List<Access>> writes = new HashMap<>();

  private final Map<Location, List<Access>> slotWrites = new HashMap<>();
  private final Map<Location, List<Access>> slotReads = new HashMap<>();

  private @Nullable Set<Root> ownRoots;

  private final Set<Variable> writtenVariables = new HashSet<>();

  public Footprint(Effects effects, Summary summary, Scope scope) {
    this.effects = effects;
    this.summary = summary;
    this.scope = scope;
    for (Summary.Placed<Root> write : summary.writes()) {
      if (write.scope().isIn(scope)) {
        written.add(write.what());
      }
    }
    for (CallSite site : summary.sites()) {
      if (site.scope().isIn(scope)) {
        reach.add(site.callee().reach(), site.scope(), scope);
      }
    }
    if (!reach.callees.isEmpty()) {
      addWrittenByCallees();
    }
  }

  private void addWrittenByCallees() {
    for (Root root : effects.roots(reach.written)) {
      Procedure owner = root.variable().owner();
      if (root.isStatic() || owner == scope.procedure() || owner == scope.procedure().host()) {
        written.add(root);
      }
    }
    summary
        .memory()
        .holders()
        .forEach(
            (target, holders) -> {
              if (!Collections.disjoint(written, holders)) {
                written.add(target);
              }
            });
  }

  /** Whether only callees touch a static root, and only on the primary thread of the team. */
  public boolean isPrimaryOnly(Root root) {
    if (!root.isStatic() || reach.callees.isEmpty() || reach.exposed.get(effects.numberOf(root))) {
      return false;
    }
    if (ownRoots == null) {
      ownRoots = summary.roots();
    }
    return !ownRoots.contains(root) && !summary.memory().holders().containsKey(root);
  }

  /** Whether it may write a variable, or a copy of it. */
  public boolean writesAny(Variable variable) {
    if (writtenVariables.isEmpty()) {
      written.forEach(root -> writtenVariables.add(root.variable()));
    }
    return writtenVariables.contains(variable);
  }

  /** At least every root that it writes. */
  public Set<Root> writtenRoots() {
    return written;
  }

  public List<Access> writes(Root root) {
    List<Access> known = written.contains(root) ? writes.get(root) : Seq.of();
    if (known == null) {
      known = effects.gatherer().gather(summary, scope, root, Seq.of(), true);
      writes.put(root, known);
    }
    return known;
  }

  /** The writes that may overlap a slot. */
  public List<Access> writes(Root root, Seq<Step> slot) {
    List<Access> all = writes(root);
    if (slot.isEmpty() || all.isEmpty()) {
      return all;
    }
    return slotWrites.computeIfAbsent(
        new Location(root, slot),
        key -> {
          List<Access> some = new ArrayList<>(all);
          some.removeIf(write -> !Location.related(slot, write.location().slot()));
          return some;
        });
  }

  /** The reads that may overlap a slot. */
  public List<Access> reads(Root root, Seq<Step> slot) {
    return slotReads.computeIfAbsent(
        new Location(root, slot),
        key -> effects.gatherer().gather(summary, scope, root, slot, false));
  }

  /** Whether it may call a procedure, directly or not. */
  public boolean reaches(Procedure callee) {
    return effects.isSummarized(callee) && reach.callees.get(effects.callee(callee).number());
  }

  /** What could not be followed. */
  public List<Doubt> doubts() {
    List<Doubt> doubts = new ArrayList<>();
    for (Summary.Placed<Doubt> doubt : summary.doubts()) {
      if (doubt.scope().isIn(scope)) {
        doubts.add(doubt.what());
      }
    }
    for (Summary callee : effects.summaries(reach.callees)) {
      for (Summary.Placed<Doubt> doubt : callee.doubts()) {
        doubts.add(doubt.what());
      }
      doubts.addAll(effects.gatherer().pointerDoubts(callee));
    }
    return doubts;
  }
}
