package racefort.checkers;

import java.util.ArrayList;
import java.util.List;
import racefort.checkers.Finding.Label;
import racefort.dataflow.locality.Locality;
import racefort.dataflow.locality.PrivateCopy;
import racefort.dataflow.locality.ThreadCopies;
import racefort.ir.Attribute;
import racefort.ir.Procedure;

/** A threadprivate value or allocation that only one thread has, or that need not persist. */
final class ThreadprivateUndefined implements Checker {
  private final ThreadCopies copies;

  ThreadprivateUndefined(Locality locality) {
    copies = new ThreadCopies(locality);
  }

  @Override
  public List<Finding> check(Procedure procedure) {
    List<Finding> findings = new ArrayList<>();
    for (ThreadCopies.Missing missing : copies.in(procedure)) {
      PrivateCopy copy = missing.copy();
      String name = copy.designator();
      String set =
          !missing.allocation()
              ? "set"
              : copy.variable().has(Attribute.POINTER) ? "associated" : "allocated";
      LocalityWording wording = new LocalityWording(copy);
      boolean partial = missing.cause() == ThreadCopies.Cause.PARTIAL_TOTAL;
      Label primary =
          wording.at(
              missing.read(),
              partial ? "the initial thread's copy is read" : "each thread's own copy is used");
      String message;
      String advice;
      if (missing.cause() == ThreadCopies.Cause.SET_BEFORE) {
        message =
            "all threads use the threadprivate '"
                + name
                + "', but only one thread's copy was "
                + set;
        advice =
            "add 'copyin("
                + copy.variable().name()
                + ")', or have it "
                + set
                + " inside the region by every thread";
        wording.also(missing.store(), set + " here, for one thread").repair(copy, "copyin", "");
      } else if (missing.cause() == ThreadCopies.Cause.SET_INSIDE) {
        message =
            "all threads use the threadprivate '"
                + name
                + "', but only one thread's copy is "
                + set;
        advice =
            "have it "
                + set
                + " by every thread, or in a 'single' with 'copyprivate("
                + copy.variable().name()
                + ")'";
        wording.also(missing.store(), set + " here, for one thread");
      } else if (missing.cause() == ThreadCopies.Cause.SHARED_FLAG) {
        message =
            "the threadprivate '"
                + name
                + "' is "
                + set
                + " under a shared first-call flag, so only the first thread's copy is";
        advice = "make the flag threadprivate too";
        wording
            .label(missing.store().span(), set + " here, by the first thread to come")
            .label(missing.change(), "after this, the other threads skip it");
      } else if (partial) {
        message =
            "each thread accumulates in its own copy of the threadprivate '"
                + name
                + "', but only one copy is read";
        advice =
            "combine the copies of '"
                + name
                + "' in the region, or drop 'threadprivate' and use a reduction";
        wording.label(missing.store().span(), "each thread adds its share here");
      } else {
        message =
            "the threadprivate '"
                + name
                + "' was "
                + set
                + " by another team, so its copies need not have lasted";
        advice =
            "give both regions the same number of threads and nest neither, or have it "
                + set
                + " again in this one";
        wording
            .also(missing.store(), set + " here by the earlier team")
            .label(missing.change(), "this makes the teams differ");
      }
      findings.add(
          wording.finding(Rule.THREADPRIVATE_UNDEFINED, Level.WARNING, message, primary, advice));
    }
    return findings;
  }
}
