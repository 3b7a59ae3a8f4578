package racefort.parser.semantics;

import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;
import racefort.ir.Expr;
import racefort.ir.Operator;
import racefort.ir.Seq;
import racefort.ir.Span;
import racefort.ir.Stmt;
import racefort.ir.Type;
import racefort.parser.grammar.FortranParser;

/** Lowers operators and assignment, which are calls when an interface or binding defines them. */
final class Operators {
  private Operators() {}

  /** An operator as generic names spell it, with one form for each comparison. */
  static String spelling(Token operator) {
    String text = operator.getText().replace(" ", "");
    return switch (text) {
      case ".eq." -> "==";
      case ".ne.", "<>" -> "/=";
      case ".lt." -> "<";
      case ".le." -> "<=";
      case ".gt." -> ">";
      case ".ge." -> ">=";
      default -> text;
    };
  }

  static Expr unary(Token token, Expr operand, Span span, Names names) {
    int kind = token.getType();
    Type type = operand.type();
    boolean suits =
        kind == FortranParser.NOT ? type.is(Type.Category.LOGICAL) : Types.isNumeric(type);
    if (kind == FortranParser.DEFINED || !(suits || type instanceof Type.Unknown)) {
      Expr call = defined(token, Seq.of(operand), span, names);
      if (call != null) {
        return call;
      }
    }
    if (kind == FortranParser.PLUS) {
      return operand;
    } else if (kind == FortranParser.MINUS && operand instanceof Expr.Int literal) {
      return new Expr.Int(-literal.value(), type, span);
    }
    Operator operator = kind == FortranParser.NOT ? Operator.NOT : Operator.NEGATE;
    return new Expr.Operation(operator, Seq.of(operand), type, operand.rank(), span);
  }

  static Expr binary(Token token, Expr left, Expr right, Span span, Names names) {
    Seq<Expr> operands = Seq.of(left, right);
    int kind = token.getType();
    if (kind == FortranParser.DEFINED || !isIntrinsic(kind, left, right)) {
      Expr call = defined(token, operands, span, names);
      if (call != null) {
        return call;
      }
    }
    Type type =
        switch (kind) {
          case FortranParser.SLASHES -> Types.ANY_TEXT;
          case FortranParser.RELATION -> Type.Intrinsic.LOGICAL;
          case FortranParser.AND, FortranParser.OR, FortranParser.EQUIVALENCE ->
              left.type() instanceof Type.Intrinsic ? left.type() : Type.Intrinsic.LOGICAL;
          default -> Types.arithmetic(left.type(), right.type());
        };
    return new Expr.Operation(
        operator(token), operands, type, Math.max(left.rank(), right.rank()), span);
  }

  /** Whether the language defines the operation, or the types leave that open. */
  private static boolean isIntrinsic(int kind, Expr left, Expr right) {
    Type one = left.type();
    Type other = right.type();
    if (one instanceof Type.Derived || other instanceof Type.Derived) {
      return false;
    } else if (one instanceof Type.Unknown || other instanceof Type.Unknown) {
      return true;
    } else if (left.rank() != right.rank() && left.rank() > 0 && right.rank() > 0) {
      return false;
    }
    boolean texts = one instanceof Type.Text && other instanceof Type.Text;
    boolean numbers = Types.isNumeric(one) && Types.isNumeric(other);
    boolean logicals = one.is(Type.Category.LOGICAL) && other.is(Type.Category.LOGICAL);
    return switch (kind) {
      case FortranParser.SLASHES -> texts;
      case FortranParser.RELATION -> texts || numbers;
      case FortranParser.EQUALS -> texts || numbers || logicals;
      case FortranParser.AND, FortranParser.OR, FortranParser.EQUIVALENCE -> logicals;
      default -> numbers;
    };
  }

  private static Operator operator(Token token) {
    return switch (token.getType()) {
      case FortranParser.PLUS -> Operator.ADD;
      case FortranParser.MINUS -> Operator.SUBTRACT;
      case FortranParser.STAR -> Operator.MULTIPLY;
      case FortranParser.SLASH -> Operator.DIVIDE;
      case FortranParser.POWER -> Operator.POWER;
      case FortranParser.SLASHES -> Operator.CONCATENATE;
      case FortranParser.AND -> Operator.AND;
      case FortranParser.OR -> Operator.OR;
      default ->
          switch (spelling(token)) {
            case "==" -> Operator.EQUAL;
            case "/=" -> Operator.NOT_EQUAL;
            case "<" -> Operator.LESS;
            case "<=" -> Operator.LESS_EQUAL;
            case ">" -> Operator.GREATER;
            case ">=" -> Operator.GREATER_EQUAL;
            case ".eqv." -> Operator.EQUIVALENT;
            default -> Operator.NOT_EQUIVALENT;
          };
    };
  }

  static Stmt assignment(Expr target, Expr value, Span span, Names names) {
    Expr.Call call =
        isIntrinsic(FortranParser.EQUALS, target, value)
            ? null
            : resolve("assignment(=)", Seq.of(target, value), span, names);
    return call == null ? new Stmt.Assign(target, value, span) : new Stmt.Invoke(call, span);
  }

  /** Null if nothing in sight defines an operator that the language has too. */
  private static @Nullable Expr defined(Token token, Seq<Expr> operands, Span span, Names names) {
    String name = "operator(" + spelling(token) + ")";
    Expr.Call call = resolve(name, operands, span, names);
    boolean needsDefinition = token.getType() == FortranParser.DEFINED;
    for (Expr operand : operands) {
      needsDefinition |= TypeDefinition.of(operand.type()) != null;
    }
    return call == null && needsDefinition ? Calls.external(name, arguments(operands), span) : call;
  }

  private static Expr.@Nullable Call resolve(
      String name, Seq<Expr> operands, Span span, Names names) {
    Seq<Expr.Argument> arguments = arguments(operands);
    Overloads.Best<List<Routine>> best = new Overloads.Best<>();
    for (int at = 0; at < operands.size(); at++) {
      Type type = operands.get(at).type();
      TypeDefinition definition = TypeDefinition.of(type);
      for (Entity binding : definition == null ? List.<Entity>of() : definition.bindings(name)) {
        Routine procedure = BoundCalls.procedureOf(binding);
        if (procedure != null && BoundCalls.passedPosition(binding, procedure) == at) {
          List<Routine> targets = new ArrayList<>();
          BoundCalls.addTargets(type, binding, names.scope(), targets);
          best.offer(targets, Overloads.fit(procedure, arguments, Overloads.Match.ALL));
        }
      }
    }
    if (names.find(name) instanceof Generic generic) {
      for (Routine specific : generic.specifics()) {
        best.offer(Seq.of(specific), Overloads.fit(specific, arguments, Overloads.Match.ALL));
      }
    }
    List<Routine> chosen = new ArrayList<>();
    for (List<Routine> targets : best.candidates()) {
      chosen.addAll(targets);
    }
    return chosen.isEmpty() ? null : Calls.declared(name, chosen, arguments, span);
  }

  private static Seq<Expr.Argument> arguments(Seq<Expr> operands) {
    Expr.Argument first = new Expr.Argument(null, operands.get(0));
    return operands.size() == 1
        ? Seq.of(first)
        : Seq.of(first, new Expr.Argument(null, operands.get(1)));
  }
}
