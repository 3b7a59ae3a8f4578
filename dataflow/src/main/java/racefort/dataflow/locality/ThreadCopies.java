package racefort.dataflow.locality;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import racefort.dataflow.calls.Site;
import racefort.dataflow.sharing.DataSharing;
import racefort.ir.Attribute;
import racefort.ir.Clause;
import racefort.ir.Expr;
import racefort.ir.Leaf;
import racefort.ir.Overlay;
import racefort.ir.Procedure;
import racefort.ir.Span;
import racefort.ir.Stmt;
import racefort.ir.Type;
import racefort.ir.Variable;

/** Finds the regions that read a threadprivate value which not every thread has. */
public final class ThreadCopies {
  /** Why a thread may lack the value. */
  public enum Cause {
    /** Before the region, one thread set its own copy. */
    SET_BEFORE,
    /** In the region, one thread sets its own copy. */
    SET_INSIDE,
    /** An earlier team set it, and this one need not be made of the same threads. */
    OTHER_TEAM,
    /** It is set on the first call, and the flag that tells so is shared. */
    SHARED_FLAG,
    /** Each thread adds to its own copy, and serial code reads only one. */
    PARTIAL_TOTAL
  }

  /**
   * One variable in one region.
   *
   * @param allocation whether what is lacking is its allocation or association
   * @param change what makes the team another, or where the shared flag is flipped
   */
  public record Missing(
      PrivateCopy copy,
      Cause cause,
      boolean allocation,
      Access read,
      Access store,
      @Nullable Span change) {}

  /** The most procedures that are lowered to see whether a name in them is the variable. */
  private static final int MAX_USERS = 12;

  /** Past this many procedures, it is quicker to suspect every call. */
  private static final int MAX_SETTING = 200;

  private final Locality locality;
  private final Reachability namesThreadprivate;
  private final Map<Variable, List<Procedure>> knownUsers = new ConcurrentHashMap<>();
  private final Map<Variable, Predicate<Procedure>> setting = new ConcurrentHashMap<>();

  public ThreadCopies(Locality locality) {
    this.locality = locality;
    namesThreadprivate = new Reachability(locality, outline -> !outline.threadprivates.isEmpty());
  }

  public List<Missing> in(Procedure procedure) {
    Body body = locality.body(procedure);
    List<Missing> found = new ArrayList<>();
    for (DataSharing table : body.tables) {
      if (table.construct() instanceof Stmt.Omp omp
          && omp.leaf() == Leaf.PARALLEL
          && !body.opaque.get(body.start(table))) {
        check(body, table, omp, found);
      }
    }
    return found;
  }

  static boolean copiesIn(Stmt.Omp region, Variable variable) {
    for (Clause clause : region.directive().clauses()) {
      for (Expr item : clause.kind() == Clause.Kind.COPYIN ? clause.items() : List.<Expr>of()) {
        if (item instanceof Expr.Ref ref && Storage.key(ref.base()).equals(Storage.key(variable))) {
          return true;
        }
      }
    }
    return false;
  }

  private void check(Body body, DataSharing table, Stmt.Omp region, List<Missing> found) {
    Outline own = new Outline(body.procedure, region.body(), locality.calls());
    List<Procedure> below = namesThreadprivate.below(own.callees);
    List<Variable> variables = new ArrayList<>(own.threadprivates);
    for (Procedure callee : below) {
      variables.addAll(locality.outline(callee).threadprivates);
    }
    Set<Object> seen = new HashSet<>();
    for (Variable variable : variables) {
      if (!seen.add(Storage.key(variable)) || !Storage.isPlain(variable)) {
        continue;
      }
      PrivateCopy copy = new PrivateCopy(body.procedure, table, variable, variable.name());
      boolean copied = copiesIn(region, variable);
      Missing missing = null;
      if (!copied && variable.hasDescriptor()) {
        missing = judge(body, copy, new Subject(variable, null, null, true), below);
      }
      if (missing == null && !variable.has(Attribute.POINTER)) {
        missing = copied ? null : judgeValue(body, copy, below);
        missing = missing != null ? missing : partialTotal(body, copy);
      }
      if (missing != null) {
        found.add(missing);
      }
    }
  }

