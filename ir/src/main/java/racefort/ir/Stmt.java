package racefort.ir;

import org.jspecify.annotations.Nullable;

/**
 * An executable statement or construct. Key maps by identity: equality would compare whole trees.
 * The span of a construct is that of its opening statement.
 */
public sealed interface Stmt {
  Span span();

  /** The statement lists nested directly in it. */
  default Seq<Seq<Stmt>> blocks() {
    return Seq.of();
  }

  /** A construct with one block. */
  sealed interface Nest extends Stmt {
    Seq<Stmt> body();

    @Override
    default Seq<Seq<Stmt>> blocks() {
      return Seq.of(body());
    }
  }

  /** Intrinsic assignment; the target is a reference or a call that returns a pointer. */
  record Assign(Expr target, Expr value, Span span) implements Stmt {}

  /** {@code pointer(bounds) => target}; NULLIFY is one with a null target, as is {@code null()}. */
  record PointerAssign(Expr.Ref pointer, Seq<Dimension> bounds, @Nullable Expr target, Span span)
      implements Stmt {}

  /** CALL, or a defined assignment. */
  record Invoke(Expr.Call call, Span span) implements Stmt {}

  /** ALLOCATE; {@code inputs} are SOURCE=, MOLD= and lengths, {@code outputs} STAT= and ERRMSG=. */
  record Allocate(
      Seq<Allocation> objects, boolean sourced, Seq<Expr> inputs, Seq<Expr.Ref> outputs, Span span)
      implements Stmt {}

  /** One object of an ALLOCATE, without its bounds, and those bounds. */
  record Allocation(Expr.Ref object, Seq<Dimension> bounds) {}

  /** DEALLOCATE; {@code outputs} are STAT= and ERRMSG=. */
  record Deallocate(Seq<Expr.Ref> objects, Seq<Expr.Ref> outputs, Span span) implements Stmt {}

  /**
   * I/O, image control and the like, which only read and define what they list. Outputs are READ
   * items, namelist members, IOSTAT=, INQUIRE results and the string of an internal WRITE.
   */
  record Transfer(String keyword, Seq<Expr> inputs, Seq<Expr> outputs, Span span) implements Stmt {}

  /** IF; ELSE IF is an If alone in {@code otherwise}. */
  record If(Expr condition, Seq<Stmt> then, Seq<Stmt> otherwise, Span span) implements Stmt {
    @Override
    public Seq<Seq<Stmt>> blocks() {
      return Seq.of(then, otherwise);
    }
  }

  /**
   * SELECT CASE, TYPE or RANK. An arm of the last two holds an Associate if it names the selector.
   */
  record Select(Expr selector, Seq<Arm> arms, Span span) implements Stmt {
    @Override
    public Seq<Seq<Stmt>> blocks() {
      return Seq.map(arms, Arm::body);
    }
  }

  /** One arm of a Select; {@code values} is empty for the default and for type and rank guards. */
  record Arm(boolean isDefault, Seq<Subscript> values, Seq<Stmt> body) {}

  /** A counted DO. */
  record Do(LoopControl control, Seq<Stmt> body, Span span) implements Nest {}

  /** DO WHILE, or an endless DO when there is no condition. */
  record While(@Nullable Expr condition, Seq<Stmt> body, Span span) implements Nest {}

  /** DO CONCURRENT, with its locality specs as clauses. */
  record Concurrent(
      Seq<LoopControl> controls,
      @Nullable Expr mask,
      Seq<Clause> locality,
      Seq<Stmt> body,
      Span span)
      implements Nest {}

  /** FORALL. */
  record Forall(Seq<LoopControl> controls, @Nullable Expr mask, Seq<Stmt> body, Span span)
      implements Nest {}

  /**
   * WHERE; each ELSEWHERE is a further Where at the end of the body, unmasked if it has no mask.
   */
  record Where(@Nullable Expr mask, Seq<Stmt> body, Span span) implements Nest {}

  /** BLOCK, and constructs that only group statements, such as CRITICAL and CHANGE TEAM. */
  record Block(Seq<Variable> locals, Seq<Stmt> body, Span span) implements Nest {}

  /** ASSOCIATE; each name's home holds its selector. */
  record Associate(Seq<Variable> names, Seq<Stmt> body, Span span) implements Nest {}

  /**
   * One leaf of an OpenMP directive. A combined construct is a nest of these that share the
   * directive; a stand-alone directive has no body; the body of SECTIONS is its SECTIONs.
   */
  record Omp(Leaf leaf, Directive directive, Seq<Stmt> body) implements Nest {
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
  record Jump(Seq<Integer> labels, @Nullable Expr selector, boolean mayFallThrough, Span span)
      implements Stmt {}

  /** RETURN. */
  record Return(Span span) implements Stmt {}

  /** STOP or ERROR STOP. */
  record Stop(@Nullable Expr code, Span span) implements Stmt {}

  /** A statement that is not understood, so that it may do anything. */
  record Opaque(String reason, Span span) implements Stmt {}
}
