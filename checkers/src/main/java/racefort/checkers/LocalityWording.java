package racefort.checkers;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import racefort.checkers.Finding.Label;
import racefort.dataflow.calls.Site;
import racefort.dataflow.locality.Access;
import racefort.dataflow.locality.PrivateCopy;
import racefort.dataflow.sharing.DataSharing;
import racefort.dataflow.sharing.Reason;
import racefort.dataflow.sharing.Sharing;
import racefort.ir.Callee;
import racefort.ir.Expr;
import racefort.ir.Procedure;
import racefort.ir.Span;
import racefort.ir.Stmt;
import racefort.ir.Stmts;

/** Puts together one finding of a locality rule. */
final class LocalityWording {
  private final DataSharing table;
  private final Procedure procedure;
  private final String variable;
  private final List<String> aliases = new ArrayList<>();
  private final List<Label> related = new ArrayList<>();
  private final List<List<Label>> flows = new ArrayList<>();
  private final List<Repair> repairs = new ArrayList<>();
  private List<Site> approach = List.of();

  LocalityWording(DataSharing table, Procedure procedure, String variable) {
    this.table = table;
    this.procedure = procedure;
    this.variable = variable;
  }

  LocalityWording(PrivateCopy copy) {
    this(copy.table(), copy.procedure(), copy.designator());
  }

  /** What users call the copies that a leaf makes. */
  static String adjective(PrivateCopy copy) {
    if (copy.table().construct() instanceof Stmt.Concurrent) {
      return "local";
    }
    return copy.entry().sharing() == Sharing.FIRSTPRIVATE ? "firstprivate" : "private";
  }

  /** Says why there is a copy. */
  LocalityWording cause(PrivateCopy copy, String consequence) {
    Reason reason = copy.entry().reason();
    boolean listed = reason == Reason.LISTED;
    String why =
        listed
            ? ""
            : reason == Reason.DEFAULT_CLAUSE
                ? "it is " + adjective(copy) + " by default, so "
                : "it is " + reason.text() + ", so ";
    return label(copy.cause(), why + consequence);
  }

  LocalityWording label(@Nullable Span span, String text) {
    if (span != null) {
      related.add(new Label(span, text));
    }
    return this;
  }

  /** Sets the calls that lead from the construct to the procedure that has the finding. */
  LocalityWording approach(List<Site> calls) {
    approach = calls;
    return this;
  }

  /** A label for an access in the procedure's own text; one made in a callee also gets its way. */
  Label at(Access access, String verb) {
    if (!access.calls().isEmpty() || !approach.isEmpty()) {
      List<Label> flow = new ArrayList<>();
      flow.add(new Label(table.construct().span(), Stmts.describe(table.construct())));
      for (List<Site> calls : List.of(approach, access.calls())) {
        for (Site site : calls) {
          flow.add(step(site.call()));
        }
      }
      flow.add(new Label(access.span(), verb));
      flows.add(flow);
    }
    boolean renamed = !variable.isEmpty() && !access.name().equals(variable);
    if (renamed && !aliases.contains(access.name())) {
      aliases.add(access.name());
    }
    if (access.calls().isEmpty()) {
      return new Label(access.span(), verb + " here");
    }
    label(access.span(), verb + " here" + (renamed ? ", as '" + access.name() + "'" : ""));
    return new Label(access.origin(), verb + " in this call");
  }

  private static Label step(Expr.Call call) {
    return call.callee() instanceof Callee.Declared declared && declared.candidates().size() == 1
        ? Flows.call(call, declared.candidates().get(0))
        : new Label(call.span(), "call " + call.callee().name());
  }

  /** Labels an access that is not the point of the finding, without the way to it. */
  LocalityWording also(@Nullable Access access, String text) {
    return label(access == null ? null : access.origin(), text);
  }

  LocalityWording repair(PrivateCopy copy, String clause, String operator) {
    repairs.add(new Repair.SetClause(table.construct(), clause, operator, copy.variable()));
    return this;
  }

  Finding finding(Rule rule, Level level, String message, Label primary, String advice) {
    Span construct = table.construct().span();
    boolean shown = primary.span().equals(construct);
    for (Label label : related) {
      shown |=
          label.span().file() == construct.file()
              && label.span().start() >= construct.start()
              && label.span().end() <= construct.end();
    }
    if (!shown) {
      label(construct, "in this " + Stmts.describe(table.construct()));
    }
    Stmt outermost = table.outermostConstruct();
    List<Span> constructs = outermost == null ? List.of() : List.of(outermost.span());
    return new Finding(
        rule,
        level,
        message,
        variable,
        aliases,
        procedure.name(),
        primary,
        related,
        flows,
        advice,
        repairs,
        constructs);
  }
}
