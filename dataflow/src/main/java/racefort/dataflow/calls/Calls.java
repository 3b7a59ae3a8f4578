package racefort.dataflow.calls;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import racefort.dataflow.library.Library;
import racefort.dataflow.library.Model;
import racefort.ir.Callee;
import racefort.ir.Expr;
import racefort.ir.Procedure;
import racefort.ir.Program;
import racefort.ir.Stmt;
import racefort.ir.Stmts;
import racefort.ir.Type;
import racefort.ir.Uses;
import racefort.ir.Variable;

/** Who calls whom. Every answer is worked out on first use, from any thread, and kept. */
public final class Calls {
  /** How deep calls are followed. Each restates the way below it, so a chain costs its square. */
  public static final int DEEPEST = 2000;

  private final Program program;
  private final Library library;
  private final Termination termination = new Termination(this);
  private final Map<Procedure, List<Site>> sites = new ConcurrentHashMap<>();
  private final Map<Procedure, List<Site>> callers = new ConcurrentHashMap<>();
  private final Map<Variable, List<Callee>> pointees = new ConcurrentHashMap<>();

  public Calls(Program program, Library library) {
    this.program = program;
    this.library = library;
  }

  /** What a call may run; never empty. */
  public List<Target> targets(Expr.Call call) {
    List<Target> found = new ArrayList<>(1);
    if (call.callee() instanceof Callee.Indirect indirect) {
      Variable pointer = indirect.pointer().last();
      for (Callee callee : pointees(pointer)) {
        addTargets(callee, call, found);
      }
      if (found.isEmpty()
          && pointer.type() instanceof Type.Callable callable
          && callable.signature() != null) {
        found.add(new Target.Declared(callable.signature()));
      }
    } else {
      addTargets(call.callee(), call, found);
    }
    if (found.isEmpty()) {
      found.add(new Target.Unknown(call.callee().name()));
    }
    return found;
  }

  /** The procedures with a body among a call's targets. */
  public List<Procedure> definitions(Expr.Call call) {
    if (call.callee() instanceof Callee.Intrinsic) {
      return List.of();
    }
    List<Procedure> found = new ArrayList<>(1);
    for (Target target : targets(call)) {
      if (target instanceof Target.Defined defined) {
        found.add(defined.procedure());
      }
    }
    return found;
  }

  /** The actual argument for each of the callee's dummies, or null where there is none. */
  public static @Nullable Expr[] bind(Expr.Call call, Procedure callee) {
    List<Variable> dummies = callee.dummies();
    @Nullable Expr[] actuals = new Expr[dummies.size()];
    for (int at = 0; at < call.arguments().size(); at++) {
      Expr.Argument argument = call.arguments().get(at);
      int position = argument.keyword() == null ? at : positionOf(argument.keyword(), dummies);
      if (position < actuals.length) {
        actuals[position] = argument.value();
      }
    }
    return actuals;
  }

  /**
   * The calls that may run a procedure: direct ones, and those through a pointer or dummy in the
   * procedures that name it or are handed it.
   */
  public List<Site> callers(Procedure callee) {
    List<Site> known = callers.get(callee);
    if (known == null) {
      List<Site> found = new ArrayList<>();
      anyCaller(
          callee,
          site -> {
            found.add(site);
            return false;
          });
      known = List.copyOf(found);
      callers.put(callee, known);
    }
    return known;
  }

  /** The calls that a procedure's statements make, intrinsics included, in order. */
  public List<Site> sites(Procedure caller) {
    List<Site> known = sites.get(caller);
    if (known == null) {
      known = sites(caller, caller.body());
      sites.put(caller, known);
    }
    return known;
  }

  /** The calls made in some of a procedure's statements and in those nested in them. */
  public List<Site> sites(Procedure caller, List<Stmt> block) {
    Collector collector = new Collector(caller);
    Stmts.forEach(block, collector::collectOwn);
    return collector.found;
  }

  /** The procedures with a body that some calls may run, directly or not; nearest first. */
  public List<Procedure> reachedFrom(List<Site> first) {
    List<Procedure> reached = new ArrayList<>();
    Set<Procedure> seen = new HashSet<>();
    for (int next = -1; next < reached.size(); next++) {
      for (Site site : next < 0 ? first : sites(reached.get(next))) {
        for (Procedure callee : definitions(site.call())) {
          if (seen.add(callee)) {
            reached.add(callee);
          }
        }
      }
    }
    return reached;
  }

