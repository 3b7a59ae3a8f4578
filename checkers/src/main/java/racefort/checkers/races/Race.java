package racefort.checkers.races;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import racefort.checkers.Finding;
import racefort.checkers.Finding.Label;
import racefort.checkers.Flows;
import racefort.checkers.Level;
import racefort.checkers.Repair;
import racefort.checkers.Rule;
import racefort.dataflow.Facts;
import racefort.dataflow.effects.Access;
import racefort.dataflow.races.Accumulation;
import racefort.dataflow.races.Conflict;
import racefort.dataflow.races.Conflict.Relation;
import racefort.dataflow.races.RaceAnalysis;
import racefort.dataflow.races.Region;
import racefort.dataflow.sharing.DataSharing;
import racefort.dataflow.symbolic.Atom;
import racefort.dataflow.symbolic.Scope;
import racefort.dataflow.symbolic.Step;
import racefort.ir.Attribute;
import racefort.ir.Expr;
import racefort.ir.Home;
import racefort.ir.Leaf;
import racefort.ir.Procedure;
import racefort.ir.Span;
import racefort.ir.Stmt;
import racefort.ir.Stmts;
import racefort.ir.Type;
import racefort.ir.Variable;

/** A conflict, with the questions that rules ask of it and the parts that their findings share. */
@SuppressWarnings("ReferenceEquality") // Accesses and expressions are known by identity.
final class Race {

  final Facts facts;

  /** The table of the region's construct. */
  final Supplier<DataSharing> sharing;

  final Conflict conflict;
  final Access write;
  final Access other;
  final Region region;
  final Variable variable;

  /** The designator in quotes. */
  final String name;

  Race(Conflict conflict, Facts facts, Supplier<DataSharing> sharing) {
    this.sharing = sharing;
    this.facts = facts;
    this.conflict = conflict;
    this.write = conflict.write();
    this.other = conflict.other();
    this.region = conflict.region();
    this.variable = write.location().variable();
    this.name = quote(write.location().designator());
  }

  static String quote(String text) {
    return "'" + text + "'";
  }

  boolean isConcurrentLoop() {
    return region.kind() == Region.Kind.CONCURRENT;
  }

  /** Who the two accesses are made by, in the singular. */
  String runner() {
    return switch (region.kind()) {
      case LEAGUE -> "team";
      case LANES -> "SIMD lane";
      case CONCURRENT -> "iteration";
      case ITERATIONS, TASKS -> "task";
      case TEAM, UNSEEN_TEAM, UNSEEN_CALLERS -> "thread";
    };
  }

  /** Whether the write names the storage by association in a callee, where no clause reaches. */
  boolean isReachedByAssociation() {
    return write.actuals().isEmpty() ? isInCallee(write) : !isWrittenHere(write.spelling());
  }

  boolean isInCallee(Access access) {
    return !access.callsBelow(region.scope()).isEmpty() || region.scope().parent() == null;
  }

  private boolean isWrittenHere(Expr.Ref actual) {
    List<Scope> calls = write.callsBelow(region.scope());
    Expr.Call first = calls.isEmpty() ? null : calls.get(0).call();
    return region.scope().parent() != null
        && first != null
        && first.arguments().stream().anyMatch(argument -> argument.value() == actual);
  }

  /** Whether each run sets the storage before it reads it. */
  boolean isScratch() {
    Access first = firstDataAccess();
    // What only the first iteration sets is a starting value, not scratch.
    boolean once =
        first.guard().conditions().stream()
            .anyMatch(
                condition ->
                    condition.soleAtom() instanceof Atom.Apply test
                        && test.op() == Atom.Op.IS_ZERO
                        && test.operands().get(0).size() == 1
                        && test.operands().get(0).atom(0) instanceof Atom.Index);
    return first.writes()
        && Accumulation.operatorOf(first) == null
        && isRead()
        && !(once && Accumulation.operatorOf(write) != null);
  }

  /** Whether every thread runs all of a loop that fills an array which is meant to be shared. */
  boolean isUndividedLoop() {
    boolean inLoop =
        write.location().terms(null).stream()
            .anyMatch(
                term ->
                    term.mentions(
                        atom ->
                            atom instanceof Atom.Index index
                                && index.loop().procedure() == region.scope().procedure()
                                && index.loop().isIn(region.scope())));
    boolean divided =
        conflict.related().stream()
            .anyMatch(
                access ->
                    access.scope().below(region.scope()).stream()
                        .anyMatch(scope -> scope.is(Leaf.DO)));
    return conflict.relation() == Relation.THREADS
        && conflict.writeCollides()
        && inLoop
        && (divided || isWantedAfterwards());
  }

