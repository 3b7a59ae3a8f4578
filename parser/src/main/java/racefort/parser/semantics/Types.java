package racefort.parser.semantics;

import org.jspecify.annotations.Nullable;
import racefort.ir.DerivedType;
import racefort.ir.Dimension;
import racefort.ir.Expr;
import racefort.ir.Seq;
import racefort.ir.Span;
import racefort.ir.Type;
import racefort.parser.grammar.FortranParser;
import racefort.parser.grammar.FortranParser.ArgumentContext;
import racefort.parser.grammar.FortranParser.ArgumentsContext;
import racefort.parser.grammar.FortranParser.DesignatorContext;
import racefort.parser.grammar.FortranParser.ExprContext;
import racefort.parser.grammar.FortranParser.LengthContext;
import racefort.parser.syntax.SyntaxFailure;

/** Lowers type specifications, and works out the types of intrinsic operations. */
final class Types {
  static final Type DOUBLE = Type.Intrinsic.of(Type.Category.REAL, 8);
  static final Type ANY_TEXT = new Type.Text(null);

  private static final int MAX_RANK = 15;
  private static final Dimension OPEN = new Dimension(null, null);

  private Types() {}

  /** A type by its keyword or name, with what follows in parentheses. */
  static Type named(String word, @Nullable ArgumentsContext parameters, Expressions expressions) {
    return switch (word.replace(" ", "")) {
      case "integer" -> intrinsic(Type.Category.INTEGER, parameters, expressions);
      case "real" -> intrinsic(Type.Category.REAL, parameters, expressions);
      case "complex" -> intrinsic(Type.Category.COMPLEX, parameters, expressions);
      case "logical" -> intrinsic(Type.Category.LOGICAL, parameters, expressions);
      case "doubleprecision" -> DOUBLE;
      case "doublecomplex" -> Type.Intrinsic.of(Type.Category.COMPLEX, 8);
      case "byte" -> Type.Intrinsic.of(Type.Category.INTEGER, 1);
      case "character" -> text(parameters, expressions);
      case "type", "class", "typeof", "classof" -> enclosed(word, parameters, expressions);
      default -> derived(expressions.names.find(word));
    };
  }

  /** A type that was parsed as an expression, such as {@code real(8)} or {@code real*8}. */
  static Type spelled(ExprContext tree, Expressions expressions) {
    if (tree.left != null && tree.op.getType() == FortranParser.STAR) {
      return sized(spelled(tree.left, expressions), expressions.value(tree.right));
    }
    DesignatorContext type = tree.variable;
    if (type == null) {
      throw new SyntaxFailure("expected a type");
    }
    String word = type.name.getText();
    Type derived = derived(expressions.names.find(word));
    return derived instanceof Type.Derived
        ? derived
        : named(word, type.parts.isEmpty() ? null : type.parts.get(0).list, expressions);
  }

  private static Type enclosed(
      String word, @Nullable ArgumentsContext parameters, Expressions expressions) {
    if (parameters == null || parameters.items.size() != 1) {
      throw new SyntaxFailure("expected a type in parentheses");
    }
    ExprContext inner = parameters.items.get(0).value;
    if (inner == null) {
      return Type.Unknown.INSTANCE;
    }
    Type type = word.endsWith("of") ? expressions.value(inner).type() : spelled(inner, expressions);
    return withPolymorphism(type, word.startsWith("class"));
  }

  static Type withPolymorphism(Type type, boolean polymorphic) {
    return type instanceof Type.Derived derived && derived.polymorphic() != polymorphic
        ? new Type.Derived(derived.definition(), polymorphic)
        : type;
  }

  /** The type that a symbol names, or the unknown one. */
  static Type derived(@Nullable Symbol symbol) {
    Object named = symbol instanceof Generic generic ? generic.type : symbol;
    return named instanceof DerivedType type
        ? new Type.Derived(type, false)
        : Type.Unknown.INSTANCE;
  }

