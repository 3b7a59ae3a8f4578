package racefort.parser.semantics;

import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;
import racefort.ir.Attributes;
import racefort.ir.Callee;
import racefort.ir.Dimension;
import racefort.ir.Expr;
import racefort.ir.Home;
import racefort.ir.Part;
import racefort.ir.Seq;
import racefort.ir.Span;
import racefort.ir.Subscript;
import racefort.ir.Type;
import racefort.ir.Variable;
import racefort.parser.grammar.FortranParser;
import racefort.parser.grammar.FortranParser.ArgumentContext;
import racefort.parser.grammar.FortranParser.ArgumentsContext;
import racefort.parser.grammar.FortranParser.CoindexContext;
import racefort.parser.grammar.FortranParser.DesignatorContext;
import racefort.parser.grammar.FortranParser.PartContext;
import racefort.parser.syntax.Lexeme;
import racefort.parser.syntax.SyntaxFailure;

/** Follows one name and its parts, and decides whether they make a variable or a call. */
final class Designator {
  /** Where a designator stands. */
  enum Usage {
    VALUE,
    ARGUMENT,
    /** It is defined, so a name that may be an array is one. */
    TARGET,
    /** It follows CALL. */
    SUBROUTINE
  }

  private static final int MAX_PARTS = 100;

  private final DesignatorContext tree;
  private final Expressions expressions;
  private final Variable base;
  private final List<Part> parts;
  private Type type;

  /** The rank that the parts before the last name give. */
  private int rank;

  /** The rank of the last name, until subscripts replace it. */
  private int ownRank;

  private boolean subscripted;

  private Designator(DesignatorContext tree, Variable base, Expressions expressions) {
    if (tree.parts.size() > MAX_PARTS) {
      throw SyntaxFailure.limit("the parts of a designator are", MAX_PARTS);
    }
    this.tree = tree;
    this.expressions = expressions;
    this.base = base;
    this.parts = new ArrayList<>(tree.parts.size());
    this.type = base.type();
    this.ownRank = base.rank();
  }

  static Expr lower(DesignatorContext tree, Usage usage, Expressions expressions) {
    String name = tree.name.getText();
    Symbol symbol = expressions.names.find(name);
    int count = tree.parts.size();
    if (symbol instanceof Symbol.Substitute dummy) {
      return substitute(tree, dummy, expressions);
    } else if (count == 0 && usage != Usage.SUBROUTINE) {
      return bare(name, symbol, usage, Lexeme.span(tree.name), expressions.names);
    }
    ArgumentsContext list = count == 0 ? null : tree.parts.get(0).list;
    boolean calls =
        usage == Usage.SUBROUTINE
            ? count == 0 || (count == 1 && list != null)
            : list != null && isFunction(symbol, tree, usage);
    if (calls) {
      return new Calls(expressions, name, Lexeme.span(tree), usage != Usage.SUBROUTINE)
          .named(symbol, tree);
    }
    Variable base = variable(name, symbol, expressions.names);
    return new Designator(tree, base, expressions).follow(count, usage);
  }

  /** The variable that the name and its first {@code count} parts make. */
  static Expr.Ref prefix(DesignatorContext tree, int count, Expressions expressions) {
    String name = tree.name.getText();
    Variable base = variable(name, expressions.names.find(name), expressions.names);
    if (new Designator(tree, base, expressions).follow(count, Usage.TARGET)
        instanceof Expr.Ref ref) {
      return ref;
    }
    throw new SyntaxFailure("expected a variable");
  }

  static Expr.Ref whole(String name, Span span, Names names) {
    return whole(variable(name, names.find(name), names), span);
  }

  static Expr.Ref whole(Variable variable, Span span) {
    return new Expr.Ref(variable, Seq.of(), variable.type(), variable.rank(), span);
  }

  /** The variable or constant that a symbol is, if it is one. */
  static @Nullable Variable declared(@Nullable Symbol symbol) {
    if (symbol instanceof Entity entity) {
      return entity.variable();
    } else if (symbol instanceof Symbol.Missing missing) {
      return missing.variable();
    }
    return symbol instanceof Symbol.Named named ? named.variable() : null;
  }

  private static Variable variable(String name, @Nullable Symbol symbol, Names names) {
    Variable variable = declared(symbol != null ? symbol : IntrinsicModules.fromInclude(name));
    if (variable != null) {
      return variable;
    } else if (symbol == null) {
      return names.scope().undeclared().variable(name);
    }
    // Another branch of a template or a statement that failed has probably declared it.
    return names.scope().undeclared().unresolved(name);
  }

  private static Expr bare(
      String name, @Nullable Symbol symbol, Usage usage, Span span, Names names) {
    if (symbol == null && usage != Usage.TARGET && name.charAt(0) == '_') {
      // No Fortran name starts so: it is a macro that the build defines, such as a file's name.
      return new Expr.Literal(name, Type.Unknown.INSTANCE, span);
    }
    Callee procedure = usage == Usage.TARGET ? null : Calls.procedureNamed(name, symbol, names);
    return procedure != null
        ? new Expr.ProcedureName(procedure, span)
        : whole(variable(name, symbol, names), span);
  }

  private static Expr substitute(
      DesignatorContext tree, Symbol.Substitute dummy, Expressions expressions) {
    Expr actual = expressions.statementFunctions.substitute(dummy);
    if (tree.parts.isEmpty() || !(actual instanceof Expr.Ref ref)) {
      return actual;
    }
    Designator designator = new Designator(tree, ref.base(), expressions);
    designator.parts.addAll(ref.parts());
    designator.type = ref.type();
    designator.ownRank = 0;
    return designator.follow(tree.parts.size(), Usage.VALUE);
  }

