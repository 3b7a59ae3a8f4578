package racefort.dataflow.locality;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import racefort.dataflow.sharing.DataSharing;
import racefort.ir.Attribute;
import racefort.ir.Home;
import racefort.ir.Leaf;
import racefort.ir.Procedure;
import racefort.ir.Stmt;
import racefort.ir.Stmts;
import racefort.ir.Variable;

/** Finds the locks and critical sections at which a thread waits for ever, or on nothing. */
public final class LockMisuses {
  /** What is wrong. */
  public enum Fault {
    NOT_INITIALIZED,
    NOT_RELEASED,
    TAKEN_TWICE,
    CRITICAL_REENTERED
  }

  /**
   * One fault.
   *
   * @param table the leaf from which it was found
   * @param name the lock's designator, or the critical section's name
   * @param taken where it is taken
   * @param other where it is taken again, or left behind, or declared
   */
  public record Misuse(
      DataSharing table,
      Procedure procedure,
      Fault fault,
      String name,
      Access taken,
      Access other) {}

  private final Locality locality;
  private final Reachability usesLocks;
  private final Memo<List<LockSteps.Step>> summaries = new Memo<>();
  private final Map<String, DirectiveSearch> criticals = new ConcurrentHashMap<>();
  private final Map<List<Variable>, Boolean> initialized = new ConcurrentHashMap<>();

  public LockMisuses(Locality locality) {
    this.locality = locality;
    usesLocks = new Reachability(locality, outline -> outline.usesLocks);
  }

  public List<Misuse> in(Procedure procedure) {
    Body body = locality.body(procedure);
    List<Misuse> found = new ArrayList<>();
    Set<Procedure> seen = new HashSet<>();
    for (DataSharing table : body.tables) {
      if (table.construct() instanceof Stmt.Omp omp) {
        if (omp.leaf() == Leaf.CRITICAL) {
          checkCritical(body, table, omp.directive().name(), found);
        }
        if (!isInConstruct(table)) {
          checkLocks(body, table, seen, found);
        }
      }
    }
    return found;
  }

  private static boolean isInConstruct(DataSharing table) {
    DataSharing outer = table.enclosing();
    return outer != null && (Stmts.isConstruct(outer.construct()) || isInConstruct(outer));
  }

  private void checkCritical(Body body, DataSharing table, String name, List<Misuse> found) {
    Access again =
        criticals
            .computeIfAbsent(name, this::searchFor)
            .between(body, body.start(table), body.end(table));
    if (again != null) {
      Access first = Access.at(table.construct().span(), name);
      found.add(new Misuse(table, body.procedure, Fault.CRITICAL_REENTERED, name, first, again));
    }
  }

  private DirectiveSearch searchFor(String name) {
    return new DirectiveSearch(
        locality,
        omp -> omp.leaf() == Leaf.CRITICAL && omp.directive().name().equals(name),
        new Reachability(locality, outline -> outline.criticals.contains(name)),
        true);
  }

  private void checkLocks(Body body, DataSharing table, Set<Procedure> seen, List<Misuse> found) {
    // Around an orphaned directive, the whole procedure may be run by the team.
    DataSharing scope = Stmts.isConstruct(table.construct()) ? table : null;
    Outline own = scope == null ? locality.outline(body.procedure) : null;
    if (own != null && !((own.meetsTeam || own.usesLocks) && seen.add(body.procedure))) {
      return;
    }
    check(table, body, scope, found);
    Set<Procedure> callees = new LinkedHashSet<>();
    for (Body.Call call : body.calls(body.start(scope), body.end(scope))) {
      callees.addAll(locality.calls().definitions(call.site().call()));
    }
    for (Procedure callee : usesLocks.below(callees)) {
      if (seen.add(callee)) {
        check(table, locality.body(callee), null, found);
      }
    }
  }

  private void check(
      DataSharing table, Body body, @Nullable DataSharing scope, List<Misuse> found) {
    List<LockSteps.Step> steps =
        new LockSteps(locality, usesLocks, summaries)
            .between(body, body.start(scope), body.end(scope));
    Set<String> reported = new HashSet<>();
    for (LockSteps.Step step : steps) {
      Access taken = step.keeps() != null ? step.keeps() : step.takes();
      String name = step.lock().name();
      if (taken != null && isUninitialized(body, step) && reported.add(name)) {
        Access declared = Access.at(step.lock().root().declaration(), name);
        found.add(new Misuse(table, body.procedure, Fault.NOT_INITIALIZED, name, taken, declared));
      }
      if (step.keeps() != null) {
        Holding holding = new Holding(locality, body, steps, step);
        Access again = holding.takenAgain();
        Access left = again == null ? holding.leftHeld() : null;
        if (again != null) {
          found.add(
              new Misuse(table, body.procedure, Fault.TAKEN_TWICE, name, step.keeps(), again));
        } else if (left != null) {
          found.add(
              new Misuse(table, body.procedure, Fault.NOT_RELEASED, name, step.keeps(), left));
        }
      }
    }
  }

  private boolean isUninitialized(Body body, LockSteps.Step step) {
    Variable root = step.lock().root();
    Subject subject = new Subject(root, null, step.lock().component(), false);
    DataSharing owner = Body.owner(body.context(step.node()), root);
    return Storage.isPlain(root)
        && !(root.home() instanceof Home.Dummy)
        && !root.has(Attribute.POINTER)
        && (owner == null || !owner.entry(root).sharing().startsUndefined())
        && !initialized.computeIfAbsent(List.of(root, subject.last()), key -> mayBeSet(subject));
  }

  private boolean mayBeSet(Subject subject) {
    Variable root = subject.variable();
    Set<Procedure> users = new LinkedHashSet<>();
    Procedure owner = root.owner();
    for (String name : List.of(root.name(), "omp_init_lock", "omp_init_nest_lock")) {
      for (Procedure user : locality.program().proceduresMentioning(name)) {
        if (Storage.isGlobal(root) || user == owner || user.host() == owner) {
          users.add(user);
        }
      }
    }
    Arguments arguments = new Arguments(locality);
    for (Procedure user : users) {
      Body body = locality.body(user);
      if (!body.opaque.isEmpty() || new Touches(arguments, body, subject, false).setsByName()) {
        return true;
      }
    }
    return false;
  }
}