  private static Type intrinsic(
      Type.Category category, @Nullable ArgumentsContext parameters, Expressions expressions) {
    if (parameters == null) {
      return Type.Intrinsic.of(category, 4);
    } else if (parameters.items.size() != 1) {
      throw new SyntaxFailure("expected one kind");
    }
    return Type.Intrinsic.of(category, kind(expressions.value(parameters.items.get(0))));
  }

  /** The kind that an expression names, or 0. */
  static int kind(@Nullable Expr expr) {
    long value = Constants.valueOf(expr);
    return value > 0 && value <= 32 ? (int) value : 0;
  }

  /** The rank that an expression names, or 0. */
  static int rank(@Nullable Expr expr) {
    long value = Constants.valueOf(expr);
    return value > 0 && value <= MAX_RANK ? (int) value : 0;
  }

  private static Type text(@Nullable ArgumentsContext parameters, Expressions expressions) {
    if (parameters != null) {
      for (ArgumentContext item : parameters.items) {
        boolean isLength =
            item.key == null ? item == parameters.items.get(0) : item.key.getText().equals("len");
        if (isLength) {
          return new Type.Text(item.value == null ? null : expressions.value(item));
        }
      }
    }
    return textOfLength(1, expressions.names.scope().unit().span());
  }

  static Type textOfLength(int length, Span span) {
    return new Type.Text(new Expr.Int(length, Type.Intrinsic.INTEGER, span));
  }

  /** A type followed by {@code *8} or {@code *(n)}. */
  static Type sized(Type type, LengthContext size, Expressions expressions) {
    if (size.digits != null) {
      return sized(type, expressions.literal(size.digits));
    } else if (size.list.items.size() != 1) {
      throw new SyntaxFailure("expected one length");
    }
    ArgumentContext only = size.list.items.get(0);
    return sized(type, only.value == null ? null : expressions.value(only));
  }

  private static Type sized(Type type, @Nullable Expr size) {
    if (type instanceof Type.Intrinsic intrinsic) {
      int parts = type.is(Type.Category.COMPLEX) ? 2 : 1;
      return Type.Intrinsic.of(intrinsic.category(), kind(size) / parts);
    }
    return type instanceof Type.Text ? new Type.Text(size) : type;
  }

  static Seq<Dimension> openShape(int rank) {
    return Seq.repeat(OPEN, rank);
  }

  static int kindOf(Type type) {
    return type instanceof Type.Intrinsic intrinsic ? intrinsic.kind() : 0;
  }

  static boolean isNumeric(Type type) {
    return type instanceof Type.Intrinsic && !type.is(Type.Category.LOGICAL);
  }

  /** As much of a type as two have in common. */
  static Type common(Type one, Type other) {
    if (one instanceof Type.Intrinsic intrinsic && other.is(intrinsic.category())) {
      return intrinsic.kind() == kindOf(other) ? one : Type.Intrinsic.of(intrinsic.category(), 0);
    } else if (one instanceof Type.Text && other instanceof Type.Text) {
      return ANY_TEXT;
    }
    return one instanceof Type.Derived first
            && other instanceof Type.Derived second
            && first.definition() == second.definition()
        ? one
        : Type.Unknown.INSTANCE;
  }

  /** The type of an arithmetic operation. */
  static Type arithmetic(Type left, Type right) {
    if (!(left instanceof Type.Intrinsic one) || !(right instanceof Type.Intrinsic other)) {
      return Type.Unknown.INSTANCE;
    }
    boolean leftWins = one.category().compareTo(other.category()) >= 0;
    Type.Intrinsic wider = leftWins ? one : other;
    Type.Intrinsic narrower = leftWins ? other : one;
    if (narrower.is(Type.Category.INTEGER) && !wider.is(Type.Category.INTEGER)) {
      return wider;
    }
    int kind = one.kind() == 0 || other.kind() == 0 ? 0 : Math.max(one.kind(), other.kind());
    return kind == wider.kind() ? wider : Type.Intrinsic.of(wider.category(), kind);
  }
}
