package racefort.parser.semantics;

import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;
import racefort.ir.Attribute;
import racefort.ir.Seq;
import racefort.parser.grammar.FortranParser;
import racefort.parser.grammar.FortranParser.ArgumentContext;
import racefort.parser.grammar.FortranParser.AssignmentContext;
import racefort.parser.grammar.FortranParser.DeclarationContext;
import racefort.parser.grammar.FortranParser.EntityContext;
import racefort.parser.grammar.FortranParser.EntityListContext;
import racefort.parser.grammar.FortranParser.GenericContext;
import racefort.parser.grammar.FortranParser.GenericSpecContext;
import racefort.parser.grammar.FortranParser.ImplicitRuleContext;
import racefort.parser.grammar.FortranParser.ImplicitRulesContext;
import racefort.parser.grammar.FortranParser.SignatureContext;
import racefort.parser.grammar.FortranParser.SuffixContext;
import racefort.parser.index.Unit;
import racefort.parser.index.Words;
import racefort.parser.source.PrescannedFile;
import racefort.parser.syntax.Classifier;
import racefort.parser.syntax.Head;
import racefort.parser.syntax.Heading;
import racefort.parser.syntax.Lexeme;
import racefort.parser.syntax.Scan;
import racefort.parser.syntax.StatementKind;
import racefort.parser.syntax.StatementParser;
import racefort.parser.syntax.SyntaxFailure;

/** Parses a specification part, or the body of a type's definition, into {@link Declarations}. */
final class DeclarationReader {
  private final Declarations table;
  private final Unit unit;
  private final PrescannedFile file;
  private final StatementParser parser;
  private final EntityReader entities;

  /** The specifics of the generic interface block that is open. */
  private @Nullable List<String> openGeneric;

  private boolean inInterface;

  private DeclarationReader(Declarations table, Unit unit) {
    this.table = table;
    this.unit = unit;
    this.file = unit.file();
    this.parser = new StatementParser(file);
    this.entities = new EntityReader(table);
  }

  static Declarations read(Scope scope) {
    Declarations table = new Declarations(scope, false);
    DeclarativeDirectives directives = new DeclarativeDirectives(table);
    for (Specification part : scope.specification()) {
      DeclarationReader reader = new DeclarationReader(table, part.unit());
      if (!scope.isBlock()) {
        reader.readHeading();
      }
      for (int statement : part.statements()) {
        if (part.unit().index().kind(statement) == StatementKind.DECLARATIVE_DIRECTIVE) {
          directives.read(part.unit().file(), statement);
        } else {
          reader.read(statement);
        }
      }
    }
    if (!scope.isBlock()) {
      for (Unit contained : scope.unit().contained()) {
        table.contained.put(contained.name(), contained);
      }
    }
    directives.apply();
    return table;
  }

  /** The components and bindings of the type whose definition a statement opens. */
  static Declarations readType(Scope scope, Unit unit, int opening) {
    Declarations table = new Declarations(scope, true);
    DeclarationReader reader = new DeclarationReader(table, unit);
    int end = Specification.next(unit, opening);
    for (int statement = opening + 1; statement < end; statement++) {
      if (unit.file().kind(statement) == PrescannedFile.Kind.CODE) {
        reader.read(statement);
      }
    }
    return table;
  }

  private void readHeading() {
    Heading heading = unit.heading();
    if (heading == null) {
      return;
    }
    try {
      Entity result = readSignature(unit, true);
      Unit subprogram = unit.subprogram() != null ? unit.subprogram() : unit;
      for (Unit entry : subprogram.entries()) {
        readSignature(entry, false);
      }
      Entity typed = subprogram == unit ? result : readSignature(subprogram, false);
      if (typed != null && heading.typeStart() < heading.typeEnd()) {
        typed.typeSyntax =
            TypeSyntax.of(parser.at(heading.typeStart(), heading.typeEnd()).resultType().type);
      }
    } catch (SyntaxFailure failure) {
      fail(failure, unit.header());
    }
  }