  /** A store to one component of a structure says nothing of the others. */
  private @Nullable Missing judgeValue(Body body, PrivateCopy copy, List<Procedure> below) {
    Variable variable = copy.variable();
    Missing whole = judge(body, copy, Subject.of(variable, null), below);
    if (whole != null || !(variable.type() instanceof Type.Derived type)) {
      return whole;
    }
    for (Variable component : setOutside(copy, type, below)) {
      boolean binding = component.hasDescriptor();
      Subject part = new Subject(variable, null, component, binding);
      Missing missing = judge(body, copy.of(part), part, below);
      if (missing != null && missing.read().namesComponent()) {
        return missing;
      }
    }
    return null;
  }

  /** The components that serial code may set, in procedures which the region does not call. */
  private List<Variable> setOutside(PrivateCopy copy, Type.Derived type, List<Procedure> below) {
    Variable variable = copy.variable();
    List<Procedure> outside = new ArrayList<>(users(variable));
    outside.removeAll(below);
    Set<Variable> set = new HashSet<>();
    for (Procedure user : outside.size() > MAX_USERS ? List.<Procedure>of() : outside) {
      Body body = locality.body(user);
      for (Mention mention : body.mentions(variable)) {
        if (mention.mayChange() && body.team(mention.node()) == null) {
          Variable component = Storage.firstComponent(mention.ref());
          if (component != null) {
            set.add(component);
          } else if (user == copy.procedure() || mention.how() == Mention.How.WRITE) {
            return type.definition().components();
          }
        }
      }
    }
    List<Variable> components = new ArrayList<>(type.definition().components());
    components.retainAll(set);
    return components;
  }

  private @Nullable Missing judge(
      Body body, PrivateCopy copy, Subject subject, List<Procedure> below) {
    boolean binding = subject.binding();
    Touches touches = new Touches(new Arguments(locality), body, subject, true);
    Exposure exposure = Exposure.within(touches, copy.table());
    for (Exposure.Read read : exposure.reads()) {
      if (read.kind() == Exposure.Kind.ONE_THREAD
          && read.store() != null
          && read.certainty() == Touch.Certainty.SURE) {
        return new Missing(copy, Cause.SET_INSIDE, binding, read.access(), read.store(), null);
      }
      if (read.isUnset() && !isForPrimary(body, copy.table(), read)) {
        History history = history(touches, copy, below);
        return history == null || history.doubtful
            ? null
            : explain(body, copy, binding, read.access(), history);
      }
    }
    return behindSharedFlag(touches, copy, below);
  }

  /** Null for a saved variable of a callee, which only the threads' own calls can set. */
  private @Nullable History history(Touches touches, PrivateCopy copy, List<Procedure> below) {
    Variable variable = copy.variable();
    if (!Storage.isGlobal(variable) && !Locality.isInternalTo(copy.procedure(), variable)) {
      return null;
    }
    Predicate<Procedure> setters = setting.computeIfAbsent(variable, this::findSetting);
    return new History(touches, copy.table(), setters, new HashSet<>(below));
  }

  private @Nullable Missing behindSharedFlag(
      Touches touches, PrivateCopy copy, List<Procedure> below) {
    boolean binding = touches.subject.binding();
    FirstCallFlag first =
        !binding && Storage.hasInitialValue(touches.subject.last())
            ? null
            : FirstCallFlag.in(touches, copy.table());
    Access read = first == null ? null : first.read();
    if (first == null || read == null) {
      return null;
    }
    History history = history(touches, copy, below);
    return history != null && (history.doubtful || !history.teams.isEmpty())
        ? null
        : new Missing(copy, Cause.SHARED_FLAG, binding, read, first.store(), first.flag().span());
  }

  private @Nullable Missing partialTotal(Body body, PrivateCopy copy) {
    Variable variable = copy.variable();
    if (body.mentions(variable).isEmpty()) {
      return null;
    }
    Touches touches = new Touches(new Arguments(locality), body, Subject.of(variable, null), true);
    PartialTotal total = PartialTotal.after(touches, copy.table());
    return total == null
            || users(variable).size() > MAX_USERS
            || !total.isNeverCombined(touches, users(variable))
        ? null
        : new Missing(copy, Cause.PARTIAL_TOTAL, false, total.read(), total.store(), null);
  }

  /** At least the procedures that name a variable. */
  private List<Procedure> users(Variable variable) {
    return knownUsers.computeIfAbsent(variable, this::findUsers);
  }

