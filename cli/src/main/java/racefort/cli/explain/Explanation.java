package racefort.cli.explain;

import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import racefort.checkers.Finding;
import racefort.checkers.Results;
import racefort.cli.io.Console;
import racefort.dataflow.calls.Calls;
import racefort.dataflow.calls.Site;
import racefort.dataflow.calls.Target;
import racefort.ir.Callee;
import racefort.ir.Span;
import racefort.ir.Stmt;
import racefort.ir.Stmts;
import racefort.reporters.Printable;
import racefort.reporters.Words;

/** All that is known of one construct: its verdict and doubts, its data sharing and its callees. */
public record Explanation(Subject subject, Results results, Calls calls, Console console) {

  public void write(Writer out) throws IOException {
    Stmt.Nest construct = subject.nest().get(subject.nest().size() - 1);
    out.write(Printable.of(heading(construct) + " in " + subject.procedure().name()) + "\n");
    writeVerdict(construct, out);
    table("Variables", SharingTable.of(subject.nest()), out);
    table("Callees", callees(construct), out);
  }

  private void writeVerdict(Stmt asked, Writer out) throws IOException {
    for (Stmt.Nest construct : subject.nest()) {
      for (Results.Judged judged : results.constructs()) {
        if (judged.span().equals(construct.span())) {
          String whose = judged.span().equals(asked.span()) ? "" : " of " + heading(construct);
          out.write(Printable.of("Verdict" + whose + ": " + Words.id(judged.verdict())) + "\n");
          table("Findings", findings(judged.span()), out);
          table("Doubts", doubts(judged), out);
          return;
        }
      }
    }
    out.write(
        "Verdict: none of its own; it is judged with the constructs that call its procedure\n");
  }

  private String heading(Stmt construct) {
    return console.show(construct.span()) + " " + Stmts.describe(construct);
  }

  private List<List<String>> findings(Span construct) {
    List<List<String>> rows = new ArrayList<>();
    for (Finding finding : results.findings()) {
      if (finding.constructs().contains(construct)) {
        rows.add(
            List.of(
                console.show(finding.primary().span()), finding.rule().id(), finding.message()));
      }
    }
    return rows;
  }

  private List<List<String>> doubts(Results.Judged construct) {
    Set<List<String>> rows = new LinkedHashSet<>();
    for (Results.Doubt doubt : construct.doubts()) {
      rows.add(List.of(console.show(doubt.span()), doubt.reason()));
    }
    return new ArrayList<>(rows);
  }

  private List<List<String>> callees(Stmt.Nest construct) {
    Set<List<String>> rows = new LinkedHashSet<>();
    for (Site site : calls.sites(subject.procedure(), construct.body())) {
      if (!(site.call().callee() instanceof Callee.Intrinsic)) {
        for (Target target : calls.targets(site.call())) {
          rows.add(List.of(target.name(), knowledge(target)));
        }
      }
    }
    return new ArrayList<>(rows);
  }

  private String knowledge(Target target) {
    if (target instanceof Target.Defined defined) {
      return "defined at " + console.show(defined.procedure().span());
    } else if (target instanceof Target.Declared declared) {
      return "only its interface is in sight, at " + console.show(declared.procedure().span());
    }
    return target instanceof Target.Modelled ? "known from a model" : "no source and no model";
  }

  private static void table(String title, List<List<String>> rows, Writer out) throws IOException {
    if (rows.isEmpty()) {
      return;
    }
    int[] widths = new int[rows.get(0).size() - 1];
    for (List<String> row : rows) {
      for (int column = 0; column < widths.length; column++) {
        widths[column] = Math.max(widths[column], row.get(column).length());
      }
    }
    out.write("\n" + title + "\n");
    for (List<String> row : rows) {
      StringBuilder line = new StringBuilder("  ");
      for (int column = 0; column < widths.length; column++) {
        line.append(row.get(column))
            .append(" ".repeat(widths[column] - row.get(column).length() + 2));
      }
      out.write(Printable.of(line + row.get(widths.length)) + "\n");
    }
  }
}
