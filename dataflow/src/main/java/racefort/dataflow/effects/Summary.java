package racefort.dataflow.effects;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import racefort.dataflow.symbolic.Extent;
import racefort.dataflow.symbolic.Location;
import racefort.dataflow.symbolic.Root;
import racefort.dataflow.symbolic.Scope;
import racefort.dataflow.symbolic.Step;
import racefort.dataflow.symbolic.Term;
import racefort.dataflow.symbolic.View;
import racefort.ir.Attribute;
import racefort.ir.Leaf;
import racefort.ir.Procedure;
import racefort.ir.Seq;
import racefort.ir.Stmt;
import racefort.ir.Variable;

/**
 * What one walk found in a procedure. It holds the procedure's own accesses and links to its
 * callees, whose accesses are fetched only when asked for, one root at a time.
 */
public final class Summary {
  private static final int MOST_SLOTS_A_DUMMY = 24;
  private static final List<Seq<Step>> WHOLE = Seq.of(Seq.of());

  /** An IF, and its condition. */
  public record Test(Stmt.If stmt, Term condition) {}

  /** Something that happens in a scope. */
  record Placed<T>(T what, Scope scope) {}

  private final Effects effects;
  private final int number;
  private final Scope body;
  private final Memory memory;
  private final Map<Root, List<Access>> accesses = new LinkedHashMap<>();
  private final List<CallSite> sites = new ArrayList<>();
  private final List<Placed<Doubt>> doubts = new ArrayList<>();
  private final List<Placed<Root>> writes = new ArrayList<>();
  private final List<Scope> constructs = new ArrayList<>();
  private final Map<Integer, List<Seq<Step>>> changedSlots = new HashMap<>();
  private final Map<Variable, Seq<Extent>> shapes = new HashMap<>();
  private final List<Location> released = new ArrayList<>();
  private final List<Test> testsAroundBarriers = new ArrayList<>(0);
  private final Reach reach = new Reach();
  private @Nullable Evaluator evaluator;
  private @Nullable State exit;

  /** A callee has a number, by which those that reach it know it. */
  Summary(Effects effects, Procedure procedure, int number) {
    this.number = number;
    this.effects = effects;
    this.body = Scope.body(procedure);
    this.memory = new Memory(procedure);
  }

  void walk(Walk.Purpose purpose) {
    Walker walker = new Walker(new Walk(effects, this, purpose));
    evaluator = walker.evaluator();
    exit = walker.run();
  }

  int number() {
    return number;
  }

  public Scope body() {
    return body;
  }

  /** Its OpenMP leaves and DO CONCURRENT loops, each before those in it. */
  public List<Scope> constructs() {
    return constructs;
  }

  /** Whether it or a callee has a directive that orders or divides its caller's team. */
  public boolean synchronizes() {
    return reach.synchronizes;
  }

  /** Whether it or a callee makes tasks in its caller's team. */
  public boolean spawns() {
    return reach.spawns;
  }

  /** Whether tasks are made in a scope, there or by a callee. */
  public boolean spawnsIn(Scope scope) {
    for (Scope construct : constructs) {
      if (construct.isDeferred() && construct.isIn(scope)) {
        return true;
      }
    }
    for (CallSite site : sites) {
      if (site.callee().spawns() && site.scope().isIn(scope)) {
        return true;
      }
    }
    return false;
  }

  /** The roots that it touches itself or hands to a callee. */
  public Set<Root> roots() {
    Set<Root> roots = new LinkedHashSet<>(accesses.keySet());
    for (CallSite site : sites) {
      site.bindings()
          .forEach(binding -> binding.views().forEach(view -> roots.add(view.location().root())));
    }
    return roots;
  }

  /** Its IFs that hold a directive, inside its constructs. */
  public List<Test> testsAroundBarriers() {
    return testsAroundBarriers;
  }

  void add(Access access) {
    Root root = access.location().root();
    accesses.computeIfAbsent(root, key -> new ArrayList<>()).add(access);
    if (isOuter(root)) {
      reach.touch(effects.numberOf(root), access.scope(), body);
    }
  }

