package racefort.parser.semantics;

import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;
import racefort.ir.Attributes;
import racefort.ir.Dimension;
import racefort.ir.Expr;
import racefort.ir.Home;
import racefort.ir.LoopControl;
import racefort.ir.Operator;
import racefort.ir.Seq;
import racefort.ir.Span;
import racefort.ir.Subscript;
import racefort.ir.Type;
import racefort.ir.Variable;
import racefort.parser.grammar.FortranParser;
import racefort.parser.grammar.FortranParser.ArgumentContext;
import racefort.parser.grammar.FortranParser.ArgumentsContext;
import racefort.parser.grammar.FortranParser.ArrayConstructorContext;
import racefort.parser.grammar.FortranParser.DesignatorContext;
import racefort.parser.grammar.FortranParser.ExprContext;
import racefort.parser.grammar.FortranParser.GroupContext;
import racefort.parser.grammar.FortranParser.LoopBoundsContext;
import racefort.parser.grammar.FortranParser.RangeContext;
import racefort.parser.syntax.Lexeme;
import racefort.parser.syntax.Scan;
import racefort.parser.syntax.StatementParser;
import racefort.parser.syntax.SyntaxFailure;

/** Lowers the expressions that stand in one set of names. It serves one thread. */
final class Expressions {
  /** How many operators may follow each other without parentheses. */
  static final int MAX_CHAIN = 10_000;

  /** Decimal digits that always fit a long. */
  private static final int SAFE_DIGITS = 18;

  final Names names;
  final StatementFunctions statementFunctions;

  Expressions(Names names) {
    this(names, new StatementFunctions());
  }

  private Expressions(Names names, StatementFunctions statementFunctions) {
    this.names = names;
    this.statementFunctions = statementFunctions;
  }

  Expressions in(Names inner) {
    return new Expressions(inner, statementFunctions);
  }

  /** Stands for an expression that could not be lowered. */
  static Expr unknown(Span span) {
    return new Expr.Literal("?", Type.Unknown.INSTANCE, span);
  }

  /** The name that an expression is, if it is a bare one. */
  static @Nullable String plainName(@Nullable ExprContext tree) {
    return tree == null || tree.variable == null || !tree.variable.parts.isEmpty()
        ? null
        : tree.variable.name.getText();
  }

  static Token nameToken(ArgumentContext item) {
    DesignatorContext designator = designator(item);
    if (!designator.parts.isEmpty()) {
      throw new SyntaxFailure("expected a name");
    }
    return designator.name;
  }

  static DesignatorContext designator(ArgumentContext item) {
    return designator(only(item));
  }

  static DesignatorContext designator(ExprContext tree) {
    if (tree.variable == null) {
      throw new SyntaxFailure("expected a variable");
    }
    return tree.variable;
  }

  /** The expression of a list item that is no range or asterisk. */
  static ExprContext only(ArgumentContext item) {
    if (item.value == null || item.rest != null) {
      throw new SyntaxFailure("expected an expression");
    }
    return item.value;
  }

  /** The items in parentheses, without the type of an implied DO's index. */
  static List<ExprContext> itemsOf(GroupContext group) {
    return group.typed == null ? group.items : group.items.subList(0, group.items.size() - 1);
  }

  Expr value(ArgumentContext item) {
    return value(only(item));
  }

  @Nullable Expr optional(@Nullable ExprContext tree) {
    return tree == null ? null : value(tree);
  }

  Expr value(ExprContext tree) {
    if (tree.variable != null) {
      return Designator.lower(tree.variable, Designator.Usage.VALUE, this);
    } else if (tree.literal != null) {
      return tree.substring == null ? literal(tree.literal) : substring(tree);
    } else if (tree.left != null) {
      return chain(tree);
    } else if (tree.right != null) {
      return Operators.unary(tree.op, value(tree.right), Lexeme.span(tree), names);
    }
    return tree.inner != null ? group(tree.inner) : array(tree.array);
  }

  /** An actual argument or a pointer's target, which may also be a procedure. */
  Expr argument(ExprContext tree) {
    return tree.variable == null
        ? value(tree)
        : Designator.lower(tree.variable, Designator.Usage.ARGUMENT, this);
  }

  /** What a statement defines: a variable, or a call that returns a pointer. */
  Expr target(DesignatorContext tree) {
    return Designator.lower(tree, Designator.Usage.TARGET, this);
  }

  Expr.Ref variable(DesignatorContext tree) {
    return Designator.prefix(tree, tree.parts.size(), this);
  }

  /** The variable that a bare name stands for. */
  Expr.Ref variable(Token name) {
    return Designator.whole(name.getText(), Lexeme.span(name), names);
  }

