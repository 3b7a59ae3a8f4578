package racefort.parser.semantics;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import racefort.ir.Home;
import racefort.ir.Seq;
import racefort.parser.index.Unit;
import racefort.parser.syntax.StatementKind;

/**
 * The scope of a unit or of a BLOCK. Its USE statements and its declarations are each parsed on
 * first need, and looking a name up lowers nothing. It is thread-safe.
 */
final class Scope implements Names {
  private static final Symbol NOT_FOUND = new Symbol() {};

  final Linker linker;
  private final Unit unit;
  private final @Nullable Routine owner;

  /** For a BLOCK, the names around it. */
  private final @Nullable Names surroundings;

  private final int blockStatement;
  private final Map<String, Symbol> visible = new ConcurrentHashMap<>();
  private final Map<String, Symbol> exports = new ConcurrentHashMap<>();
  private final UndeclaredNames undeclared = new UndeclaredNames(this);
  private volatile @Nullable Scope host;
  private volatile @Nullable Imports imports;
  private volatile @Nullable Declarations declarations;

  Scope(Linker linker, Unit unit) {
    this.linker = linker;
    this.unit = unit;
    this.owner = unit.isProcedure() ? new Routine(this) : null;
    this.surroundings = null;
    this.blockStatement = -1;
  }

  /** The scope of the BLOCK that a statement opens. */
  Scope(Names surroundings, int blockStatement) {
    Scope outer = surroundings.scope();
    this.linker = outer.linker;
    this.unit = outer.unit;
    this.owner = outer.owner;
    this.surroundings = surroundings;
    this.blockStatement = blockStatement;
  }

  @Override
  public Scope scope() {
    return this;
  }

  Unit unit() {
    return unit;
  }

  boolean isBlock() {
    return surroundings != null;
  }

  /** The procedure that it is or is in; null for a module. */
  @Nullable Routine owner() {
    return owner;
  }

  Routine routine() {
    if (owner == null) {
      throw new IllegalStateException(unit.name() + " is no procedure");
    }
    return owner;
  }

  @Nullable Scope host() {
    Scope known = host;
    if (known == null) {
      known = surroundings != null ? surroundings.scope() : linker.hostOf(unit);
      host = known;
    }
    return known;
  }

  UndeclaredNames undeclared() {
    return undeclared;
  }

  /** Where its ordinary variables live. */
  Home home() {
    if (owner == null) {
      return new Home.Module(unit.name());
    }
    return isBlock() ? new Home.Block(owner) : new Home.Local(owner);
  }

  /** Where the index of a DO CONCURRENT, FORALL or array constructor lives. */
  Home constructHome() {
    return owner == null ? home() : new Home.Block(owner);
  }

  /** Its specification part; that of a separate module procedure starts in its interface. */
  List<Specification> specification() {
    if (isBlock()) {
      return Seq.of(Specification.ofBlock(unit, blockStatement));
    }
    Unit declaring = declaringUnit();
    return declaring == unit
        ? Seq.of(Specification.of(unit))
        : Seq.of(Specification.of(declaring), Specification.of(unit));
  }

  /** The unit whose heading gives the dummies: itself, or the interface of a MODULE PROCEDURE. */
  Unit declaringUnit() {
    if (unit.kind() == StatementKind.MODULE_PROCEDURE) {
      for (Scope above = host(); above != null; above = above.host()) {
        Unit declared = above.declarations().interfaces.get(unit.name());
        if (declared != null) {
          return declared;
        }
      }
    }
    return unit;
  }

  // Both parse while they hold this scope's lock, and then take only the locks of its hosts.

  Imports imports() {
    Imports known = imports;
    return known != null ? known : readImports();
  }

  Declarations declarations() {
    Declarations known = declarations;
    return known != null ? known : readDeclarations();
  }

  private synchronized Imports readImports() {
    Imports known = imports;
    if (known == null) {
      known = new Imports(this);
      imports = known;
    }
    return known;
  }

  private synchronized Declarations readDeclarations() {
    Declarations known = declarations;
    if (known == null) {
      known = DeclarationReader.read(this);
      declarations = known;
    }
    return known;
  }

  @Override
  public @Nullable Symbol find(String name) {
    Symbol known = visible.get(name);
    if (known == null) {
      known = search(name);
      visible.put(name, known == null ? NOT_FOUND : known);
    }
    return known == NOT_FOUND ? null : known;
  }

  private @Nullable Symbol search(String name) {
    Symbol own = declarations().own(name);
    Symbol found = withImports(own, name, null);
    if (found == null && owner != null && unit.parent() == null && name.equals(unit.name())) {
      found = unit.kind() == StatementKind.PROGRAM ? null : owner;
    }
    if (found == null || found instanceof Generic) {
      Names outer = surroundings != null ? surroundings : host();
      found = Generic.merge(found, outer == null ? null : outer.find(name));
    }
    return found == null ? own : found;
  }

  /** An entity that is only given an attribute here yields to an imported one. */
  private @Nullable Symbol withImports(
      @Nullable Symbol own, String name, Imports.@Nullable Walk walk) {
    Symbol found = own instanceof Entity entity && !entity.declared ? null : own;
    return found == null || found instanceof Generic
        ? Generic.merge(found, imports().find(name, walk))
        : found;
  }

  /**
   * What a USE of this module gives a name. Unless it is {@code expected} here, the declarations
   * are parsed only if they may mention it.
   */
  @Nullable Symbol exported(String name, boolean expected, Imports.Walk walk) {
    Symbol found = exports.get(name);
    if (found != null) {
      return found == NOT_FOUND ? null : found;
    }
    if (!walk.enter(this, name)) {
      return null;
    }
    int parenthesis = name.indexOf('(');
    if (expected || unit.mayMention(parenthesis < 0 ? name : name.substring(0, parenthesis))) {
      if (declarations().isPublic(name)) {
        Symbol own = declarations().own(name);
        found = withImports(own, name, walk);
        found = found == null ? own : found;
      }
    } else if (!unit.isPrivateByDefault()) {
      found = imports().find(name, walk);
    }
    if (!walk.metCycle()) {
      exports.put(name, found == null ? NOT_FOUND : found);
    }
    return found;
  }

  /** The procedure that a generic, binding or PROCEDURE statement means by a name. */
  @Nullable Routine specific(String name) {
    Routine own = declarations().procedure(name);
    if (own != null) {
      return own;
    }
    Symbol symbol = find(name);
    if (symbol instanceof Generic generic) {
      return generic.specificNamed(name);
    } else if (symbol instanceof Entity entity && entity.mayBeExternal()) {
      Routine external = linker.external(name, unit);
      return external != null ? external : entity.signature();
    }
    return symbol instanceof Routine routine ? routine : null;
  }

  /** The members of a COMMON block, as the innermost scope that declares it names them. */
  List<Entity> commonMembers(String block) {
    List<Entity> members = declarations().commons.get(block);
    if (members != null) {
      return members;
    }
    Scope outer = host();
    members = outer == null ? Seq.of() : outer.commonMembers(block);
    return members.isEmpty() ? imports().commonMembers(block) : members;
  }
}
