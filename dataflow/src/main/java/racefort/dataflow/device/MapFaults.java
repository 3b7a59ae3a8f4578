package racefort.dataflow.device;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import racefort.dataflow.Facts;
import racefort.dataflow.calls.Calls;
import racefort.dataflow.calls.Site;
import racefort.ir.Attribute;
import racefort.ir.Clause;
import racefort.ir.Expr;
import racefort.ir.Home;
import racefort.ir.Leaf;
import racefort.ir.Procedure;
import racefort.ir.SourceFile;
import racefort.ir.Span;
import racefort.ir.Stmt;
import racefort.ir.Stmts;
import racefort.ir.Type;
import racefort.ir.Variable;

/**
 * Finds the uses of stale and undefined copies. Each item is followed from where its storage
 * begins. Where that is out of sight, a fault counts only if it happens whether or not the data is
 * already mapped. It is thread-safe.
 */
public final class MapFaults {
  /** The reference counts that a caller out of sight may leave; any higher one acts like 2. */
  private static final int MOST_UNSEEN_MAPPINGS = 2;

  private static final int MOST_STARTS = 64;

  private final Facts facts;
  private final Offload offload;
  private final Map<Start, List<MapFault>> known = new ConcurrentHashMap<>();

  private record Start(Procedure procedure, Item item) {
    @Override
    public boolean equals(Object other) {
      return other instanceof Start start
          && procedure == start.procedure
          && item.equals(start.item);
    }

    @Override
    public int hashCode() {
      return 31 * procedure.span().hashCode() + item.hashCode();
    }
  }

  /** {@code offloadsConcurrent} tells the files whose DO CONCURRENT loops run on the device. */
  public MapFaults(Facts facts, Predicate<SourceFile> offloadsConcurrent) {
    this.facts = facts;
    offload = new Offload(facts, offloadsConcurrent);
  }

  /** The faults of the data that a procedure's directives map or its target constructs use. */
  public List<MapFault> of(Procedure procedure) {
    Set<Start> starts = new LinkedHashSet<>();
    Set<Start> used = itemsUsed(procedure);
    boolean unified =
        !used.isEmpty() && facts.program().requires(procedure, "unified_shared_memory");
    for (Start use : used) {
      // With one memory, only a scalar has a second copy.
      if (!unified || (use.item().lastLevel() == 0 && use.item().base().rank() == 0)) {
        starts.addAll(startsOf(use));
      }
    }
    List<MapFault> faults = new ArrayList<>();
    for (Start start : starts) {
      List<MapFault> found = known.get(start);
      if (found == null) {
        found = track(start);
        known.put(start, found);
      }
      faults.addAll(found);
    }
    if (unified) {
      faults.removeIf(fault -> fault.kind() != MapFault.Kind.SCALAR_LEFT_BEHIND);
    }
    return faults;
  }

  private Set<Start> itemsUsed(Procedure procedure) {
    Set<Start> used = new LinkedHashSet<>();
    Stmts.forEach(
        procedure.body(),
        stmt -> {
          if (stmt instanceof Stmt.Omp omp
              && omp.leaf() != Leaf.UNKNOWN
              && Mappings.isDataDirective(omp.leaf())) {
            for (Clause clause : omp.directive().clauses()) {
              clause.items().forEach(item -> add(procedure, item, used));
            }
            if (omp.leaf() == Leaf.TARGET) {
              addKernelItems(procedure, omp, used);
            }
          }
        });
    return used;
  }

  private void addKernelItems(Procedure procedure, Stmt.Omp kernel, Set<Start> used) {
    Outline outline = offload.outline(procedure);
    Refs.in(
        kernel.body(),
        ref -> {
          // An array that no clause lists matters only if one elsewhere does, which finds it.
          if (!ref.last().equals(ref.base())
              || ref.base().has(Attribute.DECLARE_TARGET)
              || (ref.base().rank() == 0 && outline.sets(ref.base()))) {
            add(procedure, ref, used);
          }
        });
    Calls calls = facts.calls();
    for (Procedure callee : calls.reachedFrom(calls.sites(procedure, kernel.body()))) {
      Refs.in(
          callee.body(),
          ref -> {
            if (ref.base().has(Attribute.DECLARE_TARGET)
                || (!ref.last().equals(ref.base()) && ref.base().home() instanceof Home.Dummy)) {
              add(callee, ref, used);
            }
          });
    }
  }

