package racefort.parser.semantics;

import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import racefort.ir.Attribute;
import racefort.ir.Attributes;
import racefort.ir.Dimension;
import racefort.ir.Expr;
import racefort.ir.Home;
import racefort.ir.Overlay;
import racefort.ir.Seq;
import racefort.ir.Span;
import racefort.ir.Type;
import racefort.ir.Variable;
import racefort.parser.grammar.FortranParser.ArgumentContext;
import racefort.parser.index.Unit;
import racefort.parser.syntax.Lexeme;
import racefort.parser.syntax.SyntaxFailure;

/**
 * Lowers one entity, a piece at a time, under the declaration lock. A declaration may refer to
 * itself, as in {@code real :: big = huge(big)}; it then sees the pieces that are done.
 */
final class VariableBuilder {

  private final Entity entity;
  private final Scope scope;
  private @Nullable Type dataType;
  private @Nullable Seq<Dimension> shape;
  private boolean started;

  VariableBuilder(Entity entity) {
    this.entity = entity;
    this.scope = entity.table.scope;
  }

  boolean hasStarted() {
    return started;
  }

  /** A stand-in for the variable within its own declaration. */
  Variable provisional() {
    return variable(
        dataType == null ? Type.Unknown.INSTANCE : dataType,
        shape == null ? Seq.of() : shape,
        attributes(),
        null,
        null);
  }

  Variable build() {
    started = true;
    Type type = entity.isProcedure() ? new Type.Callable(entity.signature()) : dataType();
    Seq<Dimension> dimensions = shape();
    Set<Attribute> attributes = attributes();
    if (entity.table.savesAll && canBeSaved(type, dimensions)) {
      attributes.add(Attribute.SAVE);
    }
    Overlay overlay = entity.table.layout.overlayOf(entity);
    Variable variable = variable(type, dimensions, attributes, initializer(type), overlay);
    // An ENTRY has its own view of its subprogram's variables, but static ones exist once.
    Unit subprogram = scope.unit().subprogram();
    if (subprogram != null
        && !scope.isBlock()
        && variable.isStatic()
        && scope.linker.scope(subprogram).find(entity.name) instanceof Entity original) {
      return original.variable();
    }
    return variable;
  }

  private Variable variable(
      Type type,
      Seq<Dimension> dimensions,
      Set<Attribute> attributes,
      @Nullable Expr initializer,
      @Nullable Overlay overlay) {
    Span place = Lexeme.span(entity.place);
    Attributes fixed = Attributes.of(attributes);
    return new Variable(entity.name, type, dimensions, fixed, home(), place, initializer, overlay);
  }

  private Home home() {
    if (entity.table.ofType) {
      return new Home.Component();
    } else if (entity.dummyPosition >= 0) {
      return new Home.Dummy(scope.routine(), entity.dummyPosition);
    }
    return entity == entity.table.result ? new Home.Result(scope.routine()) : scope.home();
  }

  private Set<Attribute> attributes() {
    Set<Attribute> attributes = EnumSet.copyOf(entity.attributes);
    if (entity.shape != null && !entity.shape.items.isEmpty()) {
      ArgumentContext last = entity.shape.items.get(entity.shape.items.size() - 1);
      if (last.anyRank != null) {
        attributes.add(Attribute.ASSUMED_RANK);
      } else if (last.star != null || (last.rest != null && last.rest.star != null)) {
        attributes.add(
            entity.has(Attribute.PARAMETER) ? Attribute.PARAMETER : Attribute.ASSUMED_SIZE);
      }
    }
    return attributes;
  }

  Type dataType() {
    if (dataType == null) {
      dataType = Type.Unknown.INSTANCE;
      try {
        dataType = lowerType();
      } catch (SyntaxFailure failure) {
        report(failure);
      }
    }
    return dataType;
  }

  private Type lowerType() {
    Type type;
    if (entity.typeSyntax != null) {
      type = entity.typeSyntax.type(entity.table.names());
    } else if (entity.procedureInterface != null) {
      type = Types.spelled(entity.procedureInterface, expressions());
    } else if (entity.enumeratorOffset >= 0) {
      type = Type.Intrinsic.INTEGER;
    } else if (entity.isCrayPointer) {
      type = Type.Intrinsic.of(Type.Category.INTEGER, 8);
    } else if (entity.table.namesInFailures.contains(entity.name)) {
      type = Type.Unknown.INSTANCE;
    } else {
      Type implicit = scope.undeclared().implicitType(entity.name);
      type = implicit == null ? Type.Unknown.INSTANCE : implicit;
    }
    return entity.length == null ? type : Types.sized(type, entity.length, expressions());
  }

  Seq<Dimension> shape() {
    if (shape == null) {
      shape = Seq.of();
      try {
        if (entity.shape != null) {
          shape = Types.openShape(entity.shape.items.size());
          shape = expressions().shape(entity.shape);
        } else if (entity.rank != null && !entity.rank.items.isEmpty()) {
          shape = Types.openShape(Types.rank(expressions().value(entity.rank.items.get(0))));
        }
      } catch (SyntaxFailure failure) {
        report(failure);
      }
    }
    return shape;
  }

  private @Nullable Expr initializer(Type type) {
    if (entity.value == null) {
      return entity.enumeratorOffset < 0 ? null : nextEnumerator();
    }
    try {
      Expr value = expressions().argument(entity.value);
      if (entity.has(Attribute.PARAMETER) && type.is(Type.Category.INTEGER)) {
        long folded = Constants.valueOf(value);
        return folded == Constants.UNKNOWN ? value : new Expr.Int(folded, type, value.span());
      }
      return value;
    } catch (SyntaxFailure failure) {
      report(failure);
      return Expressions.unknown(Lexeme.span(entity.value));
    }
  }

  private @Nullable Expr nextEnumerator() {
    Entity base = entity.enumeratorBase;
    long first = base == null ? 0 : Constants.valueOf(base.variable().initializer());
    return first == Constants.UNKNOWN
        ? null
        : new Expr.Int(
            first + entity.enumeratorOffset, Type.Intrinsic.INTEGER, Lexeme.span(entity.place));
  }

  /** Whether a bare SAVE covers it, which it does not if it is automatic. */
  private boolean canBeSaved(Type type, Seq<Dimension> dimensions) {
    if (entity.dummyPosition >= 0 || entity.isResult || entity.has(Attribute.PARAMETER)) {
      return false;
    }
    for (Dimension dimension : dimensions) {
      if (Constants.varies(dimension.lower()) || Constants.varies(dimension.upper())) {
        return false;
      }
    }
    return !(type instanceof Type.Text text && Constants.varies(text.length()));
  }

  private Expressions expressions() {
    return new Expressions(entity.table.names());
  }

  private void report(SyntaxFailure failure) {
    scope.linker.problems.report(failure, Lexeme.span(entity.place));
  }
}