  void add(CallSite site) {
    sites.add(site);
    reach.add(site.callee().reach, site.scope(), body);
    for (CallSite.Binding binding : site.bindings()) {
      for (View view : binding.views()) {
        if (isOuter(view.location().root())) {
          reach.touch(effects.numberOf(view.location().root()), site.scope(), body);
        }
      }
    }
  }

  void add(Doubt doubt, Scope scope) {
    doubts.add(new Placed<>(doubt, scope));
  }

  void addConstruct(Scope construct) {
    constructs.add(construct);
    Stmt.Omp omp = construct.omp();
    if (omp != null && Reach.inSameTeam(Objects.requireNonNull(construct.parent()), body)) {
      Leaf leaf = omp.leaf();
      reach.spawns |= construct.isDeferred();
      reach.synchronizes |=
          construct.isDeferred()
              || leaf.isWorksharing()
              || leaf == Leaf.BARRIER
              || leaf == Leaf.TASKWAIT
              || leaf == Leaf.FLUSH
              || leaf == Leaf.LOOP;
    }
  }

  void noteWritten(Location location, Scope scope) {
    Root root = location.root();
    int position = root.positionIn(body.procedure());
    Placed<Root> last = writes.isEmpty() ? null : writes.get(writes.size() - 1);
    if (last == null || last.scope() != scope || !last.what().equals(root)) {
      writes.add(new Placed<>(root, scope));
    }
    if (isOuter(root)) {
      reach.written.set(effects.numberOf(root));
    } else if (position >= 0 && !root.variable().has(Attribute.VALUE)) {
      noteChanged(
          changedSlots.computeIfAbsent(position, key -> new ArrayList<>()), location.slot());
    }
  }

  private static void noteChanged(List<Seq<Step>> slots, Seq<Step> slot) {
    Seq<Step> kept =
        slot.subList(
            0,
            Math.min(
                slot.size(),
                slots.size() < MOST_SLOTS_A_DUMMY
                    ? 4
                    : slot.indexOf(Step.Deref.TARGET) == 0 ? 2 : 1));
    for (Seq<Step> known : slots) {
      if (known.equals(kept)) {
        return;
      }
    }
    slots.add(Seq.copyOf(kept));
  }

  /** The parts of a dummy that it may change. A procedure still being walked may change any. */
  List<Seq<Step>> changedThrough(int position) {
    if (exit == null) {
      Variable dummy = body.procedure().dummies().get(position);
      return dummy.has(Attribute.INTENT_IN) || dummy.has(Attribute.VALUE) ? Seq.of() : WHOLE;
    }
    return changedSlots.getOrDefault(position, Seq.of());
  }

  boolean mayWriteOuter(Root root) {
    return exit == null || reach.written.get(effects.numberOf(root));
  }

  List<Root> writtenOuter() {
    return effects.roots(reach.written);
  }

  /** What a root holds on return. */
  @Nullable Cell leftIn(Root root) {
    return exit == null ? null : memory.cells(exit, root);
  }

  boolean owns(Location target) {
    return exit != null && memory.owns(exit, target);
  }

  Seq<Extent> shapeOf(Variable array) {
    return Objects.requireNonNull(evaluator).shape(array);
  }

  /** Null while it is being walked. */
  @Nullable State exit() {
    return exit;
  }

  /** The locks that it releases without having taken them. */
  List<Location> released() {
    return released;
  }

  Map<Variable, Seq<Extent>> shapes() {
    return shapes;
  }

  Memory memory() {
    return memory;
  }

  Reach reach() {
    return reach;
  }

  List<Access> ownAccesses(Root root) {
    return accesses.getOrDefault(root, Seq.of());
  }

  List<CallSite> sites() {
    return sites;
  }

  List<Placed<Doubt>> doubts() {
    return doubts;
  }

  List<Placed<Root>> writes() {
    return writes;
  }

  /** Takes in what its callees have learnt since, and says whether that was news. */
  boolean catchUp() {
    int before = reach.weight();
    for (CallSite site : sites) {
      reach.add(site.callee().reach, site.scope(), body);
    }
    return reach.weight() != before;
  }

  /** Whether it is reached by association: static, or a host's. */
  boolean isOuter(Root root) {
    return root.scope() == null && (root.isStatic() || root.variable().owner() != body.procedure());
  }
}
