package racefort.cli.explain;

import java.util.ArrayList;
import java.util.List;
import racefort.dataflow.sharing.DataSharing;
import racefort.dataflow.sharing.Reason;
import racefort.dataflow.sharing.Sharing;
import racefort.ir.Stmt;
import racefort.ir.Stmts;
import racefort.ir.Variable;
import racefort.reporters.Words;

/** Each variable of the innermost construct of a nest, with its attribute there and the reason. */
final class SharingTable {
  private SharingTable() {}

  /** Rows of name, attribute and reason. */
  static List<List<String>> of(List<Stmt.Nest> nest) {
    DataSharing table = DataSharing.of(nest.get(0), null);
    for (Stmt.Nest inner : nest.subList(1, nest.size())) {
      table = DataSharing.of(inner, table);
    }
    List<List<String>> rows = new ArrayList<>();
    for (Variable variable : table.variables()) {
      DataSharing decider = decider(table, variable);
      DataSharing.Entry entry = decider.entry(variable);
      String reason = entry.reason().text();
      if (!decider.construct().span().equals(table.construct().span())) {
        Stmt outer = decider.construct();
        reason += " (" + Stmts.describe(outer) + " at line " + outer.span().line() + ")";
      }
      if (entry.reason() != Reason.CONSTANT) {
        rows.add(List.of(variable.name(), attribute(entry), reason));
      }
    }
    rows.sort((left, right) -> left.get(0).compareTo(right.get(0)));
    return rows;
  }

  /** The innermost leaf that says something of its own about a variable. */
  private static DataSharing decider(DataSharing table, Variable variable) {
    DataSharing outer = table.enclosing();
    Reason reason = table.entry(variable).reason();
    boolean passes = reason == Reason.INHERITED || reason == Reason.OTHER_LEAF;
    return passes && outer != null ? decider(outer, variable) : table;
  }

  private static String attribute(DataSharing.Entry entry) {
    if (entry.reason() == Reason.INHERITED) {
      return "unchanged";
    } else if (entry.sharing() == Sharing.FIRST_AND_LASTPRIVATE) {
      return "firstprivate, lastprivate";
    }
    boolean qualified = entry.sharing() == Sharing.REDUCTION || entry.sharing() == Sharing.MAPPED;
    List<String> words = entry.clause() == null ? List.of() : entry.clause().words();
    String detail = qualified && !words.isEmpty() ? "(" + String.join(", ", words) + ")" : "";
    return Words.id(entry.sharing()) + detail;
  }
}