  /** Whether each thread means to write a part of its own. */
  boolean isPartitioned() {
    return write.location().terms(null).stream()
        .anyMatch(
            term ->
                term.mentions(
                    atom ->
                        (atom instanceof Atom.Team team && team.construct() == region.scope())
                            || (atom instanceof Atom.Index && atom.term().has(Atom.THREAD))));
  }

  /** Whether the value that the construct leaves may be read later. */
  boolean isWantedAfterwards() {
    Scope construct = region.scope();
    return construct.parent() == null
        || facts
            .locality()
            .mayBeReadAfter(construct.procedure(), construct.stmt(), write.spelling().base());
  }

  /** Vectorizing compilers give each lane its own copy of a scalar that it sets and then reads. */
  private boolean isLaneTemporary() {
    return region.kind() == Region.Kind.LANES
        && variable.rank() == 0
        && variable.type() instanceof Type.Intrinsic
        && !variable.isStatic()
        && !variable.has(Attribute.POINTER)
        && !isInCallee(write)
        && isScratch();
  }

  boolean isReadFirst() {
    return !firstDataAccess().writes();
  }

  boolean isRead() {
    return conflict.related().stream()
        .anyMatch(
            access ->
                access.mode() == Access.Mode.READ
                    || (write.mode().rebinds() && !access.mode().rebinds()));
  }

  private Access firstDataAccess() {
    Access first = null;
    for (Access access : conflict.related()) {
      if (access.mode() != Access.Mode.INQUIRE
          && !access.is(Access.Manner.CLAUSE)
          && !access.is(Access.Manner.COPY_OUT)
          && (first == null || Order.precedes(access, first, region))) {
        first = access;
      }
    }
    return first == null ? write : first;
  }

  /** The operator that every write folds its value in with, or null. */
  @Nullable String reduction() {
    String common = null;
    for (Access access : conflict.related()) {
      String operator = access.writes() ? Folds.operatorOf(access) : common;
      if (access.writes() && (operator == null || (common != null && !common.equals(operator)))) {
        return null;
      }
      common = operator;
    }
    return common;
  }

  /** The construct whose clauses decide the sharing: the loop's own directive if it has one. */
  @Nullable Stmt clauseHolder() {
    if (region.scope().parent() == null
        || isReachedByAssociation()
        || variable.home() instanceof Home.Alias
        || !namesVariable()) {
      return null;
    }
    Stmt holder = region.scope().stmt();
    for (Scope scope : write.scope().below(region.scope())) {
      if (scope.call() != null || scope.startsTeam()) {
        break;
      } else if (scope.is(Leaf.DO)
          && conflict.related().stream().allMatch(access -> access.scope().isIn(scope))) {
        holder = scope.stmt();
      }
    }
    return holder;
  }

  /** Whether the construct reaches the storage by the variable's own name, and not by a pointer. */
  private boolean namesVariable() {
    List<Step> slot = write.location().slot();
    return !slot.contains(Step.Deref.TARGET) && write.spelling().base().equals(variable);
  }

  List<Repair> clause(String clause, String operator) {
    Stmt holder = clauseHolder();
    return holder == null
        ? List.of()
        : List.of(new Repair.SetClause(holder, clause, operator, variable));
  }

  /** A finding at the write, or at the argument through which it is made. */
  Finding finding(Rule rule, String message, String advice, List<Repair> repairs) {
    boolean byArgument =
        !write.actuals().isEmpty() && conflict.writeCollides() && !conflict.subscriptsVary();
    Label primary =
        byArgument
            ? new Label(write.spelling().span(), "written through this argument")
            : writeLabel();
    return finding(rule, level(), message, primary, advice, repairs);
  }

