package racefort.checkers;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import racefort.dataflow.locality.CopyDoubt;
import racefort.ir.Procedure;
import racefort.ir.Stmt;

/** Runs the rules outside the conflict engine; any number of threads may share the work. */
final class CheckerRun implements Runnable {
  private final List<Checker> checkers;
  private final List<Procedure> procedures;
  private final AtomicInteger next = new AtomicInteger();
  private final Map<Procedure, List<Finding>> findings = new ConcurrentHashMap<>();
  private final Map<Procedure, List<CopyDoubt>> doubts = new ConcurrentHashMap<>();
  private final Map<Procedure, Throwable> failures = new ConcurrentHashMap<>();

  CheckerRun(List<Checker> checkers, List<Procedure> procedures) {
    this.checkers = checkers;
    this.procedures = procedures;
  }

  @Override
  public void run() {
    for (int at = next.getAndIncrement(); at < procedures.size(); at = next.getAndIncrement()) {
      Procedure procedure = procedures.get(at);
      List<Finding> found = new ArrayList<>();
      List<CopyDoubt> doubted = new ArrayList<>();
      for (Checker checker : checkers) {
        try {
          found.addAll(checker.check(procedure, doubted));
        } catch (RuntimeException | StackOverflowError e) {
          failures.putIfAbsent(procedure, e);
        }
      }
      findings.put(procedure, found);
      doubts.put(procedure, doubted);
    }
  }

  void addTo(Ledger ledger) {
    for (Procedure procedure : procedures) {
      findings.getOrDefault(procedure, List.of()).forEach(ledger::add);
      for (CopyDoubt doubt : doubts.getOrDefault(procedure, List.of())) {
        for (Stmt construct : doubt.constructs()) {
          ledger.doubt(construct, Doubts.describe(doubt.doubt(), doubt.copy().variable().name()));
        }
      }
      Throwable failure = failures.get(procedure);
      if (failure != null) {
        ledger.fail(procedure, failure);
      }
    }
  }
}
