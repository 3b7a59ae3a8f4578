package racefort.parser.semantics;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;
import racefort.ir.Attribute;
import racefort.ir.Seq;
import racefort.parser.grammar.FortranParser.ArgumentContext;
import racefort.parser.grammar.FortranParser.ArgumentsContext;
import racefort.parser.grammar.FortranParser.DataObjectContext;
import racefort.parser.grammar.FortranParser.DataSetContext;
import racefort.parser.grammar.FortranParser.DataSetsContext;
import racefort.parser.grammar.FortranParser.DeclarationContext;
import racefort.parser.grammar.FortranParser.DesignatorContext;
import racefort.parser.grammar.FortranParser.EntityContext;
import racefort.parser.grammar.FortranParser.EntityListContext;
import racefort.parser.grammar.FortranParser.ExprContext;
import racefort.parser.grammar.FortranParser.GroupContext;
import racefort.parser.grammar.FortranParser.GroupItemContext;
import racefort.parser.grammar.FortranParser.NamedGroupsContext;
import racefort.parser.grammar.FortranParser.TuplesContext;
import racefort.parser.grammar.FortranParser.TypeDeclarationContext;
import racefort.parser.syntax.SyntaxFailure;

/** Records what the statements that list entities say of each. */
final class EntityReader {
  private final Declarations table;
  private @Nullable Entity enumeratorBase;
  private int enumeratorOffset;

  EntityReader(Declarations table) {
    this.table = table;
  }

  static EntityListContext listOf(DeclarationContext tree) {
    if (tree.list == null) {
      throw new SyntaxFailure("expected a name");
    } else if (tree.list.macro != null) {
      throw unexpected(tree.list.macro);
    }
    return tree.list;
  }

  static Token nameOf(EntityContext entity) {
    if (entity.name == null) {
      throw new SyntaxFailure("unexpected '/'");
    }
    return entity.name;
  }

  /** Cuts a subtree that is kept from the rest of its statement's tree, which can then be freed. */
  static <T extends ParserRuleContext> T detached(T tree) {
    tree.setParent(null);
    return tree;
  }

  void typed(TypeDeclarationContext tree) {
    TypeSyntax type = TypeSyntax.of(tree.type);
    boolean bare = tree.list.entities.isEmpty();
    if (tree.list.macro != null && (bare || !isSettled(tree.list))) {
      throw unexpected(tree.list.macro);
    }
    for (EntityContext item : bare ? tree.list.attributes : tree.list.entities) {
      Entity entity = declare(item, bare ? Seq.of() : tree.list.attributes);
      entity.typeSyntax = type;
    }
  }

  /** Declares a name of a declaration that failed, so that it still hides its host's. */
  void unread(Token name) {
    declare(name).attributes.add(Attribute.UNREAD);
  }

  /**
   * Whether no further attribute could change how the entities are shared: they are known to be
   * pointers or allocatables, have their shapes, and are no locals, which SAVE would make static.
   */
  private boolean isSettled(EntityListContext list) {
    boolean indirect = false;
    boolean shaped = false;
    for (EntityContext attribute : list.attributes) {
      String word = nameOf(attribute).getText();
      indirect |= word.equals("pointer") || word.equals("allocatable");
      shaped |= word.equals("dimension");
    }
    for (EntityContext item : list.entities) {
      Entity known = table.entities.get(nameOf(item).getText());
      boolean local =
          !table.ofType
              && table.scope.owner() != null
              && (known == null || known.dummyPosition < 0);
      if (local || !(shaped || item.shape != null)) {
        return false;
      }
    }
    return indirect;
  }

  private static SyntaxFailure unexpected(Token macro) {
    return new SyntaxFailure("unexpected '" + macro.getText() + "'");
  }

  void procedures(DeclarationContext tree) {
    boolean described = tree.detail != null && !tree.detail.items.isEmpty();
    EntityListContext list = listOf(tree);
    for (EntityContext item : list.entities) {
      Entity entity = declare(item, list.attributes);
      entity.isExternal = true;
      entity.procedureInterface = described ? tree.detail.items.get(0).value : null;
    }
  }

  void attribute(String word, DeclarationContext tree) {
    if (tree.list == null && (word.equals("save") || word.equals("automatic"))) {
      table.savesAll |= word.equals("save");
      return;
    }
    for (EntityContext item : listOf(tree).entities) {
      if (item.block == null) {
        Entity entity = table.entity(item.name);
        entity.declared |= !word.equals("volatile") && !word.equals("asynchronous");
        describe(entity, item);
        apply(
            word,
            word.equals("dimension") && item.shape != null ? item.shape : tree.detail,
            entity);
      }
    }
  }

  private Entity declare(Token name) {
    Entity entity = table.entity(name);
    entity.declared = true;
    entity.place = name;
    return entity;
  }

  private Entity declare(EntityContext item, List<EntityContext> attributes) {
    Entity entity = declare(nameOf(item));
    for (int at = 0; at < attributes.size(); at++) {
      EntityContext attribute = attributes.get(at);
      apply(nameOf(attribute).getText(), attribute.shape, entity);
    }
    describe(entity, item);
    return entity;
  }

  private static void describe(Entity entity, EntityContext item) {
    if (item.shape != null) {
      entity.shape = detached(item.shape);
    }
    if (item.size != null) {
      entity.length = detached(item.size);
    }
    if (item.value != null || item.target != null) {
      entity.value = detached(item.value != null ? item.value : item.target);
    }
    if (item.coshape != null) {
      entity.attributes.add(Attribute.COARRAY);
    }
    if (item.data != null) {
      entity.attributes.add(Attribute.DATA);
    }
  }