  /** Returns the result. The dummies of the other ways into a subprogram are only declared. */
  private @Nullable Entity readSignature(Unit opened, boolean own) {
    SignatureContext tree = parser.at(opened.nameStart(), file.end(opened.header())).signature();
    if (tree.dummies != null) {
      for (ArgumentContext dummy : tree.dummies.items) {
        Entity entity =
            dummy.star != null
                ? new Entity(table, "*", dummy.star)
                : table.entity(Expressions.nameToken(dummy));
        entity.declared = true;
        if (own) {
          entity.dummyPosition = table.dummies.size();
          table.dummies.add(entity);
        }
      }
    }
    Token resultName = tree.name;
    for (SuffixContext suffix : tree.suffixes) {
      String word = suffix.name.getText();
      if (word.equals("result") && suffix.list.items.size() == 1) {
        resultName = Expressions.nameToken(suffix.list.items.get(0));
      } else if (word.equals("bind")) {
        table.bindsC |= own;
      } else {
        throw new SyntaxFailure("unexpected '" + word + "'");
      }
    }
    if (opened.kind() != StatementKind.FUNCTION) {
      return null;
    }
    Entity result = table.entity(resultName);
    result.declared = true;
    result.isResult = true;
    result.length = tree.size;
    if (own) {
      table.result = result;
    }
    return result;
  }

  private void read(int statement) {
    StatementKind kind = unit.index().kind(statement);
    try {
      switch (kind) {
        case USE, ENTRY, FORMAT, MARKER, END_TYPE -> {}
        case SUBROUTINE, FUNCTION -> readInterfaceBody(statement);
        case UNKNOWN -> {
          // It may be `REAL_T x` for a missing macro. Outside a type it is reported where it
          // stands.
          table.namesInFailures.addAll(Words.declaredBy(file, statement));
          declareUnread(statement);
          if (table.ofType) {
            throw Problems.unrecognized(Classifier.classify(file, statement));
          }
        }
        default -> read(kind, Classifier.classify(file, statement), statement);
      }
    } catch (SyntaxFailure failure) {
      fail(failure, statement);
      if (kind == StatementKind.TYPE_DECLARATION) {
        declareUnread(statement);
      }
    }
  }

  /** The names that start the items of its list are all that is sure of a failed declaration. */
  private void declareUnread(int statement) {
    for (int name : Words.listedBy(file, statement)) {
      entities.unread(Lexeme.ofName(file, name));
    }
  }

  private void fail(SyntaxFailure failure, int statement) {
    table.failures.add(table.scope.linker.problems.report(failure, file.span(statement)));
    table.namesInFailures.addAll(Words.declaredBy(file, statement));
  }

  private void read(StatementKind kind, Head head, int statement) {
    switch (kind) {
      case TYPE_DECLARATION -> entities.typed(parser.atType(head).typeDeclaration());
      case ATTRIBUTE -> entities.attribute(head.keyword(), parser.after(head).declaration());
      case PROCEDURE -> readProcedures(parser.after(head).declaration());
      case ACCESS -> {
        for (GenericSpecContext spec : parser.after(head).genericSpecs().items) {
          table.access.put(Generic.nameOf(spec), head.keyword().equals("public"));
        }
      }
      case PARAMETER -> readParameters(head);
      case TYPE_DEFINITION -> readTypeHeading(parser.after(head).declaration(), statement);
      case INTERFACE -> {
        inInterface = true;
        List<GenericSpecContext> specs = parser.after(head).genericSpecs().items;
        openGeneric = specs.isEmpty() ? null : generic(Generic.nameOf(specs.get(0)));
      }
      case END_INTERFACE -> {
        inInterface = false;
        openGeneric = null;
      }
      case GENERIC -> readGeneric(parser.after(head).generic());
      case FINAL -> {
        for (EntityContext name : EntityReader.listOf(parser.after(head).declaration()).entities) {
          table.finalizers.add(EntityReader.nameOf(name).getText());
        }
      }
      case IMPLICIT -> readImplicit(parser.after(head).implicitRules());
      // Interface bodies are given all their host's names, which valid code cannot tell apart.
      case IMPORT -> parser.after(head).genericSpecs();
      case ENUM -> entities.startEnumeration();
      case ENUMERATOR -> entities.enumerators(parser.after(head).declaration());
      case COMMON -> entities.common(parser.after(head).namedGroups());
      case NAMELIST -> entities.namelist(parser.after(head).namedGroups());
      case EQUIVALENCE -> entities.equivalence(parser.after(head).tuples());
      case CRAY_POINTER -> entities.crayPointers(parser.after(head).tuples());
      case DATA -> entities.data(parser.after(head).dataSets());
      case ASSIGNMENT -> readStatementFunction(head);
      default -> throw Problems.unrecognized(head);
    }
  }

