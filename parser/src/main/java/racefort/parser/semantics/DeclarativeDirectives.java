package racefort.parser.semantics;

import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.Token;
import racefort.ir.Attribute;
import racefort.ir.Seq;
import racefort.parser.openmp.DirectiveParser;
import racefort.parser.openmp.ParsedDirective;
import racefort.parser.source.PrescannedFile;
import racefort.parser.syntax.Lexeme;
import racefort.parser.syntax.SyntaxFailure;

/** Collects a scope's declarative directives, and applies them once its entities are all known. */
final class DeclarativeDirectives {
  private record Mention(String name, Attribute attribute, Token place) {}

  private final Declarations table;
  private final List<Mention> mentions = new ArrayList<>(0);

  DeclarativeDirectives(Declarations table) {
    this.table = table;
  }

  void read(PrescannedFile file, int statement) {
    ParsedDirective.Declarative parsed = DirectiveParser.parseDeclarative(file, statement);
    Token place = Lexeme.ofStatement(file, statement);
    if (parsed instanceof ParsedDirective.Threadprivate threadprivate) {
      add(threadprivate.names(), Attribute.THREADPRIVATE, place);
    } else if (parsed instanceof ParsedDirective.DeclareTarget target) {
      add(target.names(), Attribute.DECLARE_TARGET, place);
      add(target.linked(), Attribute.DECLARE_TARGET_LINK, place);
      boolean bare = target.names().isEmpty() && target.linked().isEmpty();
      table.declaredTargets.addAll(bare ? Seq.of(table.scope.unit().name()) : target.names());
    } else if (parsed instanceof ParsedDirective.Malformed malformed) {
      SyntaxFailure failure = new SyntaxFailure(malformed.problem());
      table.failures.add(table.scope.linker.problems.report(failure, file.span(statement)));
    }
  }

  private void add(List<String> names, Attribute attribute, Token place) {
    for (String name : names) {
      mentions.add(new Mention(name, attribute, place));
    }
  }

  void apply() {
    for (Mention mention : mentions) {
      String name = mention.name;
      if (name.startsWith("/")) {
        for (Entity member : table.commons.getOrDefault(name.replace("/", ""), Seq.of())) {
          member.attributes.add(mention.attribute);
        }
      } else if (table.entities.containsKey(name) || !isProcedure(name)) {
        Entity entity = table.entities.getOrDefault(name, new Entity(table, name, mention.place));
        table.entities.put(name, entity);
        entity.attributes.add(mention.attribute);
      }
    }
  }

  private boolean isProcedure(String name) {
    return table.own(name) != null || name.equals(table.scope.unit().name());
  }
}
