package racefort.dataflow.races;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import racefort.dataflow.effects.Access;
import racefort.dataflow.effects.Doubt;
import racefort.dataflow.effects.Footprint;
import racefort.dataflow.effects.Ownership;
import racefort.dataflow.symbolic.Location;
import racefort.dataflow.symbolic.Root;
import racefort.dataflow.symbolic.Scope;
import racefort.dataflow.symbolic.Step;
import racefort.ir.Seq;

/** Looks for the conflicts of one region, one root and one part of it at a time. */
final class ConflictSearch {
  private static final int MOST_DOUBTS_EXAMINED = 4;
  private static final int MOST_CONFLICTS_A_VARIABLE = 8;

  /** A doubt about one variable, and the scopes of the accesses that it concerns. */
  record Unsettled(Doubt doubt, String variable, List<Scope> scopes) {}

  private final Region region;
  private final PairJudge judge;
  private final List<Conflict> conflicts = new ArrayList<>();
  private final List<Unsettled> doubts = new ArrayList<>();

  ConflictSearch(Region region, PairJudge judge) {
    this.region = region;
    this.judge = judge;
  }

  List<Conflict> conflicts() {
    return conflicts;
  }

  List<Unsettled> doubts() {
    return doubts;
  }

  void run() {
    Footprint footprint = region.footprint();
    for (Root root : footprint.writtenRoots()) {
      if (region.kind() != Region.Kind.LEAGUE
          && region.hasThreads()
          && footprint.isPrimaryOnly(root)) {
        continue;
      }
      boolean shared = region.shares(root);
      if (!shared
          && Ownership.mayHoldPointer(root)
          && (root.isThreadprivate() || root.isCreatedIn(region.scope()))) {
        Access stray = Ownership.strayWrite(footprint.writes(root), root);
        if (stray != null) {
          doubts.add(new Unsettled(Ownership.doubtAbout(stray), "", Seq.of(stray.scope())));
        }
      }
      if (shared || (judge.hasTasks() && !root.isThreadprivate())) {
        search(root);
      }
    }
  }

  private void search(Root root) {
    Map<Seq<Step>, List<Access>> slots = new LinkedHashMap<>();
    for (Access write : region.footprint().writes(root)) {
      slots.computeIfAbsent(write.location().slot(), key -> new ArrayList<>()).add(write);
    }
    // The members of a COMMON block are variables of their own, with budgets of their own.
    boolean isBlock = root.scope() == null && root.variable().overlay() != null;
    SlotSearch.Budget budget = new SlotSearch.Budget();
    List<Seq<Step>> faulty = new ArrayList<>();
    for (Map.Entry<Seq<Step>, List<Access>> slot : slots.entrySet()) {
      if ((!isBlock && faulty.size() >= MOST_CONFLICTS_A_VARIABLE)
          || isRelatedToAny(slot.getKey(), faulty)) {
        continue;
      }
      budget = isBlock ? new SlotSearch.Budget() : budget;
      budget.isOneOfMany = doubts.size() >= MOST_DOUBTS_EXAMINED;
      SlotSearch search = new SlotSearch(region, judge, slot.getValue(), budget);
      search.run();
      Conflict conflict = search.conflict();
      Unsettled doubt = search.doubt();
      if (conflict != null) {
        conflicts.add(conflict);
      }
      if (search.isSettled()) {
        faulty.add(slot.getKey());
      } else if (doubt != null && (!budget.inDoubt || isBlock)) {
        doubts.add(doubt);
        budget.inDoubt = true;
      }
    }
  }

  private static boolean isRelatedToAny(Seq<Step> slot, List<Seq<Step>> others) {
    for (Seq<Step> other : others) {
      if (Location.related(slot, other)) {
        return true;
      }
    }
    return false;
  }
}