  private List<Procedure> findUsers(Variable variable) {
    List<Procedure> users = new ArrayList<>();
    for (Procedure user : locality.program().proceduresMentioning(variable.name())) {
      if (Storage.isGlobal(variable) || Locality.isInternalTo(user, variable)) {
        users.add(user);
      }
    }
    Overlay overlay = variable.overlay();
    if (overlay != null) {
      users.addAll(locality.program().proceduresMentioning(overlay.area().replace("/", "")));
    }
    return users;
  }

  /** Whether the read may be made by the primary thread alone, whose copy is the original. */
  private boolean isForPrimary(Body body, DataSharing table, Exposure.Read read) {
    boolean primary = isForPrimary(body, read.node(), table);
    List<Site> calls = read.access().calls();
    for (int at = 1; at < calls.size(); at++) {
      Body caller = locality.body(calls.get(at).caller());
      primary |= isForPrimary(caller, caller.graph.start(calls.get(at).stmt()), null);
    }
    return primary;
  }

  private boolean isForPrimary(Body body, int node, @Nullable DataSharing team) {
    ThreadValues values = ThreadValues.identities(locality, body, team);
    for (Stmt guard : new Guards(body, team).around(node, body.start(team))) {
      if (Body.leafOf(guard) == Leaf.MASKED
          || (guard instanceof Stmt.If branch
              && values.source(branch.condition(), body.graph.start(guard)) != null)) {
        return true;
      }
    }
    return false;
  }

  private static @Nullable Missing explain(
      Body body, PrivateCopy copy, boolean binding, Access read, History history) {
    if (history.teams.isEmpty()) {
      for (History.Setter setter : history.alone) {
        if (!restoresInitialValue(setter, history.subject.last())) {
          return new Missing(copy, Cause.SET_BEFORE, binding, read, setter.store(), null);
        }
      }
    } else if (history.teams.size() == 1 && history.alone.isEmpty()) {
      History.Setter setter = history.teams.get(0);
      Span change = TeamChange.between(setter, body, copy.table(), history.resizes);
      return change == null
          ? null
          : new Missing(copy, Cause.OTHER_TEAM, binding, read, setter.store(), change);
    }
    History.Setter later = history.teams.isEmpty() ? null : history.betweenRounds(body);
    return later == null
        ? null
        : new Missing(copy, Cause.SET_BEFORE, binding, read, later.store(), null);
  }

  private static boolean restoresInitialValue(History.Setter setter, Variable variable) {
    Stmt stmt = setter.body().stmt(setter.node());
    if (stmt instanceof Stmt.PointerAssign assign) {
      return assign.target() == null;
    }
    Expr initial = variable.initializer();
    if (!(stmt instanceof Stmt.Assign assign) || !Conditions.isConstant(assign.value())) {
      return false;
    }
    return variable.has(Attribute.DATA)
        || (initial != null && Conditions.areEqualConstants(initial, assign.value()));
  }

  /** Tells the procedures that may store to a variable or, by the index, lead to one that does. */
  private Predicate<Procedure> findSetting(Variable variable) {
    if (!Storage.isGlobal(variable)) {
      return procedure -> procedure == variable.owner() || procedure.host() == variable.owner();
    }
    List<Procedure> users = users(variable);
    List<Procedure> found = new ArrayList<>();
    Set<Procedure> seen = new HashSet<>();
    for (Procedure user : users) {
      if ((users.size() > MAX_USERS || mayStore(locality.body(user), variable)) && seen.add(user)) {
        found.add(user);
      }
    }
    for (int next = 0; next < found.size(); next++) {
      if (found.size() > MAX_SETTING) {
        return procedure -> true;
      }
      for (Procedure caller : locality.program().possibleCallers(found.get(next))) {
        if (seen.add(caller)) {
          found.add(caller);
        }
      }
    }
    return seen::contains;
  }

  private static boolean mayStore(Body body, Variable variable) {
    for (Mention mention : body.mentions(variable)) {
      if (mention.mayChange()) {
        return true;
      }
    }
    for (DataSharing table : body.tables) {
      if (table.construct() instanceof Stmt.Omp omp && copiesIn(omp, variable)) {
        return true;
      }
    }
    return false;
  }
}
