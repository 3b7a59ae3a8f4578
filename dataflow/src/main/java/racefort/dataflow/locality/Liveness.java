package racefort.dataflow.locality;

import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import racefort.dataflow.calls.Target;
import racefort.dataflow.flow.Solver;
import racefort.dataflow.library.Effect;
import racefort.dataflow.sharing.DataSharing;
import racefort.ir.Attribute;
import racefort.ir.Expr;
import racefort.ir.Part;
import racefort.ir.Procedure;
import racefort.ir.Stmt;
import racefort.ir.Subscript;
import racefort.ir.Variable;

/** Whether a variable's value may still be read. In doubt, it may. */
final class Liveness extends Walk {
  private final Locality locality;
  private final Body body;
  private final Variable variable;
  private final @Nullable DataSharing owner;
  private final BitSet reads = new BitSet();
  private final BitSet kills = new BitSet();

  Liveness(Locality locality, Body body, Variable variable, @Nullable DataSharing owner) {
    super(Solver.Direction.FORWARD);
    this.locality = locality;
    this.body = body;
    this.variable = variable;
    this.owner = owner;
  }

  /** Follows the value that the variable has just after a node. */
  boolean after(int node, boolean beyondReturn) {
    if (!Storage.isPlain(variable)) {
      return true;
    }
    for (Mention mention : body.mentions(variable)) {
      Subject.Relation relation = Subject.relation(body, mention, owner);
      if (relation == Subject.Relation.OTHER) {
        continue;
      }
      if (mention.how() == Mention.How.ADDRESS && variable.has(Attribute.TARGET)) {
        return true;
      }
      note(mention, relation == Subject.Relation.SAME);
    }
    reads.or(body.opaque);
    for (Body.Call call : owner == null ? body.calls : List.<Body.Call>of()) {
      if (!Locality.isInternalTo(body.procedure, variable)
          || Locality.passesInternal(call.site().call())
          || locality.reaches(call.site(), variable)) {
        reads.set(call.node());
      }
    }
    BitSet reached = from(body.graph, node);
    return reached.intersects(reads)
        || (node == body.graph.entry() && reads.get(node))
        || (beyondReturn && reached.get(body.end(owner)) && outlives());
  }

  @Override
  boolean passes(int node) {
    return !reads.get(node) && !kills.get(node) && node != body.end(owner);
  }

  private boolean outlives() {
    if (owner != null) {
      return owner.entry(variable).sharing().copiesOut();
    }
    if (Storage.isGlobal(variable) || variable.owner() != body.procedure) {
      return true;
    }
    if (variable.isStatic()) {
      return body.procedure.kind() != Procedure.Kind.PROGRAM
          && locality.mayReadBeforeWriting(body.procedure, variable);
    }
    return Subject.isOutput(variable);
  }

  private void note(Mention mention, boolean itself) {
    Expr.Ref ref = mention.ref();
    boolean pointer = variable.has(Attribute.POINTER);
    boolean defines =
        switch (mention.how()) {
          case WRITE, INDEX -> !pointer && Storage.firstPointerComponent(ref) == null;
          case REBIND -> ref.parts().isEmpty() && pointer;
          case ARGUMENT -> isOutputOnly(locality, mention);
          case READ, ADDRESS -> false;
        };
    if (!defines && !kills.get(mention.node())) {
      reads.set(mention.node());
    } else if (defines && itself && isWhole(ref) && !isMasked(mention.node())) {
      kills.set(mention.node());
    }
  }

  private boolean isMasked(int node) {
    Stmt stmt = body.graph.stmt(node);
    return stmt != null && body.graph.parent(stmt) instanceof Stmt.Where;
  }

  /** Whether it is an argument that the callee defines and cannot read. */
  static boolean isOutputOnly(Locality locality, Mention mention) {
    Expr.Call call = mention.call();
    Variable variable = mention.ref().base();
    if (call == null || Storage.firstPointerComponent(mention.ref()) != null) {
      return false;
    }
    for (Target target : locality.calls().targets(call)) {
      Variable dummy = Arguments.dummy(target, call, mention.position());
      boolean output =
          target instanceof Target.Modelled modelled
              ? variable.rank() == 0
                  && !variable.has(Attribute.POINTER)
                  && mention.effect(modelled.model()) == Effect.WRITE
              : dummy != null
                  && dummy.has(Attribute.INTENT_OUT)
                  && dummy.has(Attribute.POINTER) == variable.has(Attribute.POINTER);
      if (!output) {
        return false;
      }
    }
    return true;
  }

  private static boolean isWhole(Expr.Ref ref) {
    for (Part part : ref.parts()) {
      if (!(part instanceof Part.Subscripts list)) {
        return false;
      }
      for (Subscript subscript : list.subscripts()) {
        if (!(subscript instanceof Subscript.Triplet range)
            || range.lower() != null
            || range.upper() != null
            || range.stride() != null) {
          return false;
        }
      }
    }
    return true;
  }
}
