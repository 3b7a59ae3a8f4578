package racefort.ir;

import org.jspecify.annotations.Nullable;

/**
 * Receives what one statement itself reads, defines and calls, in the order that it does so. Nested
 * statements, loop indices, the masks of DO CONCURRENT and FORALL, and clauses are left to the
 * caller.
 */
public abstract class Uses {
  /** How a statement touches a designator. */
  public enum Mode {
    READ,
    WRITE,
    /** Allocated, deallocated or pointed elsewhere: its descriptor is written. */
    REBIND,
    /** Made a pointer's target: only its address is taken. */
    ADDRESS
  }

  /** A designator is used; its subscripts have been reported. */
  public abstract void use(Expr.Ref ref, Mode mode);

  /**
   * A call is made. Its arguments have been reported, except that of one that is a designator only
   * the subscripts have: what happens to it is up to the callee.
   */
  public abstract void call(Expr.Call call);

  /** An implied DO runs {@code items}, which reports what it holds. */
  public void impliedDo(LoopControl control, Runnable items) {
    items.run();
  }

  public final void visit(Stmt stmt) {
    if (stmt instanceof Stmt.Assign assign) {
      read(assign.value());
      visit(assign.target(), Mode.WRITE);
    } else if (stmt instanceof Stmt.Invoke invoke) {
      read(invoke.call());
    } else if (stmt instanceof Stmt.If branch) {
      read(branch.condition());
    } else if (stmt instanceof Stmt.Do loop) {
      readBounds(loop.control());
    } else if (stmt instanceof Stmt.PointerAssign assign) {
      readShape(assign.bounds());
      visit(assign.target(), Mode.ADDRESS);
      visit(assign.pointer(), Mode.REBIND);
    } else if (stmt instanceof Stmt.Allocate allocate) {
      visitAll(allocate.inputs(), Mode.READ);
      for (Stmt.Allocation allocation : allocate.objects()) {
        readShape(allocation.bounds());
        visit(allocation.object(), Mode.REBIND);
      }
      visitAll(allocate.outputs(), Mode.WRITE);
    } else if (stmt instanceof Stmt.Deallocate deallocate) {
      visitAll(deallocate.objects(), Mode.REBIND);
      visitAll(deallocate.outputs(), Mode.WRITE);
    } else if (stmt instanceof Stmt.Transfer transfer) {
      visitAll(transfer.inputs(), Mode.READ);
      visitAll(transfer.outputs(), Mode.WRITE);
    } else {
      visitHeader(stmt);
    }
  }

  public void visit(@Nullable Expr expr, Mode mode) {
    if (expr instanceof Expr.Ref ref) {
      readSubscripts(ref);
      if (!ref.base().has(Attribute.PARAMETER)) {
        use(ref, mode);
      }
    } else if (expr instanceof Expr.Operation operation) {
      visitAll(operation.operands(), Mode.READ);
    } else if (expr instanceof Expr.Call call) {
      if (call.callee() instanceof Callee.Indirect indirect) {
        read(indirect.pointer());
      }
      for (Expr.Argument argument : call.arguments()) {
        if (argument.value() instanceof Expr.Ref ref) {
          readSubscripts(ref);
        } else {
          read(argument.value());
        }
      }
      call(call);
    } else if (expr instanceof Expr.Constructor constructor) {
      visitAll(constructor.items(), Mode.READ);
    } else if (expr instanceof Expr.ImpliedDo loop) {
      readBounds(loop.control());
      impliedDo(loop.control(), () -> visitAll(loop.items(), mode));
    }
  }

  public final void read(@Nullable Expr expr) {
    visit(expr, Mode.READ);
  }

  public final void readSubscripts(Expr.Ref ref) {
    Seq<Part> parts = ref.parts();
    for (int at = 0, count = parts.size(); at < count; at++) {
      Part part = parts.get(at);
      if (part instanceof Part.Subscripts list) {
        Seq<Subscript> subscripts = list.subscripts();
        for (int axis = 0, rank = subscripts.size(); axis < rank; axis++) {
          Subscript subscript = subscripts.get(axis);
          if (subscript instanceof Subscript.Index index) {
            read(index.value());
          } else if (subscript instanceof Subscript.Triplet triplet) {
            read(triplet.lower());
            read(triplet.upper());
            read(triplet.stride());
          }
        }
      } else if (part instanceof Part.Substring substring) {
        read(substring.first());
        read(substring.last());
      } else if (part instanceof Part.Coindex coindex) {
        visitAll(coindex.cosubscripts(), Mode.READ);
      }
    }
  }

  public final void readShape(Seq<Dimension> shape) {
    for (Dimension dimension : shape) {
      read(dimension.lower());
      read(dimension.upper());
    }
  }

  private void visitHeader(Stmt stmt) {
    if (stmt instanceof Stmt.While loop) {
      read(loop.condition());
    } else if (stmt instanceof Stmt.Select select) {
      read(select.selector());
    } else if (stmt instanceof Stmt.Where where) {
      read(where.mask());
    } else if (stmt instanceof Stmt.Concurrent loop) {
      loop.controls().forEach(this::readBounds);
    } else if (stmt instanceof Stmt.Forall loop) {
      loop.controls().forEach(this::readBounds);
    } else if (stmt instanceof Stmt.Jump jump) {
      read(jump.selector());
    } else if (stmt instanceof Stmt.Stop stop) {
      read(stop.code());
    } else if (stmt instanceof Stmt.Block block) {
      block.locals().forEach(local -> readShape(local.shape()));
    } else if (stmt instanceof Stmt.Associate associate) {
      for (Variable name : associate.names()) {
        if (name.home() instanceof Home.Alias alias) {
          visit(alias.selector(), Mode.ADDRESS);
        }
      }
    }
  }

  private void readBounds(LoopControl control) {
    read(control.first());
    read(control.last());
    read(control.step());
  }

  private void visitAll(Seq<? extends Expr> exprs, Mode mode) {
    for (int at = 0, count = exprs.size(); at < count; at++) {
      visit(exprs.get(at), mode);
    }
  }
}
