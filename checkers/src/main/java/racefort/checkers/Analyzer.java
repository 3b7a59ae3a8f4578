package racefort.checkers;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import racefort.dataflow.Facts;
import racefort.ir.Procedure;
import racefort.ir.Program;

/**
 * Runs every rule over a program. The conflict engine goes through the procedures in order on one
 * thread, while the other rules, and the lowering that both need, use the remaining cores.
 */
public final class Analyzer {
  private static final long STACK_BYTES = 1L << 30;

  private final Program program;
  private final Settings settings;
  private final Facts facts;

  public Analyzer(Program program, Settings settings) {
    this.program = program;
    this.settings = settings;
    this.facts = new Facts(program, settings.library());
  }

  public Facts facts() {
    return facts;
  }

  public Results run() {
    List<Procedure> procedures = program.proceduresWithDirectives();
    Ledger ledger = new Ledger();
    CheckerRun others = new CheckerRun(Checkers.all(facts, settings), procedures);
    RaceRun races = new RaceRun(facts, ledger);
    int helpers = Math.min(Runtime.getRuntime().availableProcessors() - 1, procedures.size() / 8);
    List<Runnable> work = new ArrayList<>(Collections.nCopies(helpers, others));
    work.add(
        () -> {
          races.run(procedures, settings.assumedParallel());
          others.run();
        });
    runAll(work);
    others.addTo(ledger);
    IgnoredDirective.check(program).forEach(ledger::add);
    return ledger.results(program, races.constructs());
  }

  private static void runAll(List<Runnable> work) {
    List<FutureTask<Boolean>> tasks = new ArrayList<>();
    for (Runnable each : work) {
      FutureTask<Boolean> task = new FutureTask<>(each, true);
      tasks.add(task);
      Thread thread = new Thread(null, task, "racefort-analysis", STACK_BYTES);
      thread.setDaemon(true);
      thread.start();
    }
    try {
      for (FutureTask<Boolean> task : tasks) {
        task.get();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("the analysis was interrupted", e);
    } catch (ExecutionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw new IllegalStateException(e.getCause());
    }
  }
}