  Finding finding(
      Rule rule, Level level, String message, Label primary, String advice, List<Repair> repairs) {
    List<Label> related = new ArrayList<>(List.of(writeLabel()));
    if (other != write) {
      related.add(otherLabel());
    }
    if (conflict.flag() != null) {
      related.add(new Label(conflict.flag().span(), "the flag is set here"));
    }
    related.add(new Label(variable.declaration(), "declared here"));
    if (region.scope().parent() != null) {
      related.add(new Label(region.scope().stmt().span(), Reasons.whyShared(this)));
    }
    Set<Span> shown = new HashSet<>(List.of(primary.span()));
    related.removeIf(label -> !shown.add(label.span()));
    List<List<Label>> flows = new ArrayList<>();
    for (Access access : other == write ? List.of(write) : List.of(write, other)) {
      List<Label> flow = flow(region, access);
      if (!flow.isEmpty()) {
        flows.add(flow);
      }
    }
    List<Span> constructs = new ArrayList<>();
    RaceAnalysis.affected(
            region, List.of(write.scope(), other.scope()), conflict.relation() == Relation.TASKS)
        .forEach(construct -> constructs.add(construct.span()));
    Procedure procedure =
        primary.span().equals(write.span()) || variable.owner() == null
            ? write.scope().procedure()
            : variable.owner();
    return new Finding(
        rule,
        level,
        message,
        write.location().designator(),
        aliases(),
        procedure.name(),
        primary,
        related,
        flows,
        advice,
        repairs,
        constructs);
  }

  Level level() {
    return switch (conflict.strength()) {
      case CERTAIN ->
          isLaneTemporary()
              ? Level.NOTE
              : storesOneValue() || region.kind() == Region.Kind.UNSEEN_TEAM
                  ? Level.WARNING
                  : Level.ERROR;
      case SCATTERED, SCRATCH, SKIPPED_BARRIER, HALF_ATOMIC, SWEPT -> Level.WARNING;
      case DEFAULT_SCHEDULE, ABORTING -> Level.NOTE;
    };
  }

  /** Whether all that write store the same value. */
  boolean storesOneValue() {
    Set<String> values = new HashSet<>();
    for (Access access : conflict.related()) {
      if (access.writes() && values.size() < 2 && !values.contains("")) {
        String constant = Folds.constantStoredBy(access);
        values.add(
            constant.isEmpty() && Folds.isUniform(access, region, sharing)
                ? "@" + access.span().start()
                : constant);
      }
    }
    return conflict.writeCollides() && values.size() == 1 && !values.contains("");
  }

  private Label writeLabel() {
    if (write.is(Access.Manner.COPY_OUT)) {
      return new Label(
          write.span(), "this section has gaps, so the call copies all of it in and out");
    }
    String verb =
        write.is(Access.Manner.LOCK)
            ? "initialized or destroyed"
            : write.mode() == Access.Mode.ALLOCATE
                ? "allocated or freed"
                : write.mode() == Access.Mode.ASSOCIATE ? "pointed elsewhere" : "written";
    String by =
        conflict.relation() == Relation.TASKS
            ? ""
            : conflict.writeCollides() ? " by every " + runner() : " by some " + runner();
    return new Label(
        write.span(),
        verb
            + (write.is(Access.Manner.CLAUSE) ? " by this clause" : " here" + by)
            + Reasons.protectionOf(write, region, ", "));
  }

  private Label otherLabel() {
    String verb =
        other.is(Access.Manner.LOCK)
            ? "used"
            : other.writes() ? "written" : other.is(Access.Manner.CLAUSE) ? "copied" : "read";
    return new Label(
        other.span(),
        verb
            + " here"
            + (conflict.relation() == Relation.TASKS ? " meanwhile" : " by another " + runner())
            + Reasons.protectionOf(other, region, ", "));
  }

  private List<String> aliases() {
    Set<String> names = new LinkedHashSet<>();
    for (Access access : List.of(write, other)) {
      names.add(access.location().designator());
      access.actuals().forEach(actual -> names.add(actual.designator()));
      names.add(access.origin().ref().designator());
    }
    names.remove(write.location().designator());
    return List.copyOf(names);
  }

  /** The way from the construct to an access in a callee. */
  static List<Label> flow(Region region, Access access) {
    List<Label> steps = new ArrayList<>();
    for (Scope scope : access.callsBelow(region.scope())) {
      steps.add(Flows.call(Objects.requireNonNull(scope.call()), scope.procedure()));
    }
    if (steps.isEmpty()) {
      return steps;
    }
    Scope start = region.scope();
    steps.add(
        0,
        start.parent() == null
            ? new Label(start.procedure().span(), start.procedure().name())
            : new Label(start.stmt().span(), Stmts.describe(start.stmt())));
    steps.add(
        new Label(
            access.span(),
            (access.writes() ? "writes " : "reads ") + quote(access.origin().ref().designator())));
    return steps;
  }
}