  /** Whether a name that is followed by a list is a function or a type, and no array or string. */
  private static boolean isFunction(@Nullable Symbol symbol, DesignatorContext tree, Usage usage) {
    if (symbol instanceof Entity entity) {
      if (entity.shape != null || entity.rank != null) {
        return false;
      } else if (entity.isProcedure()) {
        return true;
      } else if (!entity.isDescribed()) {
        return false;
      }
    } else if (symbol != null && !(symbol instanceof Symbol.Missing)) {
      return !(symbol instanceof Symbol.Named);
    }
    return usage != Usage.TARGET && tree.parts.size() == 1 && !hasRange(tree.parts.get(0).list);
  }

  private static boolean hasRange(ArgumentsContext list) {
    for (int at = 0; at < list.items.size(); at++) {
      if (list.items.get(at).rest != null) {
        return true;
      }
    }
    return false;
  }

  private Expr follow(int count, Usage usage) {
    for (int at = 0; at < count; at++) {
      PartContext part = tree.parts.get(at);
      if (part.list != null) {
        select(part.list);
      } else if (part.image != null) {
        coindex(part.image);
      } else {
        Expr other = component(at, count, usage);
        if (other != null) {
          return other;
        }
      }
    }
    return reference(count);
  }

  /** What the name and the parts before {@code end} designate. */
  private Expr.Ref reference(int end) {
    Span span = Lexeme.span(tree.name, end == 0 ? tree.name : tree.parts.get(end - 1).stop);
    return new Expr.Ref(base, Seq.copyOf(parts), type, Math.max(rank, ownRank), span);
  }

  private void select(ArgumentsContext list) {
    boolean oneRange = list.items.size() == 1 && list.items.get(0).rest != null;
    if (oneRange && (subscripted || (type instanceof Type.Text && ownRank == 0))) {
      Dimension bounds = expressions.shape(list).get(0);
      parts.add(new Part.Substring(bounds.lower(), bounds.upper()));
      type = Types.ANY_TEXT;
      return;
    } else if (subscripted) {
      throw new SyntaxFailure("unexpected '('");
    }
    Seq<Subscript> subscripts = expressions.subscripts(list.items);
    parts.add(new Part.Subscripts(subscripts));
    subscripted = true;
    ownRank = 0;
    for (int at = 0; at < subscripts.size(); at++) {
      if (!(subscripts.get(at) instanceof Subscript.Index index) || index.value().rank() > 0) {
        ownRank++;
      }
    }
  }

  private void coindex(CoindexContext image) {
    List<Expr> cosubscripts = new ArrayList<>();
    for (ArgumentContext item : image.items) {
      cosubscripts.add(expressions.value(item));
    }
    parts.add(new Part.Coindex(Seq.copyOf(cosubscripts)));
  }

  /** Steps into a component, or returns the call or inquiry that the rest turns out to be. */
  private @Nullable Expr component(int at, int count, Usage usage) {
    Token token = tree.parts.get(at).component;
    String name = token.getText();
    ArgumentsContext list = at + 2 == count ? tree.parts.get(at + 1).list : null;
    boolean mayCall = list != null || (at + 1 == count && usage == Usage.SUBROUTINE);
    TypeDefinition definition = TypeDefinition.of(type);
    Entity member = definition == null ? null : definition.member(name);
    if (member != null && !TypeDefinition.isBinding(member)) {
      Expr.Ref object = mayCall && member.isExternal ? reference(at) : null;
      step(member.variable());
      return object == null
          ? null
          : bound(name, usage).throughComponent(object, member, reference(at + 1), list);
    }
    Type ancestor = definition == null ? null : definition.ancestor(name);
    if (ancestor != null) {
      type = ancestor;
      return null;
    }
    List<Entity> bindings = definition == null ? Seq.of() : definition.bindings(name);
    if (mayCall && (!bindings.isEmpty() || usage == Usage.SUBROUTINE || isNoSubscript(list))) {
      return bound(name, usage).throughBinding(reference(at), bindings, list);
    }
    boolean intrinsic = type instanceof Type.Intrinsic || type instanceof Type.Text;
    if (intrinsic && (name.equals("kind") || name.equals("len"))) {
      return Intrinsics.call(
          name, Seq.of(new Expr.Argument(null, reference(at))), Lexeme.span(tree));
    }
    Type partType =
        type.is(Type.Category.COMPLEX)
            ? Type.Intrinsic.of(Type.Category.REAL, Types.kindOf(type))
            : Type.Unknown.INSTANCE;
    Span span = Lexeme.span(token);
    step(
        new Variable(
            name, partType, Seq.of(), Attributes.NONE, new Home.Component(), span, null, null));
    return null;
  }

  private BoundCalls bound(String name, Usage usage) {
    return new BoundCalls(
        new Calls(expressions, name, Lexeme.span(tree), usage != Usage.SUBROUTINE));
  }

  /** Whether a list after an unknown component can only be the arguments of a function. */
  private static boolean isNoSubscript(@Nullable ArgumentsContext list) {
    if (list == null) {
      return false;
    }
    for (ArgumentContext item : list.items) {
      Token literal = item.value == null ? null : item.value.literal;
      if (item.key != null || (literal != null && literal.getType() != FortranParser.INTEGER)) {
        return true;
      }
    }
    return list.items.isEmpty();
  }

  /** Whether its last component was made up at this use, for want of the type's definition. */
  static boolean isGuessed(Expr.Ref ref) {
    Span declared = ref.last().declaration();
    Span used = ref.span();
    return declared.file() == used.file()
        && declared.start() >= used.start()
        && declared.end() <= used.end();
  }

  private void step(Variable component) {
    parts.add(new Part.Component(component));
    type = component.type();
    rank = Math.max(rank, ownRank);
    ownRank = component.rank();
    subscripted = false;
  }
}