  private void apply(String word, @Nullable ArgumentsContext detail, Entity entity) {
    Set<Attribute> attributes = entity.attributes;
    switch (word) {
      case "intent" -> attributes.add(intent(onlyWord(detail)));
      case "dimension" -> entity.shape = detail == null ? null : detached(detail);
      case "allocatable" -> attributes.add(Attribute.ALLOCATABLE);
      case "pointer" -> attributes.add(Attribute.POINTER);
      case "target" -> attributes.add(Attribute.TARGET);
      case "parameter" -> attributes.add(Attribute.PARAMETER);
      case "optional" -> attributes.add(Attribute.OPTIONAL);
      case "value" -> attributes.add(Attribute.VALUE);
      case "volatile" -> attributes.add(Attribute.VOLATILE);
      case "contiguous" -> attributes.add(Attribute.CONTIGUOUS);
      case "codimension" -> attributes.add(Attribute.COARRAY);
      case "save", "static" -> attributes.add(Attribute.SAVE);
      case "external" -> entity.isExternal = true;
      case "intrinsic" -> entity.isIntrinsic = true;
      case "public", "private" -> table.access.put(entity.name, word.equals("public"));
      case "kind", "len" -> entity.isTypeParameter = true;
      case "rank" -> entity.rank = detail;
      case "nopass" -> entity.noPass = true;
      case "pass" -> entity.passed = detail == null ? null : onlyWord(detail);
      case "asynchronous", "protected", "bind", "automatic", "virtual" -> {}
      case "deferred", "non_overridable" -> {}
      case "attributes",
          "device",
          "managed",
          "constant",
          "shared",
          "pinned",
          "texture",
          "unified" -> {}
      default -> throw new SyntaxFailure("unknown attribute '" + word + "'");
    }
  }

  private static String onlyWord(@Nullable ArgumentsContext detail) {
    if (detail == null || detail.items.size() != 1) {
      throw new SyntaxFailure("expected one word in parentheses");
    }
    return Expressions.nameToken(detail.items.get(0)).getText();
  }

  private static Attribute intent(String word) {
    return switch (word.replace(" ", "")) {
      case "in" -> Attribute.INTENT_IN;
      case "out" -> Attribute.INTENT_OUT;
      case "inout" -> Attribute.INTENT_INOUT;
      default -> throw new SyntaxFailure("unknown intent '" + word + "'");
    };
  }

  void startEnumeration() {
    enumeratorBase = null;
    enumeratorOffset = 0;
  }

  void enumerators(DeclarationContext tree) {
    for (EntityContext item : listOf(tree).entities) {
      Entity entity = declare(item, Seq.of());
      entity.attributes.add(Attribute.PARAMETER);
      if (entity.value != null) {
        enumeratorBase = entity;
        enumeratorOffset = 0;
      }
      entity.enumeratorBase = enumeratorBase;
      entity.enumeratorOffset = enumeratorOffset++;
    }
  }

  void common(NamedGroupsContext tree) {
    String block = "";
    for (GroupItemContext item : tree.items) {
      if (item.name == null) {
        block = item.block == null ? "" : item.block.getText();
        continue;
      }
      Entity member = table.entity(item.name);
      member.declared = true;
      member.shape = item.shape != null ? item.shape : member.shape;
      table.commons.putIfAbsent(block, new ArrayList<>());
      List<Entity> members = table.commons.getOrDefault(block, Seq.of());
      member.commonBlock = block;
      member.commonPosition = members.size();
      members.add(member);
    }
  }

  void namelist(NamedGroupsContext tree) {
    List<String> members = null;
    for (GroupItemContext item : tree.items) {
      if (item.block != null) {
        table.namelists.putIfAbsent(item.block.getText(), new ArrayList<>());
        members = table.namelists.get(item.block.getText());
      } else if (members == null || item.name == null) {
        throw new SyntaxFailure("expected a group's name between slashes");
      } else {
        members.add(table.entity(item.name).name);
      }
    }
  }

  void equivalence(TuplesContext tree) {
    for (ArgumentsContext set : tree.items) {
      for (ArgumentContext item : set.items) {
        Entity member = table.entity(Expressions.designator(item).name);
        member.declared = true;
        member.isEquivalenced = true;
      }
      if (!set.items.isEmpty()) {
        table.equivalences.add(set);
      }
    }
  }

  void crayPointers(TuplesContext tree) {
    for (ArgumentsContext pair : tree.items) {
      if (pair.items.size() != 2) {
        throw new SyntaxFailure("expected a pointer and its pointee");
      }
      Entity pointer = table.entity(Expressions.nameToken(pair.items.get(0)));
      pointer.declared = true;
      pointer.isCrayPointer = true;
      DesignatorContext object = Expressions.designator(pair.items.get(1));
      Entity pointee = table.entity(object.name);
      pointee.declared = true;
      pointee.attributes.add(Attribute.CRAY_POINTEE);
      pointee.shape = object.parts.isEmpty() ? pointee.shape : object.parts.get(0).list;
    }
  }

  void data(DataSetsContext tree) {
    for (DataSetContext set : tree.sets) {
      for (DataObjectContext object : set.objects) {
        initialize(object.variable, object.loop);
      }
    }
  }

  private void initialize(@Nullable DesignatorContext variable, @Nullable GroupContext loop) {
    if (variable != null) {
      Entity entity = table.entity(variable.name);
      entity.declared = true;
      entity.attributes.add(Attribute.DATA);
    } else if (loop == null) {
      throw new SyntaxFailure("expected a variable");
    } else {
      for (ExprContext item : Expressions.itemsOf(loop)) {
        initialize(item.variable, item.inner);
      }
    }
  }
}
