package racefort.ir;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An executable statement or construct. Key maps by identity: equality would compare whole trees.
 * The span of a construct is that of its opening statement.
 */
public sealed interface Stmt {
  Span span();

  /** The statement lists nested directly in it. */
  default List<List<Stmt>> blocks() {
    return List.of();
  }

  /** A construct with one block. */
  sealed interface Nest extends Stmt {
    List<Stmt> body();

    @Override
    default List<List<Stmt>> blocks() {
      return List.of(body());
    }
  }

  /** Intrinsic assignment; the target is a reference or a call that returns a pointer. */
  record Assign(Expr target, Expr value, Span span) implements Stmt {}

  /** {@code pointer(bounds) => target}; NULLIFY is one with a null target, as is {@code null()}. */
  record PointerAssign(Expr.Ref pointer, List<Dimension> bounds, @Nullable Expr target, Span span)
      implements Stmt {}

  /** CALL, or a defined assignment. */
  record Invoke(Expr.Call call, Span span) implements Stmt {}

  /** ALLOCATE; {@code inputs} are SOURCE=, MOLD= and lengths, {@code outputs} STAT= and ERRMSG=. */
  record Allocate(
      List<Allocation> objects,
      boolean sourced,
      List<Expr> inputs,
      List<Expr.Ref> outputs,
      Span span)
      implements Stmt {}

  /** One object of an ALLOCATE, without its bounds, and those bounds. */
  record Allocation(Expr.Ref object, List<Dimension> bounds) {}

  /** DEALLOCATE; {@code outputs} are STAT= and ERRMSG=. */
  record Deallocate(List<Expr.Ref> objects, List<Expr.Ref> outputs, Span span) implements Stmt {}

  /**
   * I/O, image control and the like, which only read and define what they list. Outputs are READ
   * items, namelist members, IOSTAT=, INQUIRE results and the string of an internal WRITE.
   */
  record Transfer(String keyword, List<Expr> inputs, List<Expr> outputs, Span span)
      implements Stmt {}

  /** IF; ELSE IF is an If alone in {@code otherwise}. */
  record If(Expr condition, List<Stmt> then, List<Stmt> otherwise, Span span) implements Stmt {
    @Override
    public List<List<Stmt>> blocks() {
      return List.of(then, otherwise);
    }
  }

  /**
   * SELECT CASE, TYPE or RANK. An arm of the last two holds an Associate if it names the selector.
   */
  record Select(Expr selector, List<Arm> arms, Span span) implements Stmt {
    @Override
    public List<List<Stmt>> blocks() {
      return arms.stream().map(Arm::body).toList();
    }
  }

  /** One arm of a Select; {@code values} is empty for the default and for type and rank guards. */
  record Arm(boolean isDefault, List<Subscript> values, List<Stmt> body) {}

  /** A counted DO. */
  record Do(LoopControl control, List<Stmt> body, Span span) implements Nest {}

  /** DO WHILE, or an endless DO when there is no condition. */
  record While(@Nullable Expr condition, List<Stmt> body, Span span) implements Nest {}

  /** DO CONCURRENT, with its locality specs as clauses. */
  record Concurrent(
      List<LoopControl> controls,
      @Nullable Expr mask,
      List<Clause> locality,
      List<Stmt> body,
      Span span)
      implements Nest {}

  /** FORALL. */
  record Forall(List<LoopControl> controls, @Nullable Expr mask, List<Stmt> body, Span span)
      implements Nest {}

  /**
   * WHERE; each ELSEWHERE is a further Where at the end of the body, unmasked if it has no mask.
   */
  record Where(@Nullable Expr mask, List<Stmt> body, Span span) implements Nest {}

  /** BLOCK, and constructs that only group statements, such as CRITICAL and CHANGE TEAM. */
  record Block(List<Variable> locals, List<Stmt> body, Span span) implements Nest {}

  /** ASSOCIATE; each name's home holds its selector. */
  record Associate(List<Variable> names, List<Stmt> body, Span span) implements Nest {}

  /**
   * One leaf of an OpenMP directive. A combined construct is a nest of these that share the
   * directive; a stand-alone directive has no body; the body of SECTIONS is its SECTIONs.
   */
  record Omp(Leaf leaf, Directive directive, List<Stmt> body) implements Nest {
    @Override
    public Span span() {
      return directive.span();
    }
  }

  /**
   * A place that a Jump names, unique in its procedure. Only labels that are jumped to appear.
   * CYCLE jumps to one that ends its loop's body, EXIT to one that follows the construct it leaves.
   */
  record Label(int id, Span span) implements Stmt {}

  /**
   * GO TO in all its forms, CYCLE, EXIT and arithmetic IF. ERR=, END= and alternate returns are one
   * that follows their statement and may fall through.
   */
  record Jump(List<Integer> labels, @Nullable Expr selector, boolean mayFallThrough, Span span)
      implements Stmt {}

  /** RETURN. */
  record Return(Span span) implements Stmt {}

  /** STOP or ERROR STOP. */
  record Stop(@Nullable Expr code, Span span) implements Stmt {}

  /** A statement that is not understood, so that it may do anything. */
  record Opaque(String reason, Span span) implements Stmt {}
}
