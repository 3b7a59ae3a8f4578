package racefort.dataflow.races;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import racefort.dataflow.effects.Access;
import racefort.dataflow.flow.ControlFlow;
import racefort.dataflow.symbolic.Atom;
import racefort.dataflow.symbolic.Location;
import racefort.dataflow.symbolic.Root;
import racefort.dataflow.symbolic.Scope;
import racefort.dataflow.symbolic.Term;
import racefort.ir.Clause;
import racefort.ir.Expr;
import racefort.ir.Leaf;
import racefort.ir.Seq;
import racefort.ir.Stmt;
import racefort.ir.Type;

/** Data that one thread publishes by setting a flag, and that another uses once it has seen it. */
final class Handoffs {
  private static final int MOST_FLAGS = 32;

  /** A flag's store; {@code ordered} if its memory order and its loads' make the data visible. */
  record Handoff(Access store, boolean ordered) {}

  private final Region region;
  private final Graphs graphs;
  private final Paths anyPath;

  private final IdentityHashMap<Access, List<Access>> flagLoads = new IdentityHashMap<>(4);
  private final IdentityHashMap<Access, Position> positions = new IdentityHashMap<>(4);
  private final IdentityHashMap<Access, List<Access>> published = new IdentityHashMap<>(4);
  private @Nullable List<Access> flagStores;

  Handoffs(Region region, Graphs graphs) {
    this.region = region;
    this.graphs = graphs;
    this.anyPath = new Paths(graphs, Graphs::isBarrier);
  }

  /** The best hand-off between two accesses, in either direction, if there is any. */
  @Nullable Handoff between(Access one, Access other) {
    Handoff forward = from(one, other);
    return forward != null ? forward : from(other, one);
  }

  private @Nullable Handoff from(Access earlier, Access later) {
    Handoff best = null;
    for (Access store : published.computeIfAbsent(earlier, this::storesPublishing)) {
      boolean tested =
          tests(later, store) || (shareSection(earlier, store) && tests(earlier, store));
      List<Access> loads = new ArrayList<>(0);
      for (Access load : flagLoads.computeIfAbsent(store, this::protectedLoads)) {
        if (load.order() <= later.order()
            && (tested || spins(load, later))
            && anyPath.leads(position(load), position(later))) {
          loads.add(load);
        }
      }
      if (!loads.isEmpty()) {
        // Any of the loads may be the one that lets the thread go on.
        best =
            new Handoff(
                store,
                releases(earlier, store) && loads.stream().allMatch(load -> acquires(load, later)));
        if (best.ordered()) {
          return best;
        }
      }
    }
    return best;
  }

  private List<Access> flagStores() {
    if (flagStores == null) {
      flagStores = new ArrayList<>();
      for (Root root : region.footprint().writtenRoots()) {
        for (Access store :
            region.shares(root) && !region.footprint().isPrimaryOnly(root)
                ? region.footprint().writes(root)
                : Seq.<Access>of()) {
          Type type = store.origin().ref().type();
          if ((type.is(Type.Category.INTEGER) || type.is(Type.Category.LOGICAL))
              && flagStores.size() < MOST_FLAGS
              && Protection.isProtected(store, region)) {
            flagStores.add(store);
          }
        }
      }
    }
    return flagStores;
  }

  private boolean publishes(Access data, Access store) {
    return shareSection(data, store)
        || (data.order() <= store.order() && anyPath.leads(position(data), position(store)));
  }

  private List<Access> storesPublishing(Access data) {
    List<Access> stores = new ArrayList<>(flagStores());
    stores.removeIf(store -> store.location().overlaps(data.location()) || !publishes(data, store));
    return stores;
  }

  private List<Access> protectedLoads(Access store) {
    List<Access> loads =
        new ArrayList<>(region.footprint().reads(store.location().root(), store.location().slot()));
    loads.removeIf(
        load ->
            load.origin().stmt() == store.origin().stmt()
                || Protection.between(store, load, region)
                        .compareTo(Protection.Exclusion.BY_ELEMENT)
                    < 0);
    return loads;
  }

  /** Whether a load is in a loop that ends before the later access. */
  private static boolean spins(Access load, Access later) {
    Scope common = Worksharing.common(load.scope(), later.scope());
    for (Scope scope = load.scope(); scope != common && scope != null; scope = scope.parent()) {
      if (scope.call() == null && scope.stmt() instanceof Stmt.While) {
        return true;
      }
    }
    return false;
  }

  /** Whether an access follows a branch on the flag. */
  private static boolean tests(Access access, Access store) {
    Location flag = store.location();
    Predicate<Atom> isFlag =
        atom -> atom instanceof Atom.Load value && value.location().overlaps(flag);
    for (Term condition : access.guard().conditions()) {
      if (condition.mentions(isFlag)) {
        return true;
      }
    }
    return false;
  }

  private boolean shareSection(Access one, Access other) {
    return !Collections.disjoint(
            Protection.sections(one, region), Protection.sections(other, region))
        || !Collections.disjoint(one.locks(), other.locks());
  }

  private boolean releases(Access data, Access store) {
    return isStrong(store, "release")
        || !unflushed(data, store).leads(position(data), position(store));
  }

  private boolean acquires(Access load, Access data) {
    return isStrong(load, "acquire")
        || !unflushed(data, load).leads(position(load), position(data));
  }

  /** The paths with no flush that orders the two; one with a list must name both. */
  private Paths unflushed(Access data, Access flag) {
    return new Paths(
        graphs,
        (graph, node) -> {
          if (graph.role(node) != ControlFlow.Role.END
              || !(graph.stmt(node) instanceof Stmt.Omp omp)
              || omp.leaf() != Leaf.FLUSH) {
            return false;
          }
          Clause list = omp.directive().clause(Clause.Kind.FLUSH_LIST);
          return list == null || (names(list, data) && names(list, flag));
        });
  }

  private static boolean names(Clause list, Access access) {
    return list.items().stream()
        .anyMatch(
            item ->
                item instanceof Expr.Ref ref
                    && (ref.base().equals(access.origin().ref().base())
                        || ref.base().equals(access.location().variable())
                        || access.actuals().stream()
                            .anyMatch(actual -> actual.base().equals(ref.base()))));
  }

  private boolean isStrong(Access flag, String needed) {
    Scope atomic = flag.is(Access.Manner.ATOMIC) ? flag.scope().nearest(Leaf.ATOMIC) : null;
    if (atomic == null || atomic.omp() == null) {
      return true;
    }
    Clause order = atomic.omp().directive().clause(Clause.Kind.MEMORY_ORDER);
    for (String strong : Seq.of(needed, "acq_rel", "seq_cst")) {
      if (order != null
          ? order.words().contains(strong)
          : graphs.program().requires(atomic.procedure(), strong)) {
        return true;
      }
    }
    return false;
  }

  private Position position(Access access) {
    return positions.computeIfAbsent(
        access, key -> Position.of(region, key.scope(), key.origin().stmt(), callee -> true));
  }
}
