package racefort.dataflow.device;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import racefort.dataflow.Facts;
import racefort.dataflow.calls.Calls;
import racefort.dataflow.sharing.DataSharing;
import racefort.ir.Expr;
import racefort.ir.Procedure;
import racefort.ir.SourceFile;
import racefort.ir.Stmt;
import racefort.ir.Stmts;
import racefort.ir.Variable;

/** The facts that the tracking of all items shares. It is thread-safe. */
final class Offload {
  /** The procedures that mention a name, and whether others are known to lead to one. */
  private record Users(Set<Procedure> mentioning, Map<Procedure, Boolean> leads) {}

  private final Facts facts;
  private final Predicate<SourceFile> offloadsConcurrent;
  private final Map<Procedure, Outline> outlines = new ConcurrentHashMap<>();
  private final Map<String, Users> users = new ConcurrentHashMap<>();

  Offload(Facts facts, Predicate<SourceFile> offloadsConcurrent) {
    this.facts = facts;
    this.offloadsConcurrent = offloadsConcurrent;
  }

  boolean runsOnDevice(Stmt.Concurrent loop) {
    return offloadsConcurrent.test(loop.span().file());
  }

  Calls calls() {
    return facts.calls();
  }

  Outline outline(Procedure procedure) {
    Outline outline = outlines.get(procedure);
    if (outline == null) {
      outline = new Outline(procedure, calls());
      outlines.put(procedure, outline);
    }
    return outline;
  }

  /** Whether a call may touch a variable that it is not handed. */
  boolean mayReach(Procedure callee, Variable variable) {
    if (variable.overlay() != null && variable.overlay().isCommon()) {
      return true;
    }
    return variable.owner() == null && leadsToUser(callee, variable.name());
  }

  /** Whether a local is named in no directive and handed to no procedure that could map it. */
  boolean staysOnHost(Variable local, Procedure owner) {
    List<Expr> exposed = new ArrayList<>();
    Stmts.forEach(
        owner.body(),
        stmt -> {
          DataSharing.clausesOf(stmt).forEach(clause -> exposed.addAll(clause.items()));
          if (stmt instanceof Stmt.Omp omp) {
            Refs.in(omp.body(), exposed::add);
          } else if (stmt instanceof Stmt.Invoke invoke) {
            invoke.call().arguments().forEach(argument -> exposed.add(argument.value()));
          }
        });
    return exposed.stream()
            .noneMatch(each -> each instanceof Expr.Ref ref && ref.base().equals(local))
        && facts.program().proceduresMentioning(local.name()).stream()
            .noneMatch(other -> other.host() == owner);
  }

  /** Whether a procedure, or one that it leads to, mentions a name. */
  private boolean leadsToUser(Procedure start, String name) {
    Users known = users.computeIfAbsent(name, this::findUsers);
    Boolean answer = known.leads.get(start);
    if (answer != null) {
      return answer;
    }
    List<Procedure> pending = new ArrayList<>(List.of(start));
    Set<Procedure> seen = new HashSet<>(pending);
    for (int next = 0; next < pending.size(); next++) {
      Procedure procedure = pending.get(next);
      // Stopping at any that leads on would make the bodies read depend on the order of threads.
      if (known.mentioning.contains(procedure)) {
        known.leads.put(start, true);
        return true;
      }
      for (Procedure callee :
          !known.leads.getOrDefault(procedure, true)
              ? Set.<Procedure>of()
              : facts.locality().callees(procedure)) {
        if (seen.add(callee)) {
          pending.add(callee);
        }
      }
    }
    seen.forEach(procedure -> known.leads.put(procedure, false));
    return false;
  }

  private Users findUsers(String name) {
    return new Users(
        new HashSet<>(facts.program().proceduresMentioning(name)), new ConcurrentHashMap<>());
  }
}
