package racefort.parser.semantics;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;
import racefort.ir.Inventory;
import racefort.ir.Seq;
import racefort.ir.Stmt;
import racefort.ir.Variable;
import racefort.parser.grammar.FortranParser.UseContext;
import racefort.parser.grammar.FortranParser.UseItemContext;
import racefort.parser.index.Unit;
import racefort.parser.source.PrescannedFile;
import racefort.parser.syntax.Classifier;
import racefort.parser.syntax.Lexeme;
import racefort.parser.syntax.StatementKind;
import racefort.parser.syntax.StatementParser;
import racefort.parser.syntax.SyntaxFailure;

/** One scope's USE statements. The modules that they name are not looked into until asked. */
final class Imports {
  /** A USE; {@code module} is null for a built-in or missing one. */
  private record Use(String name, @Nullable Unit module, boolean builtIn) {}

  /** A name of an only-list or a rename; {@code next} is another USE that gives the same name. */
  private record Item(Use use, String original, Token place, @Nullable Item next) {}

  /** The modules that one search has been in, which ends it when USEs form a cycle. */
  static final class Walk {
    private final Map<Scope, List<String>> visited = new HashMap<>();
    private boolean metCycle;

    boolean enter(Scope module, String name) {
      List<String> names = visited.get(module);
      if (names == null) {
        names = new ArrayList<>(1);
        visited.put(module, names);
      }
      boolean again = names.contains(name);
      metCycle |= again;
      return !again && names.add(name);
    }

    /** If so, what was found on the way may be incomplete, and must not be remembered. */
    boolean metCycle() {
      return metCycle;
    }
  }

  final List<Stmt> failures = new ArrayList<>(0);
  private final Scope scope;
  private final Map<String, Item> listed = new HashMap<>();
  private final List<Use> all = new ArrayList<>();
  private final List<Use> unrestricted = new ArrayList<>(0);

  /** Each as {@code module:name}; the original name is then not visible. */
  private final Set<String> renamed = new HashSet<>();

  private volatile @Nullable Set<String> missingSources;

  Imports(Scope scope) {
    this.scope = scope;
    for (Specification part : scope.specification()) {
      PrescannedFile file = part.unit().file();
      StatementParser parser = new StatementParser(file);
      for (int at : part.statements()) {
        if (part.unit().index().kind(at) == StatementKind.USE) {
          try {
            add(parser.after(Classifier.classify(file, at)).use(), file, at);
          } catch (SyntaxFailure failure) {
            failures.add(scope.linker.problems.report(failure, file.span(at)));
          }
        }
      }
    }
  }

  private void add(UseContext tree, PrescannedFile file, int statement) {
    if (tree.only != null && !tree.only.getText().equals("only")) {
      throw new SyntaxFailure("expected 'only'");
    }
    String name = tree.module.getText();
    String nature = tree.nature == null ? "" : tree.nature.getText();
    boolean builtIn = IntrinsicModules.exists(name) && !nature.equals("non_intrinsic");
    Unit module =
        builtIn ? null : scope.linker.index.module(name, StatementKind.MODULE, scope.unit());
    if (module == null && !builtIn) {
      scope.linker.problems.report(
          Inventory.Problem.Kind.MISSING_MODULE, name, file.span(statement));
    }
    Use use = new Use(name, module, builtIn);
    all.add(use);
    if (tree.only == null) {
      unrestricted.add(use);
    }
    if (tree.list != null) {
      for (UseItemContext item : tree.list.items) {
        String local = Generic.nameOf(item.local);
        String original = item.original == null ? local : Generic.nameOf(item.original);
        listed.put(local, new Item(use, original, item.local.name, listed.get(local)));
        if (!original.equals(local)) {
          renamed.add(name + ":" + original);
        }
      }
    }
  }

  @Nullable Symbol find(String name, @Nullable Walk started) {
    Item first = listed.get(name);
    if (first == null && unrestricted.isEmpty()) {
      return null;
    }
    Walk walk = started != null ? started : new Walk();
    Symbol found = null;
    for (Item item = first; item != null && isOpen(found); item = item.next) {
      found = Generic.merge(found, exported(item.use, item.original, true, walk));
    }
    for (int at = 0; at < unrestricted.size() && isOpen(found); at++) {
      Use use = unrestricted.get(at);
      if (renamed.isEmpty() || !renamed.contains(use.name + ":" + name)) {
        found = Generic.merge(found, exported(use, name, false, walk));
      }
    }
    if (found == null && first != null && name.indexOf('(') < 0) {
      Variable unresolved = scope.undeclared().unresolved(name, Lexeme.span(first.place));
      return new Symbol.Missing(first.original, unresolved);
    }
    return found;
  }

  private static boolean isOpen(@Nullable Symbol found) {
    return found == null || found instanceof Generic;
  }

  private @Nullable Symbol exported(Use use, String name, boolean expected, Walk walk) {
    if (use.module != null) {
      return scope.linker.scope(use.module).exported(name, expected, walk);
    }
    return use.builtIn ? IntrinsicModules.find(use.name, name) : null;
  }

  /** The local names that renames give to a name of some module. */
  List<String> renamesOf(String original) {
    List<String> names = new ArrayList<>(0);
    if (!renamed.isEmpty()) {
      for (Map.Entry<String, Item> entry : listed.entrySet()) {
        for (Item item = entry.getValue(); item != null; item = item.next) {
          if (item.original.equals(original)) {
            names.add(entry.getKey());
          }
        }
      }
    }
    return names;
  }

  /** The missing modules and includes all of whose names are visible here, by whatever way. */
  Set<String> missingSources(Walk walk) {
    Set<String> missing = missingSources;
    if (missing != null || !walk.enter(scope, "")) {
      return missing != null ? missing : Set.of();
    }
    missing = new HashSet<>(scope.isBlock() ? Seq.of() : scope.unit().missingIncludes());
    for (Use use : unrestricted) {
      if (use.module == null && !use.builtIn) {
        missing.add(use.name);
      } else if (use.module != null && !use.module.isPrivateByDefault()) {
        missing.addAll(scope.linker.scope(use.module).imports().missingSources(walk));
      }
    }
    if (!walk.metCycle()) {
      missingSources = missing;
    }
    return missing;
  }

  /** The members of a COMMON block that a used module declares. */
  List<Entity> commonMembers(String block) {
    for (Use use : all) {
      if (use.module != null && use.module.mayMention(block)) {
        List<Entity> members = scope.linker.scope(use.module).declarations().commons.get(block);
        if (members != null) {
          return members;
        }
      }
    }
    return Seq.of();
  }
}
