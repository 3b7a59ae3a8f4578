package racefort.dataflow.locality;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import racefort.dataflow.Facts;
import racefort.dataflow.calls.Calls;
import racefort.dataflow.calls.Site;
import racefort.dataflow.sharing.DataSharing;
import racefort.ir.Callee;
import racefort.ir.Expr;
import racefort.ir.Procedure;
import racefort.ir.Program;
import racefort.ir.Stmt;
import racefort.ir.Variable;

/** What the locality analyses of one program share. It is thread-safe, and does nothing eagerly. */
public final class Locality {
  final Memo<Touch> touches = new Memo<>();
  final LaterReads laterReads = new LaterReads(this);

  private final Facts facts;
  private final Map<Procedure, Body> bodies = new ConcurrentHashMap<>();
  private final Map<Procedure, Outline> outlines = new ConcurrentHashMap<>();
  private final Map<Procedure, List<PrivateCopy>> copies = new ConcurrentHashMap<>();
  private final Map<Object, Reachability> users = new ConcurrentHashMap<>();

  public Locality(Facts facts) {
    this.facts = facts;
  }

  /**
   * Whether a call may read the value that a variable had on entry. False is certain: on every path
   * all of it is defined before any of it is read.
   */
  public boolean mayReadBeforeWriting(Procedure procedure, Variable variable) {
    Body body = body(procedure);
    return new Liveness(this, body, variable, null).after(body.graph.entry(), false);
  }

  /**
   * Whether the value that a variable has when a statement of the procedure ends may be read later,
   * by the procedure or after it returns. False is certain.
   */
  public boolean mayBeReadAfter(Procedure procedure, Stmt construct, Variable variable) {
    Body body = body(procedure);
    int end = body.graph.end(construct);
    DataSharing owner = Body.owner(body.context(end), variable);
    return new Liveness(this, body, variable, owner).after(end, true);
  }

  /** The procedures with a body that one may call directly. Callers only read the set. */
  public Set<Procedure> callees(Procedure procedure) {
    return outline(procedure).callees;
  }

  Program program() {
    return facts.program();
  }

  Calls calls() {
    return facts.calls();
  }

  Body body(Procedure procedure) {
    Body known = bodies.get(procedure);
    if (known == null) {
      bodies.putIfAbsent(procedure, new Body(procedure));
      known = Objects.requireNonNull(bodies.get(procedure));
    }
    return known;
  }

  List<PrivateCopy> copies(Procedure procedure) {
    return copies.computeIfAbsent(procedure, each -> PrivateCopy.in(body(each)));
  }

  Outline outline(Procedure procedure) {
    Outline known = outlines.get(procedure);
    if (known == null) {
      known = new Outline(procedure, procedure.body(), calls());
      outlines.put(procedure, known);
    }
    return known;
  }

  /** Whether a call may get at a variable without being handed it. */
  boolean reaches(Site site, Variable variable) {
    if (isInternalTo(site.caller(), variable) && !callsInternal(site.call())) {
      return false;
    }
    Object key = Storage.key(variable);
    return users
        .computeIfAbsent(key, unused -> new Reachability(this, each -> each.outer.contains(key)))
        .from(site.call());
  }

  /** Whether, among the callees of a procedure, only internal ones can name a variable. */
  static boolean isInternalTo(Procedure procedure, Variable variable) {
    return !Storage.isGlobal(variable)
        && (variable.owner() == procedure || variable.owner() == procedure.host());
  }

  static boolean callsInternal(Expr.Call call) {
    if (call.callee() instanceof Callee.Declared declared) {
      for (Procedure candidate : declared.candidates()) {
        if (candidate.host() != null && candidate.hasBody()) {
          return true;
        }
      }
    }
    return false;
  }

  /** Whether a call hands over an internal procedure, which can then use its host's variables. */
  static boolean passesInternal(Expr.Call call) {
    for (Expr.Argument argument : call.arguments()) {
      if (argument.value() instanceof Expr.ProcedureName name
          && name.callee() instanceof Callee.Declared declared
          && declared.candidates().get(0).host() != null) {
        return true;
      }
    }
    return false;
  }
}