  private void readInterfaceBody(int statement) {
    Unit body = unit.index().unitOpenedBy(statement);
    if (body != null) {
      table.interfaces.put(body.name(), body);
      if (openGeneric != null) {
        openGeneric.add(body.name());
      }
    }
  }

  private void readProcedures(DeclarationContext tree) {
    if (!inInterface) {
      entities.procedures(tree);
    } else if (openGeneric != null) {
      for (EntityContext specific : EntityReader.listOf(tree).entities) {
        openGeneric.add(EntityReader.nameOf(specific).getText());
      }
    }
  }

  private List<String> generic(String name) {
    table.generics.putIfAbsent(name, new ArrayList<>());
    return table.generics.getOrDefault(name, Seq.of());
  }

  private void readGeneric(GenericContext tree) {
    String name = Generic.nameOf(tree.spec);
    for (Token specific : tree.names) {
      generic(name).add(specific.getText());
    }
    if (tree.access != null) {
      table.access.put(name, tree.access.getText().equals("public"));
    }
  }

  private void readParameters(Head head) {
    if (!head.restStartsWith('(')) {
      entities.attribute(head.keyword(), parser.after(head).declaration());
      return;
    }
    for (ArgumentContext item : parser.after(head).parenthesized().list.items) {
      if (item.key == null || item.value == null) {
        throw new SyntaxFailure("expected 'name = value'");
      }
      Entity constant = table.entity(item.key);
      constant.declared = true;
      constant.attributes.add(Attribute.PARAMETER);
      constant.value = item.value;
    }
  }

  private void readTypeHeading(DeclarationContext tree, int statement) {
    EntityListContext list = EntityReader.listOf(tree);
    if (list.entities.size() != 1) {
      throw new SyntaxFailure("expected one type's name");
    }
    String name = EntityReader.nameOf(list.entities.get(0)).getText();
    String parent = null;
    for (EntityContext attribute : list.attributes) {
      String word = EntityReader.nameOf(attribute).getText();
      if (word.equals("extends") && attribute.shape != null && attribute.shape.items.size() == 1) {
        parent = Expressions.nameToken(attribute.shape.items.get(0)).getText();
      } else if (word.equals("public") || word.equals("private")) {
        table.access.put(name, word.equals("public"));
      }
    }
    table.types.put(name, new TypeDefinition(table.scope, unit, statement, name, parent));
  }

  private void readImplicit(ImplicitRulesContext tree) {
    for (ImplicitRuleContext rule : tree.items) {
      String word = rule.name.getText();
      int lists = rule.lists.size();
      if (word.equals("none") || word.equals("undefined")) {
        List<ArgumentContext> specs = lists == 0 ? Seq.of() : rule.lists.get(0).items;
        table.implicitNone |=
            specs.size() != 1 || !"external".equals(Expressions.plainName(specs.get(0).value));
      } else if (lists == 0) {
        throw new SyntaxFailure("expected letters in parentheses");
      } else {
        TypeSyntax type = new TypeSyntax(word, lists > 1 ? rule.lists.get(0) : null, rule.size);
        for (ArgumentContext range : rule.lists.get(lists - 1).items) {
          char last = (char) file.text()[range.stop.getStartIndex()];
          for (char letter = (char) file.text()[range.start.getStartIndex()]; letter <= last; ) {
            table.implicitRules.put(letter++, type);
          }
        }
      }
    }
  }

  /** Keeps an assignment whose target has only names in parentheses and is no array here. */
  private void readStatementFunction(Head head) {
    Entity target = table.entities.get(file.text(head.rest(), Scan.name(file.text(), head.rest())));
    if (target != null && (target.shape != null || target.isIndirect())) {
      return;
    }
    AssignmentContext tree;
    try {
      tree = parser.after(head).assignment();
    } catch (SyntaxFailure reportedWithTheBody) {
      return;
    }
    boolean plain = tree.op.getType() == FortranParser.EQUALS && tree.target.parts.size() == 1;
    for (ArgumentContext dummy : tree.target.parts.get(0).list.items) {
      plain &= dummy.rest == null && Expressions.plainName(dummy.value) != null;
    }
    if (plain) {
      table.statementFunctions.putIfAbsent(tree.target.name.getText(), tree);
    }
  }
}
