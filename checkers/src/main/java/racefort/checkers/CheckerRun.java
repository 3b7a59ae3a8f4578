package racefort.checkers;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import racefort.ir.Procedure;

/** Runs the rules outside the conflict engine; any number of threads may share the work. */
final class CheckerRun implements Runnable {
  private final List<Checker> checkers;
  private final List<Procedure> procedures;
  private final AtomicInteger next = new AtomicInteger();
  private final Map<Procedure, List<Finding>> findings = new ConcurrentHashMap<>();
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
      for (Checker checker : checkers) {
        try {
          found.addAll(checker.check(procedure));
        } catch (RuntimeException | StackOverflowError e) {
          failures.putIfAbsent(procedure, e);
        }
      }
      findings.put(procedure, found);
    }
  }

  void addTo(Ledger ledger) {
    for (Procedure procedure : procedures) {
      findings.getOrDefault(procedure, List.of()).forEach(ledger::add);
      Throwable failure = failures.get(procedure);
      if (failure != null) {
        ledger.fail(procedure, failure);
      }
    }
  }
}
