package racefort.checkers;

import java.util.ArrayList;
import java.util.List;
import racefort.checkers.Finding.Label;
import racefort.dataflow.locality.CopyDoubt;
import racefort.dataflow.locality.Locality;
import racefort.dataflow.locality.PrivateCopy;
import racefort.dataflow.locality.SplitFills;
import racefort.dataflow.locality.UnsetCopies;
import racefort.dataflow.sharing.DataSharing;
import racefort.ir.Procedure;
import racefort.ir.Stmt;

/** A private or LOCAL copy that is read before it is set. */
final class PrivateUninitialized implements Checker {
  private final UnsetCopies copies;
  private final SplitFills fills;

  PrivateUninitialized(Locality locality) {
    copies = new UnsetCopies(locality);
    fills = new SplitFills(locality);
  }

  @Override
  public List<Finding> check(Procedure procedure) {
    return check(procedure, new ArrayList<>());
  }

  @Override
  public List<Finding> check(Procedure procedure, List<CopyDoubt> doubts) {
    List<Finding> findings = new ArrayList<>();
    for (UnsetCopies.Unset unset : copies.in(procedure, doubts)) {
      PrivateCopy copy = unset.copy();
      LocalityWording wording = new LocalityWording(copy);
      Label primary = wording.at(unset.read(), "read");
      boolean declared = copy.variable().declaration().equals(unset.original());
      wording
          .cause(
              copy,
              unset.cause() == UnsetCopies.Cause.RUNNING_TOTAL
                  ? "each copy starts afresh"
                  : "each copy starts undefined")
          .also(unset.store(), storeText(unset))
          .label(
              unset.original(),
              declared ? "only the original has a value" : "this sets only the original");
      Level level = unset.certain() ? Level.ERROR : Level.WARNING;
      String advice = advise(unset, wording);
      findings.add(
          wording.finding(Rule.PRIVATE_UNINITIALIZED, level, message(unset), primary, advice));
    }
    for (SplitFills.Split split : fills.in(procedure)) {
      findings.add(finding(split, procedure));
    }
    return findings;
  }

  private static Finding finding(SplitFills.Split split, Procedure procedure) {
    String name = split.array().name();
    LocalityWording wording =
        new LocalityWording(split.team(), procedure, name).approach(split.approach());
    Label primary = wording.at(split.read(), "other threads' elements are read");
    wording.also(split.store(), "each thread sets only the elements of its own iterations");
    PrivateCopy copy = split.copy();
    if (copy == null) {
      wording.label(split.array().declaration(), "each thread's call has its own");
    } else {
      wording.cause(copy, "each thread has its own").repair(copy, "shared", "");
    }
    return wording.finding(
        Rule.PRIVATE_UNINITIALIZED,
        Level.WARNING,
        "each thread fills only a part of its own '" + name + "', and then reads the rest",
        primary,
        copy == null
            ? "declare '"
                + name
                + "' outside the parallel region, and pass it in as a shared argument"
            : "share '" + name + "', since the threads fill it together");
  }

  private static String message(UnsetCopies.Unset unset) {
    String subject =
        (unset.partOfScratch() && unset.copy().designator().equals(unset.copy().variable().name())
                ? "a part of the "
                : "the ")
            + LocalityWording.adjective(unset.copy())
            + " copy of '"
            + unset.copy().designator()
            + "'";
    return switch (unset.cause()) {
      case NEVER_SET ->
          subject + (unset.stored() ? " is read before it is set" : " is read but never set");
      case UPDATED -> subject + " is updated without being given a first value";
      case CARRIED ->
          subject + " is read before it is set, as if an earlier iteration had left a value";
      case ONE_THREAD -> "one thread sets " + subject + ", and the others read theirs unset";
      case SOMETIMES ->
          subject + " is set only under a condition, and read whether or not that held";
      case LAST_MATCH ->
          subject
              + " is set only under a condition, and copied out even if the last iteration did not set it";
      case RUNNING_TOTAL ->
          subject
              + " holds only one thread's part of the reduction, but is used as a running total";
    };
  }

  private static String storeText(UnsetCopies.Unset unset) {
    return switch (unset.cause()) {
      case CARRIED -> "set only here, too late";
      case ONE_THREAD -> "set here by one thread";
      case RUNNING_TOTAL -> "each thread adds only its own iterations";
      default -> "not always set here";
    };
  }

  private static String advise(UnsetCopies.Unset unset, LocalityWording wording) {
    PrivateCopy copy = unset.copy();
    String name = copy.variable().name();
    Stmt construct = copy.table().construct();
    boolean concurrent = construct instanceof Stmt.Concurrent;
    String first = concurrent ? "local_init" : "firstprivate";
    boolean loop = concurrent || !DataSharing.associatedLoops((Stmt.Omp) construct).isEmpty();
    String setInside =
        "set '" + name + "' at the start of " + (loop ? "each iteration" : "the construct");
    if (unset.cause() == UnsetCopies.Cause.ONE_THREAD) {
      return "set '" + name + "' in a 'single' with 'copyprivate(" + name + ")', or share it";
    }
    if (unset.cause() == UnsetCopies.Cause.LAST_MATCH) {
      return "use 'lastprivate(conditional: " + name + ")', or a reduction";
    }
    if (unset.cause() == UnsetCopies.Cause.RUNNING_TOTAL) {
      return "use an 'inscan' reduction with a 'scan' directive, or work out the running totals in a serial loop";
    }
    if (unset.original() == null) {
      return setInside;
    }
    if (!unset.reduction().isEmpty()) {
      wording.repair(copy, "reduction", unset.reduction());
      return "use '"
          + (concurrent ? "reduce(" : "reduction(")
          + unset.reduction()
          + ":"
          + name
          + ")' instead";
    }
    if (!unset.stored() && copy.hidesThreadsOwn()) {
      return "drop '" + name + "' from this clause, since each thread already has its own";
    }
    if (unset.partOfScratch()) {
      wording.repair(copy, first, "");
      return "use '" + first + "(" + name + ")', or set that part inside the construct too";
    }
    if (!unset.stored()) {
      wording.repair(copy, first, "").repair(copy, "shared", "");
      return "share '"
          + name
          + "', since the construct only reads it, or use '"
          + first
          + "("
          + name
          + ")'";
    }
    if (loop && unset.wanted()) {
      return "use a reduction if '"
          + name
          + "' is a total or an extreme; if it is a position, work it out from the loop index";
    }
    if (loop && !concurrent && unset.cause() != UnsetCopies.Cause.SOMETIMES) {
      return setInside
          + ", from the loop index if it counts; 'firstprivate' would start each thread from the same value";
    }
    wording.repair(copy, first, "");
    return "use '" + first + "(" + name + ")', or " + setInside;
  }
}