  /** Whether every path through every target ends the program. */
  public boolean neverReturns(Expr.Call call) {
    return termination.neverReturns(call);
  }

  /** The calls that name a procedure themselves. */
  List<Site> directCallers(Procedure callee) {
    List<Site> found = new ArrayList<>();
    for (Procedure caller : program.possibleCallers(callee)) {
      for (Site site : sites(caller)) {
        if (names(site.call().callee(), callee)) {
          found.add(site);
        }
      }
    }
    return found;
  }

  /** Whether one of its {@link #callers} passes a test; those after that one are not lowered. */
  public boolean anyCaller(Procedure callee, Predicate<Site> test) {
    List<Procedure> pending = new ArrayList<>(program.possibleCallers(callee));
    Set<Procedure> seen = new HashSet<>(pending);
    for (int next = 0; next < pending.size(); next++) {
      for (Site site : sites(pending.get(next))) {
        if (mayBe(site.call().callee(), callee)) {
          if (test.test(site)) {
            return true;
          }
        } else if (passes(site.call(), callee)) {
          for (Procedure receiver : definitions(site.call())) {
            if (seen.add(receiver)) {
              pending.add(receiver);
            }
          }
        }
      }
    }
    return false;
  }

  private boolean passes(Expr.Call call, Procedure procedure) {
    for (Expr.Argument argument : call.arguments()) {
      Callee passed = ProcedureValues.calleeOf(argument.value());
      if (passed != null && mayBe(passed, procedure)) {
        return true;
      }
    }
    return false;
  }

  private boolean mayBe(Callee callee, Procedure procedure) {
    if (callee instanceof Callee.Indirect indirect) {
      for (Callee pointee : pointees(indirect.pointer().last())) {
        if (names(pointee, procedure)) {
          return true;
        }
      }
    }
    return names(callee, procedure);
  }

  private static boolean names(Callee callee, Procedure procedure) {
    return callee instanceof Callee.Declared declared && declared.candidates().contains(procedure);
  }

  private List<Callee> pointees(Variable pointer) {
    List<Callee> known = pointees.get(pointer);
    if (known == null) {
      known = new ProcedureValues(program, this).of(pointer);
      pointees.put(pointer, known);
    }
    return known;
  }

  private void addTargets(Callee callee, Expr.Call call, List<Target> found) {
    if (callee instanceof Callee.Declared declared) {
      for (Procedure candidate : declared.candidates()) {
        found.add(targetOf(candidate, declared.name(), call));
      }
      return;
    }
    String name = callee.name();
    Model model = callee instanceof Callee.Intrinsic ? library.intrinsic(name) : library.find(name);
    found.add(model == null ? new Target.Unknown(name) : new Target.Modelled(model.forCall(call)));
  }

  private Target targetOf(Procedure candidate, String spelling, Expr.Call call) {
    Model model;
    if (candidate.hasBody()) {
      model = library.replacing(candidate.name(), candidate.dummies().size());
    } else {
      model = library.find(candidate.name());
    }
    model = model != null ? model : library.supplied(spelling);
    if (model != null) {
      return new Target.Modelled(model.forCall(call));
    }
    return candidate.hasBody() && !candidate.has(Procedure.Trait.HAS_VARIANTS)
        ? new Target.Defined(candidate)
        : new Target.Declared(candidate);
  }

  private static int positionOf(String keyword, List<Variable> dummies) {
    int position = 0;
    while (position < dummies.size() && !dummies.get(position).name().equals(keyword)) {
      position++;
    }
    return position;
  }

  /** The calls that a statement makes itself, without those nested in it. */
  static List<Site> ownSites(Procedure caller, Stmt stmt) {
    Collector collector = new Collector(caller);
    collector.collectOwn(stmt);
    return collector.found;
  }

  private static final class Collector extends Uses {
    private final Procedure caller;
    private final List<Site> found = new ArrayList<>();
    private @Nullable Stmt current;

    Collector(Procedure caller) {
      this.caller = caller;
    }

    void collectOwn(Stmt stmt) {
      current = stmt;
      visit(stmt);
      if (stmt instanceof Stmt.Concurrent loop) {
        read(loop.mask());
      } else if (stmt instanceof Stmt.Forall loop) {
        read(loop.mask());
      }
    }

    @Override
    public void use(Expr.Ref ref, Mode mode) {}

    @Override
    public void call(Expr.Call call) {
      found.add(new Site(caller, Objects.requireNonNull(current), call));
    }
  }
}
