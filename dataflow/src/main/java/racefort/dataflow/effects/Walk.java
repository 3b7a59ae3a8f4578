package racefort.dataflow.effects;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import racefort.dataflow.calls.Calls;
import racefort.dataflow.sharing.DataSharing;
import racefort.dataflow.symbolic.Atom;
import racefort.dataflow.symbolic.Location;
import racefort.dataflow.symbolic.Root;
import racefort.dataflow.symbolic.Scope;
import racefort.dataflow.symbolic.Term;
import racefort.dataflow.symbolic.View;
import racefort.ir.Attributes;
import racefort.ir.Expr;
import racefort.ir.Home;
import racefort.ir.Leaf;
import racefort.ir.Procedure;
import racefort.ir.Seq;
import racefort.ir.Span;
import racefort.ir.Type;
import racefort.ir.Variable;

/** The moving parts of one walk through a procedure. */
final class Walk {
  /** Which accesses a walk keeps. */
  enum Purpose {
    /** Those that a caller can see. */
    CALLEE,
    /** Those inside constructs. Serial code is followed for its values alone. */
    CONSTRUCTS,
    /** All of them. */
    WHOLE
  }

  /** A LINEAR copy or a counter, which the next loop steps along with its index. */
  record Linear(Location copy, Term first, Term step) {}

  final Effects effects;
  final Summary summary;
  final Purpose purpose;
  final Memory memory;

  /** The storage that names stand for, where a construct or an association changes it. */
  final Map<Variable, Seq<View>> names = new HashMap<>();

  /** What the functions called by the current statement returned. */
  final IdentityHashMap<Expr.Call, CallSite> results = new IdentityHashMap<>(4);

  /** The results of the calls that try a lock. */
  final IdentityHashMap<Expr.Call, Term> tested = new IdentityHashMap<>(1);

  final List<Linear> linears = new ArrayList<>();

  State state = new State();
  Scope scope;
  @Nullable DataSharing sharing;
  boolean recording;
  boolean aborting;

  /** The designator that the current ATOMIC construct protects. */
  @Nullable String atomic;

  private int order;
  private @Nullable Location teamSize;

  Walk(Effects effects, Summary summary, Purpose purpose) {
    this.effects = effects;
    this.summary = summary;
    this.purpose = purpose;
    this.memory = summary.memory();
    this.scope = summary.body();
    this.recording = purpose != Purpose.CONSTRUCTS;
  }

  Procedure procedure() {
    return summary.body().procedure();
  }

  Calls calls() {
    return effects.facts().calls();
  }

  int nextOrder() {
    return order++;
  }

  /** Stands for the OpenMP library's own setting of the next team's size. */
  Location teamSize() {
    if (teamSize == null) {
      teamSize =
          Location.of(
              Root.of(
                  new Variable(
                      "team size",
                      Type.Intrinsic.INTEGER,
                      Seq.of(),
                      Attributes.NONE,
                      new Home.Module(""),
                      procedure().span(),
                      null,
                      null)));
    }
    return teamSize;
  }

  Term unknown() {
    return new Atom.Unknown(scope, null, 0).term();
  }

  void doubt(Doubt.Kind kind, String subject, Span span) {
    if (recording && !aborting) {
      summary.add(new Doubt(kind, subject, span), scope);
    }
  }

  /** Gives a name a new instance in the current scope. */
  Root instantiate(Variable variable, @Nullable Root original) {
    Root instance = Root.instance(variable, scope, original);
    names.put(variable, Seq.of(View.of(Location.of(instance))));
    return instance;
  }

  /** Runs {@code body}, then gives {@code variables} back the meaning that they had. */
  void shadowing(List<Variable> variables, Runnable body) {
    List<@Nullable Seq<View>> before = new ArrayList<>(variables.size());
    for (Variable variable : variables) {
      before.add(names.get(variable));
    }
    Scope outer = scope;
    body.run();
    scope = outer;
    for (int at = 0; at < variables.size(); at++) {
      Seq<View> meaning = before.get(at);
      if (meaning == null) {
        names.remove(variables.get(at));
      } else {
        names.put(variables.get(at), meaning);
      }
    }
  }

  /** Other threads may have written, by now, whatever this one stored where they can reach. */
  void synchronize() {
    Scope team = scope.nearest(Leaf.PARALLEL);
    Scope region = team != null ? team : summary.body();
    memory.forgetValues(
        state,
        (root, stored) ->
            stored.isIn(region) && !root.isCreatedIn(region) && !root.isThreadprivate(),
        scope);
  }
}
