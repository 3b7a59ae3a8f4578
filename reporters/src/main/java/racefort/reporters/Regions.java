package racefort.reporters;

import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import racefort.checkers.Finding;
import racefort.checkers.Results.Doubt;
import racefort.checkers.Results.Judged;
import racefort.ir.Inventory.InactiveConstruct;
import racefort.ir.Span;
import racefort.reporters.Terminal.Style;

/** Each construct with its verdict and the reasons for it. */
public final class Regions {
  private static final int REASONS_SHOWN = 5;

  private final Report report;
  private final Map<Span, List<Finding>> findingsByConstruct = new HashMap<>();

  public Regions(Report report) {
    this.report = report;
    for (Finding finding : report.results().findings()) {
      for (Span construct : finding.constructs()) {
        findingsByConstruct.computeIfAbsent(construct, span -> new ArrayList<>()).add(finding);
      }
    }
  }

  /** Writes and flushes the listing, which ends with the summary. */
  public void write(Writer writer, boolean colour) throws IOException {
    Terminal out = new Terminal(writer, colour);
    for (Judged construct : report.results().constructs()) {
      out.print(report.line(construct.span()) + ": ");
      out.print(style(construct), Words.id(construct.verdict())).print(": " + construct.kind());
      out.print(construct.procedure().isEmpty() ? "" : " in " + construct.procedure()).endLine();
      for (String reason : reasons(construct)) {
        out.print("  " + reason).endLine();
      }
    }
    List<InactiveConstruct> hidden = report.results().inventory().inactive();
    for (InactiveConstruct construct : hidden) {
      out.print(report.line(construct.span()) + ": ").print(Style.CYAN, "inactive");
      out.print(": " + reason(construct)).endLine();
    }
    if (!hidden.isEmpty() || !report.results().constructs().isEmpty()) {
      out.endLine();
    }
    new Summary(report).write(out);
    writer.flush();
  }

  /** The findings, then the first few doubts. */
  List<String> reasons(Judged construct) {
    List<String> reasons = new ArrayList<>();
    for (Finding finding : findingsByConstruct.getOrDefault(construct.span(), List.of())) {
      String place = report.line(finding.primary().span());
      reasons.add(place + ": " + finding.rule().id() + ": " + finding.message());
    }
    Set<String> doubts = new LinkedHashSet<>();
    for (Doubt doubt : construct.doubts()) {
      doubts.add(report.line(doubt.span()) + ": " + doubt.reason());
    }
    reasons.addAll(new ArrayList<>(doubts).subList(0, Math.min(doubts.size(), REASONS_SHOWN)));
    if (doubts.size() > REASONS_SHOWN) {
      reasons.add("and " + Words.count(doubts.size() - REASONS_SHOWN, "more doubt"));
    }
    return reasons;
  }

  static String reason(InactiveConstruct construct) {
    return construct.options().isEmpty()
        ? "hidden by #if"
        : "hidden by #if; shown by " + String.join(" ", construct.options());
  }

  private static Style style(Judged construct) {
    return switch (construct.verdict()) {
      case RACE_FREE -> Style.GREEN;
      case FINDINGS -> Style.RED;
      case UNDECIDED -> Style.YELLOW;
    };
  }
}