  private static void add(Procedure procedure, Expr expr, Set<Start> used) {
    Item item = expr instanceof Expr.Ref ref ? Item.of(ref) : null;
    if (item != null
        && !(item.leaf().type() instanceof Type.Derived
            || item.leaf().type() instanceof Type.Callable)) {
      used.add(new Start(procedure, item));
    }
  }

  /** Climbs the callers to where an item's storage begins, or as far as they are in sight. */
  private List<Start> startsOf(Start use) {
    List<Start> pending = new ArrayList<>(List.of(use));
    Set<Start> seen = new HashSet<>(pending);
    List<Start> starts = new ArrayList<>();
    for (int next = 0; next < pending.size() && next < MOST_STARTS; next++) {
      Item item = pending.get(next).item();
      Variable base = item.base();
      if (!isTrackable(item)) {
        continue;
      }
      boolean global = base.owner() == null || base.overlay() != null;
      Procedure procedure =
          global || base.owner() == null ? pending.get(next).procedure() : base.owner();
      boolean inherited =
          (global || base.home() instanceof Home.Dummy)
              && procedure.kind() != Procedure.Kind.PROGRAM;
      List<Site> callers = inherited ? facts.calls().callers(procedure) : List.of();
      if (callers.isEmpty() || next == 0) {
        starts.add(new Start(procedure, item));
      }
      for (Site site : callers) {
        Item passed = item;
        if (base.home() instanceof Home.Dummy dummy) {
          Expr actual = Calls.bind(site.call(), procedure)[dummy.position()];
          Item outer = actual instanceof Expr.Ref ref ? Item.of(ref) : null;
          passed = outer == null ? null : item.through(outer);
        }
        if (passed != null && seen.add(new Start(site.caller(), passed))) {
          pending.add(new Start(site.caller(), passed));
        }
      }
    }
    return starts;
  }

  private static boolean isTrackable(Item item) {
    Variable base = item.base();
    return item.isOneAllocation()
        && !(base.home() instanceof Home.Unresolved)
        && !base.has(Attribute.PARAMETER)
        && !base.has(Attribute.CRAY_POINTEE)
        && !base.has(Attribute.THREADPRIVATE)
        && (base.overlay() == null || base.overlay().isCommon());
  }

  private List<MapFault> track(Start start) {
    Procedure procedure = start.procedure();
    Variable base = start.item().base();
    Tracker tracker =
        new Tracker(offload, Frame.first(start.item(), procedure, offload.outline(procedure)));
    if (base.has(Attribute.DECLARE_TARGET) && !base.hasDescriptor() && start.item().isStoredIn(0)) {
      return firstOfEachCause(tracker.faults(Copies.PERMANENT));
    }
    List<MapFault> faults = new ArrayList<>(tracker.faults(Copies.withCount(0)));
    boolean beginsHere =
        procedure.kind() == Procedure.Kind.PROGRAM
            || !(base.isStatic() || base.home() instanceof Home.Dummy);
    for (int count = 1;
        !beginsHere && count <= MOST_UNSEEN_MAPPINGS && !faults.isEmpty();
        count++) {
      Set<Span> uses = new HashSet<>();
      tracker.faults(Copies.withCount(count)).forEach(fault -> uses.add(fault.use().span()));
      faults.removeIf(fault -> !uses.contains(fault.use().span()));
    }
    return firstOfEachCause(faults);
  }

  private static List<MapFault> firstOfEachCause(List<MapFault> faults) {
    Set<List<Object>> causes = new HashSet<>();
    List<MapFault> kept = new ArrayList<>();
    for (MapFault fault : faults) {
      MapFault.Point cause = fault.cause();
      boolean onceOnly =
          cause.span().equals(fault.use().span()) || fault.kind() == MapFault.Kind.NOT_UPDATED;
      Object where = onceOnly ? fault.onDevice() : cause.span();
      MapFault.Point write = fault.point(MapFault.Role.WRITE);
      boolean isNewWrite = write == null || causes.add(List.of(write.span()));
      if (isNewWrite && causes.add(List.of(fault.kind(), where, fault.isProbe()))) {
        kept.add(fault);
      }
    }
    return kept;
  }
}