  /** Walks down the left operands in a loop, since generated code has very long sums. */
  private Expr chain(ExprContext tree) {
    if (tree.left.left == null) {
      return Operators.binary(
          tree.op, value(tree.left), value(tree.right), Lexeme.span(tree), names);
    }
    List<ExprContext> operations = new ArrayList<>();
    ExprContext first = tree;
    for (; first.left != null; first = first.left) {
      operations.add(first);
    }
    if (operations.size() > MAX_CHAIN) {
      throw SyntaxFailure.limit("a chain of operators is", MAX_CHAIN);
    }
    Expr result = value(first);
    for (int at = operations.size() - 1; at >= 0; at--) {
      ExprContext next = operations.get(at);
      result = Operators.binary(next.op, result, value(next.right), Lexeme.span(next), names);
    }
    return result;
  }

  Expr literal(Token token) {
    String text = token.getText();
    Span span = Lexeme.span(token);
    if (token.getType() == FortranParser.STRING) {
      String quote = text.substring(text.length() - 1);
      String content = text.substring(text.indexOf(quote) + 1, text.length() - 1);
      content = content.replace(quote + quote, quote);
      return new Expr.Literal(content, Types.textOfLength(content.length(), span), span);
    } else if (token.getType() == FortranParser.BOZ) {
      return new Expr.Literal(text, Type.Unknown.INSTANCE, span);
    }
    int underscore = text.indexOf('_');
    String digits = underscore < 0 ? text : text.substring(0, underscore);
    int kind = underscore < 0 ? defaultKind(digits) : kind(text.substring(underscore + 1));
    if (token.getType() == FortranParser.REAL) {
      return new Expr.Literal(digits, Type.Intrinsic.of(Type.Category.REAL, kind), span);
    } else if (token.getType() == FortranParser.LOGICAL) {
      String spelling = digits.contains("true") ? ".true." : ".false.";
      return new Expr.Literal(spelling, Type.Intrinsic.of(Type.Category.LOGICAL, kind), span);
    }
    Type type = Type.Intrinsic.of(Type.Category.INTEGER, kind);
    return digits.length() > SAFE_DIGITS
        ? new Expr.Literal(digits, type, span)
        : new Expr.Int(Long.parseLong(digits), type, span);
  }

  private static int defaultKind(String number) {
    return number.indexOf('d') >= 0 ? 8 : number.indexOf('q') >= 0 ? 16 : 4;
  }

  private int kind(String suffix) {
    if (suffix.isEmpty()) {
      throw new SyntaxFailure("expected a kind after '_'");
    } else if (Scan.isDigit(suffix.charAt(0))) {
      return suffix.equals("16") ? 16 : suffix.length() == 1 ? suffix.charAt(0) - '0' : 0;
    }
    Variable constant = Designator.declared(names.find(suffix));
    return constant == null ? 0 : Types.kind(constant.initializer());
  }

  /** A substring of a literal is a value made from the literal and the bounds. */
  private Expr substring(ExprContext tree) {
    List<Expr> items = new ArrayList<>(Seq.of(literal(tree.literal)));
    for (Dimension bounds : shape(tree.substring)) {
      if (bounds.lower() != null) {
        items.add(bounds.lower());
      }
      if (bounds.upper() != null) {
        items.add(bounds.upper());
      }
    }
    return new Expr.Constructor(Seq.copyOf(items), Types.ANY_TEXT, 0, Lexeme.span(tree));
  }

  private Expr group(GroupContext tree) {
    if (tree.index != null) {
      return impliedDo(tree, variable(tree.index), values(itemsOf(tree)));
    } else if (!tree.choices.isEmpty()) {
      return conditional(tree);
    } else if (tree.items.size() == 2) {
      Seq<Expr> parts = values(tree.items);
      Type real = Types.arithmetic(parts.get(0).type(), parts.get(1).type());
      int kind = real.is(Type.Category.INTEGER) ? 4 : Types.kindOf(real);
      Type type = Type.Intrinsic.of(Type.Category.COMPLEX, kind);
      return new Expr.Constructor(parts, type, 0, Lexeme.span(tree));
    } else if (tree.items.size() > 2) {
      // Old compilers allow parentheses around part of an I/O list.
      return new Expr.Constructor(values(tree.items), Type.Unknown.INSTANCE, 0, Lexeme.span(tree));
    }
    Expr inner = value(tree.items.get(0));
    return inner instanceof Expr.Ref
        ? new Expr.Operation(
            Operator.PARENTHESES, Seq.of(inner), inner.type(), inner.rank(), Lexeme.span(tree))
        : inner;
  }

  Expr impliedDo(GroupContext tree, Expr.Ref index, Seq<Expr> items) {
    return new Expr.ImpliedDo(control(index, tree.bounds), items, Lexeme.span(tree));
  }

  LoopControl control(Expr.Ref index, LoopBoundsContext bounds) {
    return new LoopControl(index, value(bounds.first), value(bounds.last), optional(bounds.step));
  }

