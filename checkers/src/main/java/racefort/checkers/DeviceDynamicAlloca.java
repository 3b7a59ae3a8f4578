package racefort.checkers;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import racefort.checkers.Finding.Label;
import racefort.dataflow.Facts;
import racefort.dataflow.calls.CallGraph;
import racefort.dataflow.calls.Calls;
import racefort.dataflow.calls.Node;
import racefort.dataflow.device.DynamicStorage;
import racefort.dataflow.device.DynamicStorages;
import racefort.ir.Home;
import racefort.ir.Leaf;
import racefort.ir.Procedure;
import racefort.ir.Stmt;
import racefort.ir.Stmts;
import racefort.ir.Type;
import racefort.ir.Variable;

/** Storage of run-time size in code that runs, or may be compiled to run, on a device. */
final class DeviceDynamicAlloca implements Checker {
  private static final String SLICE =
      "one slice an iteration of a work array allocated outside the construct";

  private final Calls calls;
  private final Settings settings;
  private final DynamicStorages storages;

  DeviceDynamicAlloca(Facts facts, Settings settings) {
    this.calls = facts.calls();
    this.settings = settings;
    this.storages = new DynamicStorages(calls);
  }

  @Override
  public List<Finding> check(Procedure procedure) {
    List<Finding> findings = new ArrayList<>();
    for (Stmt outermost : Stmts.outermostConstructs(procedure.body())) {
      search(outermost, outermost, procedure, findings);
    }
    if (procedure.has(Procedure.Trait.DECLARE_TARGET)) {
      List<Procedure> compiled = new ArrayList<>(List.of(procedure));
      compiled.addAll(calls.reachedFrom(calls.sites(procedure)));
      Label reason = new Label(procedure.span(), "compiled for the device");
      for (Procedure each : compiled) {
        for (DynamicStorage storage : storages.in(each)) {
          findings.add(finding(storage, Level.WARNING, reason, List.of(), null));
        }
      }
    }
    return findings;
  }

  private void search(Stmt stmt, Stmt outermost, Procedure procedure, List<Finding> findings) {
    if (stmt instanceof Stmt.Concurrent
        || (stmt instanceof Stmt.Omp omp && omp.leaf() == Leaf.TARGET)) {
      report((Stmt.Nest) stmt, outermost, procedure, findings);
      return;
    }
    for (List<Stmt> block : stmt.blocks()) {
      for (Stmt nested : block) {
        search(nested, outermost, procedure, findings);
      }
    }
  }

  private void report(
      Stmt.Nest construct, Stmt outermost, Procedure procedure, List<Finding> findings) {
    boolean offloaded =
        construct instanceof Stmt.Omp || settings.offloadsConcurrent(construct.span().file());
    Level level = offloaded ? Level.WARNING : Level.NOTE;
    Label reason =
        new Label(construct.span(), offloaded ? "runs on the device" : "may be compiled for a GPU");
    Stmt judged = offloaded ? outermost : null;
    for (DynamicStorage storage : storages.in(construct, procedure)) {
      findings.add(finding(storage, level, reason, List.of(), judged));
    }
    CallGraph graph = null;
    for (Procedure callee : calls.reachedFrom(calls.sites(procedure, construct.body()))) {
      for (DynamicStorage storage : storages.in(callee)) {
        if (graph == null) {
          graph = CallGraph.below(calls, new Node.Construct(procedure, construct));
        }
        List<Label> flow = new ArrayList<>();
        flow.add(new Label(construct.span(), Stmts.describe(construct)));
        for (CallGraph.Step step : graph.contexts(callee).get(0).path()) {
          flow.add(Flows.call(step.site().call(), step.callee()));
        }
        flow.add(new Label(storage.span(), "allocated"));
        findings.add(finding(storage, level, reason, List.of(flow), judged));
      }
    }
  }

  private static Finding finding(
      DynamicStorage storage,
      Level level,
      Label reason,
      List<List<Label>> flows,
      @Nullable Stmt construct) {
    List<Label> related = new ArrayList<>();
    if (storage.size() != null) {
      related.add(new Label(storage.size(), "not a constant size"));
    }
    related.add(reason);
    String who =
        level == Level.NOTE
            ? "on a GPU, each thread would allocate "
            : "each device thread allocates ";
    return new Finding(
        Rule.DEVICE_DYNAMIC_ALLOCA,
        level,
        who + what(storage) + ", whose size is known only at run time",
        storage.name(),
        List.of(),
        storage.procedure().name(),
        new Label(storage.span(), when(storage)),
        related,
        flows,
        advice(storage),
        List.of(),
        construct == null ? List.of() : List.of(construct.span()));
  }

  private static String what(DynamicStorage storage) {
    String name = "'" + storage.name() + "'";
    return switch (storage.kind()) {
      case AUTOMATIC ->
          (isString(storage) ? "the automatic string " : "the automatic array ") + name;
      case FUNCTION_RESULT -> "the result of '" + storage.procedure().name() + "'";
      case PRIVATE_COPY -> "a private copy of " + name;
      case EXPRESSION -> "a temporary array";
      case PACKED_SECTION, OVERLAP -> "a temporary copy of " + name;
    };
  }

  private static String when(DynamicStorage storage) {
    return switch (storage.kind()) {
      case AUTOMATIC, FUNCTION_RESULT ->
          isInBlock(storage)
              ? "allocated each time the BLOCK is entered"
              : "allocated on each call";
      case PRIVATE_COPY -> "copied for each thread";
      case EXPRESSION -> "this value is held in a temporary";
      case PACKED_SECTION -> "not contiguous, so it is copied for the call";
      case OVERLAP -> "held in a temporary, because it overlaps the left side";
    };
  }

  /** Hoisting alone would let iterations share the storage, so no advice stops there. */
  private static String advice(DynamicStorage storage) {
    String name = "'" + storage.name() + "'";
    return switch (storage.kind()) {
      case AUTOMATIC ->
          isString(storage)
              ? "give " + name + " a constant length"
              : "give "
                  + name
                  + " a constant bound, or "
                  + (isInBlock(storage) ? "use " : "pass in ")
                  + SLICE
                  + "; do not just move it out, or the iterations will share it";
      case FUNCTION_RESULT ->
          "give the result a constant size, or make '"
              + storage.procedure().name()
              + "' a subroutine that fills "
              + SLICE;
      case PRIVATE_COPY ->
          "give "
              + name
              + " a constant bound, or use "
              + SLICE
              + "; do not just drop the clause, or the iterations will share it";
      case EXPRESSION, OVERLAP -> "write it as a loop over elements, or build it in " + SLICE;
      case PACKED_SECTION ->
          "make the dummy argument assumed-shape, or order the dimensions of "
              + name
              + " so that the section is contiguous";
    };
  }

  private static boolean isString(DynamicStorage storage) {
    Variable variable = storage.variable();
    return variable != null && variable.rank() == 0 && variable.type() instanceof Type.Text;
  }

  private static boolean isInBlock(DynamicStorage storage) {
    return storage.variable() != null && storage.variable().home() instanceof Home.Block;
  }
}
