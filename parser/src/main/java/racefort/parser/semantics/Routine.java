package racefort.parser.semantics;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import racefort.ir.Procedure;
import racefort.ir.Seq;
import racefort.ir.Span;
import racefort.ir.Stmt;
import racefort.ir.Variable;
import racefort.parser.index.Unit;

/** A procedure as its scope shows it. Its signature is lowered without its body. */
final class Routine implements Procedure, Symbol {
  private final Scope scope;
  private volatile @Nullable Seq<Variable> dummies;
  private volatile @Nullable Seq<Variable> locals;
  private volatile @Nullable Seq<Stmt> body;
  private volatile @Nullable Routine definition;

  Routine(Scope scope) {
    this.scope = scope;
  }

  Unit unit() {
    return scope.unit();
  }

  @Override
  public String name() {
    return unit().name();
  }

  @Override
  public Kind kind() {
    return switch (scope.declaringUnit().kind()) {
      case PROGRAM -> Kind.PROGRAM;
      case FUNCTION -> Kind.FUNCTION;
      default -> Kind.SUBROUTINE;
    };
  }

  @Override
  public Span span() {
    return unit().span();
  }

  @Override
  public @Nullable Procedure host() {
    Unit parent = unit().parent();
    return parent == null || unit().isInterface() ? null : scope.linker.scope(parent).owner();
  }

  @Override
  public boolean has(Trait trait) {
    Unit heading = scope.declaringUnit();
    return switch (trait) {
      case PURE ->
          heading.hasPrefix("pure")
              || heading.hasPrefix("simple")
              || (heading.hasPrefix("elemental") && !heading.hasPrefix("impure"));
      case ELEMENTAL -> heading.hasPrefix("elemental");
      case RECURSIVE -> heading.hasPrefix("recursive");
      case BIND_C -> scope.declarations().bindsC;
      case HAS_VARIANTS -> heading.hasVariants();
      case DECLARE_TARGET -> scope.linker.isDeclaredTarget(this);
    };
  }

  @Override
  public Seq<Variable> dummies() {
    Seq<Variable> known = dummies;
    if (known == null) {
      List<Variable> lowered = new ArrayList<>();
      for (Entity dummy : dummyEntities()) {
        lowered.add(dummy.variable());
      }
      known = Seq.copyOf(lowered);
      dummies = known;
    }
    return known;
  }

  /** The dummies, for questions that do not need their bounds lowered. */
  List<Entity> dummyEntities() {
    return scope.declarations().dummies;
  }

  /** The position of a dummy, or -1. */
  int positionOf(String dummyName) {
    Entity dummy = scope.declarations().entities.get(dummyName);
    return dummy == null ? -1 : dummy.dummyPosition;
  }

  @Nullable Entity resultEntity() {
    return scope.declarations().result;
  }

  @Override
  public @Nullable Variable result() {
    Entity result = resultEntity();
    return result == null ? null : result.variable();
  }

  @Override
  public Seq<Variable> locals() {
    Seq<Variable> known = locals;
    if (known == null) {
      List<Variable> all = scope.declarations().locals();
      if (scope.undeclared().allowsImplicitTypes()) {
        // Implicitly typed variables come to light only as they are used.
        scope.declarations().lowerAll();
        body();
        all.addAll(scope.undeclared().implicitLocals());
      }
      known = Seq.copyOf(all);
      locals = known;
    }
    return known;
  }

  @Override
  public boolean hasBody() {
    return unit().hasBody();
  }

  @Override
  public Seq<Stmt> body() {
    Seq<Stmt> known = body;
    return known != null ? known : lowerBody();
  }

  /** Lowering one body never asks for another, so this lock is always the first to be taken. */
  private synchronized Seq<Stmt> lowerBody() {
    Seq<Stmt> known = body;
    if (known == null) {
      known = hasBody() ? BodyReader.lower(scope) : Seq.of();
      body = known;
    }
    return known;
  }

  /** For an interface body, the procedure that it describes if that is in sight; else itself. */
  Routine definition() {
    Routine known = unit().isInterface() ? definition : this;
    if (known == null) {
      known =
          unit().hasPrefix("module")
              ? scope.linker.separateBody(unit())
              : scope.linker.external(name(), unit());
      boolean same =
          known != null
              && known.kind() == kind()
              && (!has(Trait.BIND_C) || known.has(Trait.BIND_C));
      known = known != null && same ? known : this;
      definition = known;
    }
    return known;
  }

  @Override
  public boolean equals(Object other) {
    return this == other;
  }

  /** The same on every run, so that hash tables of procedures keep one order. */
  @Override
  public int hashCode() {
    return name().hashCode() + unit().header();
  }

  @Override
  public String toString() {
    return name();
  }
}
