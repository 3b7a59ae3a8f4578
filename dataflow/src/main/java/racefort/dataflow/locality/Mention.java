package racefort.dataflow.locality;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import racefort.dataflow.library.Effect;
import racefort.dataflow.library.Model;
import racefort.ir.Callee;
import racefort.ir.Expr;
import racefort.ir.Type;
import racefort.ir.Variable;

/**
 * One appearance of a variable in a body.
 *
 * @param scope the node whose context decides which copy is meant
 * @param ref the designator, with an associate name replaced by its selector
 * @param alias that associate name
 * @param call for an argument, its call; {@code position} then indexes the arguments
 */
record Mention(
    int node,
    int scope,
    Expr.Ref ref,
    How how,
    @Nullable Variable alias,
    Expr.@Nullable Call call,
    int position) {

  enum How {
    READ,
    WRITE,
    /** Counts a loop. */
    INDEX,
    REBIND,
    /** Its address is taken, or it is handed to the runtime. */
    ADDRESS,
    ARGUMENT
  }

  Access access() {
    return Access.at(ref.span(), alias == null ? ref.designator() : alias.name());
  }

  /** What a modelled routine does to this argument. */
  Effect effect(Model model) {
    String keyword = Objects.requireNonNull(call).arguments().get(position).keyword();
    return model.parameterFor(position, keyword).effect();
  }

  /** Whether the statement may change it, as far as that shows without looking at callees. */
  boolean mayChange() {
    if (call != null && call.callee() instanceof Callee.Intrinsic) {
      return call.type() instanceof Type.Unknown;
    }
    return how != How.READ;
  }
}
