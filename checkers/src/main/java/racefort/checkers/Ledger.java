package racefort.checkers;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import racefort.ir.Procedure;
import racefort.ir.Program;
import racefort.ir.Span;
import racefort.ir.Stmt;
import racefort.ir.Stmts;

/**
 * Collects findings and doubts, so that one cause gives one finding and each construct a verdict.
 */
final class Ledger {
  private static final int MOST_DOUBTS = 20;
  private static final int MOST_OTHER_PLACES = 8;

  private final Map<List<Object>, Finding> findings = new LinkedHashMap<>();
  private final Map<Span, Map<String, Results.Doubt>> doubts = new HashMap<>();
  private final Set<String> unresolved = new TreeSet<>();
  private final List<Finding.Label> failures = new ArrayList<>();
  private final Set<Procedure> failed = new HashSet<>();

  /** Findings with the same {@code cause} become one. */
  void add(Finding finding, List<Object> cause) {
    findings.merge(cause, finding, Ledger::merge);
  }

  void add(Finding finding) {
    add(finding, placeOf(finding));
  }

  void doubt(Stmt construct, Results.Doubt doubt) {
    Map<String, Results.Doubt> known =
        doubts.computeIfAbsent(construct.span(), key -> new LinkedHashMap<>());
    // Those that a fix is judged by are all kept.
    if (known.size() < MOST_DOUBTS || !doubt.onlyShared()) {
      known.putIfAbsent(doubt.reason(), doubt);
    }
  }

  void unresolved(String callee) {
    unresolved.add(callee);
  }

  /** Each pass over a procedure may meet the same error, so only the first is kept. */
  void fail(Procedure procedure, Throwable cause) {
    if (!failed.add(procedure)) {
      return;
    }
    String text = "internal error in '" + procedure.name() + "': " + cause;
    StackTraceElement[] trace = cause.getStackTrace();
    failures.add(
        new Finding.Label(procedure.span(), trace.length == 0 ? text : text + " at " + trace[0]));
  }

  Results results(Program program, Map<Procedure, List<Stmt>> constructs) {
    List<Finding> all = distinctFindings();
    Set<Span> faulty = new HashSet<>();
    all.forEach(finding -> faulty.addAll(finding.constructs()));
    List<Results.Judged> judged = new ArrayList<>();
    // A template or an include may bring one construct into several procedures.
    Set<Span> seen = new HashSet<>();
    constructs.forEach(
        (procedure, own) -> {
          for (Stmt construct : own) {
            if (!seen.add(construct.span())) {
              continue;
            }
            List<Results.Doubt> reasons =
                new ArrayList<>(doubts.getOrDefault(construct.span(), Map.of()).values());
            for (Finding.Label failure : failures) {
              if (failure.span().equals(procedure.span())) {
                reasons.add(0, new Results.Doubt(failure.text(), "", failure.span()));
              }
            }
            Results.Verdict verdict =
                faulty.contains(construct.span())
                    ? Results.Verdict.FINDINGS
                    : reasons.isEmpty() ? Results.Verdict.RACE_FREE : Results.Verdict.UNDECIDED;
            judged.add(
                new Results.Judged(
                    construct.span(),
                    Stmts.describe(construct),
                    procedure.name(),
                    verdict,
                    reasons));
          }
        });
    judged.sort((one, other) -> one.span().compareTo(other.span()));
    failures.sort((one, other) -> one.span().compareTo(other.span()));
    return new Results(
        all, judged, program.inventory(), List.copyOf(unresolved), List.copyOf(failures));
  }

  private List<Finding> distinctFindings() {
    Set<List<Object>> bypassed = new HashSet<>();
    for (Finding finding : findings.values()) {
      if (finding.rule() == Rule.PRIVATE_BYPASSED) {
        finding
            .constructs()
            .forEach(construct -> bypassed.add(List.of(construct, finding.variable())));
      }
    }
    Map<List<Object>, Finding> byPlace = new LinkedHashMap<>();
    for (Finding finding : findings.values()) {
      // A race on the original of a private variable has the bypass for its cause.
      boolean followsFromBypass =
          finding.rule() != Rule.PRIVATE_BYPASSED
              && !finding.constructs().isEmpty()
              && !bypassed.isEmpty()
              && finding.constructs().stream()
                  .allMatch(construct -> bypassed.contains(List.of(construct, finding.variable())));
      if (!followsFromBypass) {
        byPlace.merge(placeOf(finding), finding, Ledger::merge);
      }
    }
    List<Finding> all = new ArrayList<>(byPlace.values());
    all.sort(Ledger::compare);
    return all;
  }

  private static List<Object> placeOf(Finding finding) {
    int component = finding.variable().indexOf('%');
    return List.of(
        finding.rule(),
        component < 0 ? finding.variable() : finding.variable().substring(0, component),
        finding.primary().span());
  }

  /** The more serious of the two, which then speaks for the constructs of both. */
  private static Finding merge(Finding one, Finding other) {
    return other.level().compareTo(one.level()) < 0 ? absorb(other, one) : absorb(one, other);
  }

  private static Finding absorb(Finding kept, Finding dropped) {
    Set<Span> constructs = new LinkedHashSet<>(kept.constructs());
    boolean elsewhere =
        constructs.addAll(dropped.constructs()) && constructs.size() <= MOST_OTHER_PLACES;
    List<Finding.Label> more = new ArrayList<>();
    boolean otherPart =
        !dropped.variable().equals(kept.variable())
            && kept.related().size() < 2 * MOST_OTHER_PLACES;
    if ((elsewhere || otherPart) && !dropped.primary().span().equals(kept.primary().span())) {
      more.add(new Finding.Label(dropped.primary().span(), "also " + dropped.primary().text()));
    }
    if (elsewhere) {
      more.add(new Finding.Label(dropped.constructs().get(0), "also reached from here"));
    }
    return kept.withRelated(more).withConstructs(List.copyOf(constructs));
  }

  private static int compare(Finding one, Finding other) {
    int order = one.primary().span().compareTo(other.primary().span());
    order = order != 0 ? order : one.rule().compareTo(other.rule());
    return order != 0 ? order : one.variable().compareTo(other.variable());
  }
}