  /** The choices alternate: a value, then the next condition or the last value. */
  private Expr conditional(GroupContext tree) {
    List<ExprContext> choices = tree.choices;
    if (choices.size() > StatementParser.MAX_NESTING) {
      throw SyntaxFailure.limit("an expression is nested", StatementParser.MAX_NESTING);
    }
    Expr result = value(choices.get(choices.size() - 1));
    for (int at = choices.size() - 2; at >= 0; at -= 2) {
      Expr condition = value(at == 0 ? tree.items.get(0) : choices.get(at - 1));
      Expr chosen = value(choices.get(at));
      Seq<Expr> operands = Seq.of(condition, chosen, result);
      result =
          new Expr.Operation(
              Operator.CONDITIONAL, operands, chosen.type(), chosen.rank(), Lexeme.span(tree));
    }
    return result;
  }

  private Expr array(ArrayConstructorContext tree) {
    boolean typed = tree.typed != null;
    Seq<Expr> items = arrayItems(tree.items.subList(typed ? 1 : 0, tree.items.size()));
    Type type = items.isEmpty() ? Type.Unknown.INSTANCE : items.get(0).type();
    return new Expr.Constructor(
        items, typed ? Types.spelled(tree.items.get(0), this) : type, 1, Lexeme.span(tree));
  }

  private Seq<Expr> arrayItems(List<ExprContext> trees) {
    List<Expr> items = new ArrayList<>(trees.size());
    for (ExprContext item : trees) {
      GroupContext loop = item.inner;
      if (loop == null || loop.index == null) {
        items.add(value(item));
      } else {
        Expr.Ref index = constructIndex(loop.index, null);
        Expressions inner = in(names.with(Seq.of(index.base())));
        items.add(impliedDo(loop, index, inner.arrayItems(itemsOf(loop))));
      }
    }
    return Seq.copyOf(items);
  }

  /** A new variable that hides any other of its name, and has that one's type unless given one. */
  Expr.Ref constructIndex(Token token, @Nullable Type given) {
    String name = token.getText();
    Variable outer = Designator.declared(names.find(name));
    boolean inherits = outer != null && outer.type().is(Type.Category.INTEGER);
    Type type =
        given != null ? given : outer != null && inherits ? outer.type() : Type.Intrinsic.INTEGER;
    Span span = Lexeme.span(token);
    Home home = names.scope().constructHome();
    Variable index = new Variable(name, type, Seq.of(), Attributes.NONE, home, span, null, null);
    return new Expr.Ref(index, Seq.of(), type, 0, span);
  }

  Seq<Expr> values(List<ExprContext> trees) {
    List<Expr> values = new ArrayList<>(trees.size());
    for (ExprContext tree : trees) {
      values.add(value(tree));
    }
    return Seq.copyOf(values);
  }

  /** Declared or allocated bounds; an assumed rank has none. */
  Seq<Dimension> shape(ArgumentsContext list) {
    List<Dimension> shape = new ArrayList<>(list.items.size());
    for (ArgumentContext item : list.items) {
      if (item.rest != null) {
        shape.add(new Dimension(optional(item.value), optional(item.rest.upper)));
      } else if (item.anyRank == null) {
        shape.add(new Dimension(null, optional(item.value)));
      }
    }
    return Seq.copyOf(shape);
  }

  Seq<Subscript> subscripts(List<ArgumentContext> items) {
    Subscript[] subscripts = new Subscript[items.size()];
    for (int at = 0; at < subscripts.length; at++) {
      ArgumentContext item = items.get(at);
      if (item.key != null) {
        throw new SyntaxFailure("a subscript has a keyword");
      }
      RangeContext range = item.rest;
      subscripts[at] =
          range == null
              ? new Subscript.Index(value(item))
              : new Subscript.Triplet(
                  optional(item.value), optional(range.upper), optional(range.stride));
    }
    return Seq.of(subscripts);
  }

  /** Actual arguments; an alternate return is a literal that keeps its position. */
  Seq<Expr.Argument> arguments(@Nullable ArgumentsContext list) {
    Expr.Argument[] arguments = new Expr.Argument[list == null ? 0 : list.items.size()];
    for (int at = 0; list != null && at < arguments.length; at++) {
      ArgumentContext item = list.items.get(at);
      Expr value;
      if (item.label != null) {
        value = new Expr.Literal("*", Type.Unknown.INSTANCE, Lexeme.span(item));
      } else {
        value = argument(only(item));
      }
      if (item.passing != null && item.passing.getText().equals("loc")) {
        value = Intrinsics.call("loc", Seq.of(new Expr.Argument(null, value)), value.span());
      }
      arguments[at] = new Expr.Argument(item.key == null ? null : item.key.getText(), value);
    }
    return Seq.of(arguments);
  }
}
