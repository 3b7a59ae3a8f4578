package racefort.dataflow.races;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import racefort.dataflow.calls.Calls;
import racefort.dataflow.calls.Site;
import racefort.dataflow.effects.Access;
import racefort.dataflow.flow.ControlFlow;
import racefort.dataflow.symbolic.Root;
import racefort.dataflow.symbolic.Scope;
import racefort.ir.Expr;
import racefort.ir.Procedure;
import racefort.ir.Stmt;
import racefort.ir.Stmts;
import racefort.ir.Type;
import racefort.ir.Variable;

/** Recognizes one-time set-up behind a flag, which serial code may well have done already. */
final class LazySetUp {
  private final Region region;
  private final Graphs graphs;
  private final Calls calls;
  private final IdentityHashMap<Access, Boolean> known = new IdentityHashMap<>(4);

  private final IdentityHashMap<Stmt, List<Expr.Ref>> flagsByStatement = new IdentityHashMap<>(4);
  private final Map<List<Object>, Map<Procedure, Access>> settling = new HashMap<>();
  private final Map<Procedure, Boolean> calledBefore = new HashMap<>();
  private final Map<Variable, Boolean> setSerially = new HashMap<>();

  LazySetUp(Region region, Graphs graphs, Calls calls) {
    this.region = region;
    this.graphs = graphs;
    this.calls = calls;
  }

  boolean mayBeDoneSerially(Access write) {
    return known.computeIfAbsent(write, this::decide);
  }

  private boolean decide(Access write) {
    List<Position.Stop> stops =
        Position.of(region, write.scope(), write.origin().stmt(), callee -> true).stops();
    for (Position.Stop stop : stops.subList(1, stops.size())) {
      for (Expr.Ref flag :
          flagsByStatement.computeIfAbsent(stop.stmt(), stmt -> flagsBefore(stop))) {
        Access store = storeTo(flag, write, stop.frame().procedure());
        if (store != null
            && (isSetSerially(store)
                || stops.stream()
                    .skip(1)
                    .anyMatch(each -> isCalledBefore(each.frame().procedure())))) {
          return true;
        }
      }
    }
    return false;
  }

  /** What the tests around a statement, and the early returns before it, look at. */
  private List<Expr.Ref> flagsBefore(Position.Stop stop) {
    List<Expr.Ref> flags = new ArrayList<>();
    ControlFlow graph = graphs.of(stop.frame());
    for (Stmt outer = graph.parent(stop.stmt()); outer != null; outer = graph.parent(outer)) {
      if (outer instanceof Stmt.If test) {
        addFlags(test.condition(), flags);
      }
    }
    for (Stmt stmt : stop.frame().procedure().body()) {
      if (stmt instanceof Stmt.If test
          && graph.end(test) < graph.start(stop.stmt())
          && Stmts.any(test.then(), Stmt.Return.class::isInstance)) {
        addFlags(test.condition(), flags);
      }
    }
    return flags;
  }

  private static void addFlags(Expr condition, List<Expr.Ref> flags) {
    if (condition instanceof Expr.Operation operation) {
      operation.operands().forEach(operand -> addFlags(operand, flags));
    } else if (condition instanceof Expr.Call call
        && (call.callee().name().equals("allocated")
            || call.callee().name().equals("associated"))) {
      call.arguments().forEach(argument -> addFlags(argument.value(), flags));
    } else if (condition instanceof Expr.Ref ref) {
      flags.add(ref);
    }
  }

  /**
   * The region's first store, below a call of {@code tester}, that settles a flag for all threads.
   */
  private @Nullable Access storeTo(Expr.Ref flag, Access write, Procedure tester) {
    Root root = flag.base().isStatic() ? Root.of(flag.base()) : write.location().root();
    boolean status = flag.rank() > 0 || !(flag.type() instanceof Type.Intrinsic);
    return settling
        .computeIfAbsent(
            List.of(root, flag.last(), status), key -> firstStores(root, flag.last(), status))
        .get(tester);
  }

  /** For each procedure, the first store to a flag below a call of it. */
  private Map<Procedure, Access> firstStores(Root root, Variable flag, boolean status) {
    Map<Procedure, Access> first = new HashMap<>();
    for (Access store : region.shares(root) ? region.footprint().writes(root) : List.<Access>of()) {
      if (store.location().last().equals(flag) && (!status || store.mode().rebinds())) {
        if (Accumulation.operatorOf(store) != null || isForOneIteration(store)) {
          return Map.of();
        }
        for (Scope call : store.callsBelow(region.scope())) {
          first.putIfAbsent(call.procedure(), store);
        }
      }
    }
    return first;
  }

  /** A flag for each iteration marks work to do, not a set-up that all share. */
  private boolean isForOneIteration(Access store) {
    Scope owner = Worksharing.owner(region, store.scope());
    return owner != null && Movement.dependsOn(store, Worksharing.indices(owner, store.scope()));
  }

  private boolean isSetSerially(Access store) {
    Variable flag = store.location().last();
    return setSerially.computeIfAbsent(
        flag,
        key ->
            calls.anyCaller(
                setterOf(store),
                site ->
                    (isSerial(site) && !isUnderTest(site, flag)) || isCalledBefore(site.caller())));
  }

  /** The innermost procedure on the way to a store that knows the flag by its own name. */
  private static Procedure setterOf(Access store) {
    Variable flag = store.location().last();
    for (Expr.Ref actual :
        store.origin().ref().last().equals(flag) ? List.<Expr.Ref>of() : store.actuals()) {
      Procedure owner = actual.base().owner();
      if (owner != null && actual.last().equals(flag)) {
        return owner;
      }
    }
    return store.scope().procedure();
  }

  private boolean isCalledBefore(Procedure callee) {
    return region.scope().parent() != null
        && calledBefore.computeIfAbsent(
            callee,
            key ->
                calls.sites(region.scope().procedure()).stream()
                    .anyMatch(
                        site -> calls.definitions(site.call()).contains(callee) && isSerial(site)));
  }

  private boolean isSerial(Site site) {
    boolean later =
        region.scope().parent() != null
            && site.caller() == region.scope().procedure()
            && site.stmt().span().compareTo(region.scope().stmt().span()) > 0;
    return !later
        && !region.footprint().reaches(site.caller())
        && !holds(Stmts.outermostConstructs(site.caller().body()), site);
  }

  /** A call that tests the flag first is one more lazy use, and no set-up in advance. */
  private static boolean isUnderTest(Site site, Variable flag) {
    return Stmts.any(
        site.caller().body(),
        stmt -> {
          List<Expr.Ref> flags = new ArrayList<>();
          if (stmt instanceof Stmt.If test && holds(test.then(), site)) {
            addFlags(test.condition(), flags);
          }
          return flags.stream().anyMatch(ref -> ref.last().equals(flag));
        });
  }

  private static boolean holds(List<Stmt> block, Site site) {
    return Stmts.any(block, stmt -> stmt == site.stmt());
  }
}
