package racefort.ir;

import org.jspecify.annotations.Nullable;

/** A resolved expression. Key maps by identity: equality would compare whole trees. */
public sealed interface Expr {
  Span span();

  Type type();

  /** 0 for a scalar, and where the rank cannot be told. */
  int rank();

  /** An integer literal. */
  record Int(long value, Type type, Span span) implements Expr {
    @Override
    public int rank() {
      return 0;
    }
  }

  /**
   * Any other literal. Logical ones read {@code .true.} or {@code .false.}; strings have no quotes.
   */
  record Literal(String text, Type type, Span span) implements Expr {
    @Override
    public int rank() {
      return 0;
    }
  }

  /** A variable or named constant, or a part of one: {@code a(i)%b(:)}. */
  record Ref(Variable base, Seq<Part> parts, Type type, int rank, Span span) implements Expr {
    /** The last component named, or else the base. */
    public Variable last() {
      for (int at = parts.size() - 1; at >= 0; at--) {
        if (parts.get(at) instanceof Part.Component component) {
          return component.variable();
        }
      }
      return base;
    }

    /** Whether the declaration of its base, or of a component on the way, is not understood. */
    public boolean isUnread() {
      for (int at = 0; at < parts.size(); at++) {
        if (parts.get(at) instanceof Part.Component step && step.variable().has(Attribute.UNREAD)) {
          return true;
        }
      }
      return base.has(Attribute.UNREAD);
    }

    /** The designator without subscripts: {@code a%b}. */
    public String designator() {
      StringBuilder text = new StringBuilder(base.name());
      for (Part part : parts) {
        if (part instanceof Part.Component component) {
          text.append('%').append(component.variable().name());
        }
      }
      return text.toString();
    }
  }

  /**
   * A call of a function or subroutine, a defined operator or a defined assignment. A passed object
   * stands among the arguments.
   */
  record Call(Callee callee, Seq<Argument> arguments, Type type, int rank, Span span)
      implements Expr {}

  /** An actual argument; {@code keyword} is in lower case. */
  record Argument(@Nullable String keyword, Expr value) {}

  /** An intrinsic operation on one or two operands; three for a conditional expression. */
  record Operation(Operator operator, Seq<Expr> operands, Type type, int rank, Span span)
      implements Expr {}

  /** An array constructor (rank 1), or a structure or complex constructor (rank 0). */
  record Constructor(Seq<Expr> items, Type type, int rank, Span span) implements Expr {}

  /** An implied DO of an array constructor or an I/O list. */
  record ImpliedDo(LoopControl control, Seq<Expr> items, Span span) implements Expr {
    @Override
    public Type type() {
      return items.isEmpty() ? Type.Unknown.INSTANCE : items.get(0).type();
    }

    @Override
    public int rank() {
      return 1;
    }
  }

  /** A procedure passed as an argument or assigned to a pointer. */
  record ProcedureName(Callee callee, Span span) implements Expr {
    @Override
    public Type type() {
      return new Type.Callable(null);
    }

    @Override
    public int rank() {
      return 0;
    }
  }
}
