package racefort.parser.semantics;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import racefort.ir.Inventory;
import racefort.ir.Procedure;
import racefort.ir.Seq;
import racefort.parser.index.FileIndex;
import racefort.parser.index.ProgramIndex;
import racefort.parser.index.Unit;
import racefort.parser.source.PrescannedFile;
import racefort.parser.syntax.Classifier;
import racefort.parser.syntax.StatementKind;
import racefort.parser.syntax.SyntaxFailure;

/** Holds each unit's scope, made on first use, and what connects units across files. */
public final class Linker {
  /**
   * Held while a declaration becomes a variable. Declarations refer to each other across modules,
   * in cycles too, so one lock for all is what rules out deadlock. Parsing and the lowering of
   * bodies, which cost the most, need it only for a variable's first use.
   */
  final Object declarationLock = new Object();

  /** How many declarations are being lowered, each for the one before; guarded by that lock. */
  int declarationDepth;

  final Problems problems = new Problems();
  final ProgramIndex index;
  private final Map<Unit, Scope> scopes = new ConcurrentHashMap<>();
  private volatile @Nullable Set<Procedure> deviceProcedures;

  public Linker(ProgramIndex index) {
    this.index = index;
    for (FileIndex file : index.files()) {
      for (int statement : file.strays()) {
        reportStray(file.file(), statement);
      }
      for (Unit unit : file.units()) {
        // A file of bare statements is taken to be a fragment that some build includes.
        if (unit.lacksEnd() && unit.nameStart() >= 0) {
          problems.report(new SyntaxFailure("the unit has no END"), unit.span());
        }
      }
    }
  }

  private void reportStray(PrescannedFile file, int statement) {
    SyntaxFailure failure =
        file.kind(statement) == PrescannedFile.Kind.CODE
            ? Problems.unrecognized(Classifier.classify(file, statement))
            : new SyntaxFailure("the directive is out of place");
    problems.report(failure, file.span(statement));
  }

  Scope scope(Unit unit) {
    Scope known = scopes.get(unit);
    if (known != null) {
      return known;
    }
    Scope made = new Scope(this, unit);
    known = scopes.putIfAbsent(unit, made);
    return known != null ? known : made;
  }

  Routine routine(Unit unit) {
    return scope(unit).routine();
  }

  /** The procedures of those units that have a body. */
  public List<Procedure> procedures(Collection<Unit> units) {
    List<Procedure> procedures = new ArrayList<>(units.size());
    for (Unit unit : units) {
      if (unit.hasBody()) {
        procedures.add(routine(unit));
      }
    }
    return procedures;
  }

  public static FileIndex fileOf(Procedure procedure) {
    return ((Routine) procedure).unit().index();
  }

  public List<Procedure> possibleCallers(Procedure callee) {
    return procedures(new CallerSearch(this).callersOf(((Routine) callee).unit()));
  }

  /** The problems met so far, merged with those that reading turned up. */
  public List<Inventory.Problem> problems(List<Inventory.Problem> ofReading) {
    return problems.with(ofReading);
  }

  /** Lowers all of a unit for the problems that this turns up, and keeps none of its body. */
  public void check(Unit unit) {
    Scope scope =
        unit.hasBody() && unit.contained().isEmpty() ? new Scope(this, unit) : scope(unit);
    scope.imports();
    scope.declarations().lowerAll();
    if (unit.hasBody() && unit.subprogram() == null) {
      BodyReader.lower(scope);
    }
  }

  /** The scope whose names a unit sees by host association. */
  @Nullable Scope hostOf(Unit unit) {
    Unit host = unit.kind() == StatementKind.SUBMODULE ? parentOfSubmodule(unit) : unit.parent();
    return host == null ? null : scope(host);
  }

  private @Nullable Unit parentOfSubmodule(Unit submodule) {
    Set<Unit> seen = new HashSet<>();
    Unit parent = namedParent(submodule);
    for (Unit above = parent; above != null; above = namedParent(above)) {
      if (!seen.add(above)) {
        return null;
      }
    }
    if (parent == null) {
      String name = submodule.parentSubmodule();
      problems.report(
          Inventory.Problem.Kind.MISSING_MODULE,
          name.isEmpty() ? submodule.ancestor() : name,
          submodule.file().span(submodule.header()));
    }
    return parent;
  }

  private @Nullable Unit namedParent(Unit unit) {
    if (unit.kind() != StatementKind.SUBMODULE) {
      return null;
    }
    return unit.parentSubmodule().isEmpty()
        ? index.module(unit.ancestor(), StatementKind.MODULE, unit)
        : index.module(unit.parentSubmodule(), StatementKind.SUBMODULE, unit);
  }

  /** The external procedure that a name stands for in a unit, if its source is in sight. */
  @Nullable Routine external(String name, Unit from) {
    // A tree may hold stubs of the OpenMP library for builds without OpenMP.
    Unit found = IntrinsicModules.isOpenMpName(name) ? null : index.external(name, from);
    return found == null ? null : routine(found);
  }

  /** The body of the separate module procedure that an interface declares. */
  @Nullable Routine separateBody(Unit declared) {
    List<Unit> bodies = new ArrayList<>(1);
    for (Unit unit : index.named(declared.name())) {
      boolean separate = unit.kind() == StatementKind.MODULE_PROCEDURE || unit.hasPrefix("module");
      if (separate && moduleName(unit).equals(moduleName(declared))) {
        bodies.add(unit);
      }
    }
    Unit nearest = ProgramIndex.nearest(bodies, declared);
    return nearest == null ? null : routine(nearest);
  }

  private static String moduleName(Unit procedure) {
    Unit module = procedure.parent();
    if (module == null) {
      return "";
    }
    return module.kind() == StatementKind.SUBMODULE ? module.ancestor() : module.name();
  }

  /** Whether a DECLARE TARGET names a procedure or stands in it or in an interface of it. */
  boolean isDeclaredTarget(Procedure procedure) {
    Set<Procedure> known = deviceProcedures;
    if (known == null) {
      known = new HashSet<>();
      for (Unit unit : index.withDeclareTarget()) {
        addDeclaredTargets(scope(unit), known);
      }
      deviceProcedures = known;
    }
    return known.contains(procedure);
  }

  private void addDeclaredTargets(Scope scope, Set<Procedure> found) {
    for (String name : scope.declarations().declaredTargets) {
      Symbol symbol = name.equals(scope.unit().name()) ? scope.owner() : scope.find(name);
      List<Routine> named = Seq.of();
      if (symbol instanceof Routine routine) {
        named = Seq.of(routine);
      } else if (symbol instanceof Generic generic) {
        named = generic.specifics();
      } else if (symbol instanceof Entity entity && entity.mayBeExternal()) {
        Routine external = external(name, scope.unit());
        named = external == null ? named : Seq.of(external);
      }
      for (Routine routine : named) {
        found.add(routine);
        found.add(routine.definition());
      }
    }
  }
}
