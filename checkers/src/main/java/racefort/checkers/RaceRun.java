package racefort.checkers;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import racefort.checkers.races.RaceRules;
import racefort.checkers.races.TaskLifetime;
import racefort.dataflow.Facts;
import racefort.dataflow.effects.Doubt;
import racefort.dataflow.races.Conflict;
import racefort.dataflow.races.RaceAnalysis;
import racefort.ir.Overlay;
import racefort.ir.Procedure;
import racefort.ir.Stmt;
import racefort.ir.Stmts;
import racefort.ir.Variable;

/** Runs the conflict engine over a program, and enters what it finds in a ledger. */
final class RaceRun {
  private final Facts facts;
  private final Ledger ledger;
  private final RaceRules rules;
  private final Map<Procedure, List<Stmt>> constructs = new LinkedHashMap<>();
  private final Set<Procedure> reached = new HashSet<>();
  private final Set<List<Object>> reported = new HashSet<>();
  private RaceAnalysis analysis;

  RaceRun(Facts facts, Ledger ledger) {
    this.facts = facts;
    this.ledger = ledger;
    this.rules = new RaceRules(facts);
    this.analysis = new RaceAnalysis(facts);
  }

  Map<Procedure, List<Stmt>> constructs() {
    return constructs;
  }

  void run(List<Procedure> procedures, List<String> assumedParallel) {
    for (Procedure procedure : procedures) {
      attempt(
          procedure,
          () -> {
            constructs.put(procedure, Stmts.outermostConstructs(procedure.body()));
            return analysis.ofConstructs(procedure);
          });
    }
    for (String name : assumedParallel) {
      for (Procedure procedure : facts.program().proceduresNamed(name.toLowerCase(Locale.ROOT))) {
        attempt(procedure, () -> analysis.ofCallsByThreads(procedure));
      }
    }
    reached.addAll(analysis.reached());
    Set<Procedure> orphanHolders = new LinkedHashSet<>(procedures);
    orphanHolders.addAll(analysis.spawning());
    for (Procedure procedure : orphanHolders) {
      attempt(procedure, () -> analysis.ofOrphans(procedure, reached));
    }
  }

  private void attempt(Procedure procedure, Supplier<RaceAnalysis.Outcome> step) {
    try {
      enter(step.get());
    } catch (RuntimeException | StackOverflowError e) {
      ledger.fail(procedure, e);
      // Summaries that were left half made must not be trusted.
      reached.addAll(analysis.reached());
      analysis = new RaceAnalysis(facts);
    }
  }

  private void enter(RaceAnalysis.Outcome outcome) {
    for (Conflict conflict : outcome.conflicts()) {
      Finding finding = rules.report(conflict);
      // The leaves of a combined construct meet the same conflict.
      if (finding.level() == Level.NOTE
          || reported.add(
              List.of(
                  finding.variable(),
                  conflict.write().location().variable(),
                  placeOf(conflict, finding)))) {
        ledger.add(finding, causeOf(conflict, finding));
      }
    }
    outcome.escapes().forEach(escape -> ledger.add(TaskLifetime.report(escape)));
    for (RaceAnalysis.Unsure unsure : outcome.doubts()) {
      if (unsure.doubt().kind() == Doubt.Kind.UNKNOWN_CALLEE) {
        ledger.unresolved(unsure.doubt().subject());
      }
      for (Stmt construct : unsure.constructs()) {
        ledger.doubt(construct, Doubts.describe(unsure.doubt(), unsure.variable()));
      }
    }
  }

  /** A static variable is mended once for all constructs, and any other once in each. */
  private static List<Object> causeOf(Conflict conflict, Finding finding) {
    Variable variable = conflict.write().location().variable();
    Overlay overlay = variable.overlay();
    Object storage =
        overlay != null && overlay.isCommon() ? overlay.area() + overlay.position() : variable;
    if (finding.rule() == Rule.IMPLICIT_SAVE || finding.rule() == Rule.SHARED_STATE) {
      return List.of(storage);
    } else if (conflict.writeCollides()
        && !conflict.write().actuals().isEmpty()
        && !conflict
            .write()
            .origin()
            .ref()
            .designator()
            .equals(conflict.write().origin().ref().base().name())) {
      // A callee that keeps state in a component is mended once for all its callers.
      return List.of(conflict.write().origin().ref().base());
    }
    return List.of(
        storage, finding.rule(), conflict.write().spelling().base(), placeOf(conflict, finding));
  }

  private static Object placeOf(Conflict conflict, Finding finding) {
    return finding.constructs().isEmpty() ? conflict.region().scope() : finding.constructs().get(0);
  }
}
