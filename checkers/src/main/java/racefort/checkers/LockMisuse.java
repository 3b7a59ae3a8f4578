package racefort.checkers;

import java.util.ArrayList;
import java.util.List;
import racefort.checkers.Finding.Label;
import racefort.dataflow.locality.Locality;
import racefort.dataflow.locality.LockMisuses;
import racefort.ir.Procedure;

/** A lock not initialized, not released or taken twice, or a critical section entered again. */
final class LockMisuse implements Checker {
  private final LockMisuses misuses;

  LockMisuse(Locality locality) {
    misuses = new LockMisuses(locality);
  }

  @Override
  public List<Finding> check(Procedure procedure) {
    List<Finding> findings = new ArrayList<>();
    for (LockMisuses.Misuse misuse : misuses.in(procedure)) {
      findings.add(finding(misuse));
    }
    return findings;
  }

  private static Finding finding(LockMisuses.Misuse misuse) {
    String name = "'" + misuse.name() + "'";
    boolean critical = misuse.fault() == LockMisuses.Fault.CRITICAL_REENTERED;
    LocalityWording wording =
        new LocalityWording(misuse.table(), misuse.procedure(), critical ? "" : misuse.name());
    return switch (misuse.fault()) {
      case NOT_INITIALIZED ->
          wording
              .also(misuse.taken(), "taken here")
              .finding(
                  Rule.LOCK_MISUSE,
                  Level.ERROR,
                  "the lock " + name + " is used but never initialized",
                  new Label(misuse.other().span(), "never passed to an initializing routine"),
                  "call omp_init_lock, or omp_init_nest_lock, on " + name + " before the region");
      case NOT_RELEASED ->
          wording
              .also(misuse.other(), "a thread gets out of this with the lock held")
              .finding(
                  Rule.LOCK_MISUSE,
                  Level.ERROR,
                  "the lock "
                      + name
                      + " is not released on every path, so the next thread waits for ever",
                  wording.at(misuse.taken(), "taken"),
                  "release " + name + " on every way out");
      case TAKEN_TWICE ->
          wording
              .also(misuse.taken(), "first taken here")
              .finding(
                  Rule.LOCK_MISUSE,
                  Level.ERROR,
                  "a thread that holds the lock " + name + " waits for it again, for ever",
                  wording.at(misuse.other(), "taken again"),
                  "release " + name + " first, or make it a nestable lock");
      case CRITICAL_REENTERED ->
          wording
              .also(misuse.taken(), "first entered here")
              .finding(
                  Rule.LOCK_MISUSE,
                  Level.ERROR,
                  "a thread inside "
                      + (misuse.name().isEmpty()
                          ? "the unnamed critical section"
                          : "the critical section " + name)
                      + " waits to enter it again, for ever",
                  wording.at(misuse.other(), "entered again"),
                  "move the inner section out of the outer one, or give them different names");
    };
  }
}
