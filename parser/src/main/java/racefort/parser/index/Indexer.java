package racefort.parser.index;

import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;
import racefort.parser.openmp.DirectiveParser;
import racefort.parser.source.PrescannedFile;
import racefort.parser.syntax.Classifier;
import racefort.parser.syntax.Head;
import racefort.parser.syntax.Heading;
import racefort.parser.syntax.Scan;
import racefort.parser.syntax.StatementKind;

/** Classifies a file's statements and groups them into units. A missing END costs nothing else. */
final class Indexer {
  /** Real code nests a module, a procedure, an internal one and a few interface bodies. */
  private static final int MAX_DEPTH = 64;

  /** A unit whose END has not come yet. */
  private static final class Open {
    final Unit unit;
    boolean inInterface;
    boolean inType;

    Open(Unit unit) {
      this.unit = unit;
    }

    boolean isPastContains() {
      return unit.last >= 0;
    }
  }

  private final FileIndex index;
  private final PrescannedFile file;
  private final byte[] text;
  private final Deque<Open> open = new ArrayDeque<>();

  Indexer(FileIndex index) {
    this.index = index;
    this.file = index.file();
    this.text = file.text();
  }

  void run() {
    for (int at = 0; at < file.size(); at++) {
      index.setKind(
          at,
          switch (file.kind(at)) {
            case CODE -> code(at);
            case DIRECTIVE -> directive(at);
            case TEMPLATED, REFUSED -> StatementKind.SKIPPED;
          });
    }
    closeAll(file.size());
  }

  private StatementKind directive(int at) {
    int start = file.start(at);
    if (!DirectiveParser.isDeclarative(file, at)) {
      Open owner = owner(at, StatementKind.DIRECTIVE);
      if (owner != null) {
        owner.unit.hasDirectives = true;
      }
      return StatementKind.DIRECTIVE;
    }
    if (Scan.words(text, start, "requires") >= 0) {
      index.requirements.add(at);
    } else if (Scan.words(text, start, "declare") >= 0 && !open.isEmpty()) {
      Unit unit = open.element().unit;
      if (Scan.words(text, start, "declare variant") >= 0) {
        unit.hasVariants = true;
      } else {
        unit.hasDeclareTarget = true;
      }
    }
    return StatementKind.DECLARATIVE_DIRECTIVE;
  }

  private StatementKind code(int at) {
    Head head = Classifier.classify(file, at);
    StatementKind kind = head.kind();
    Open top = open.peek();
    boolean betweenUnits = top == null || top.inInterface || top.isPastContains();
    if (top == null && kind == StatementKind.MODULE_PROCEDURE && file.isFixedForm(at)) {
      begin(at, StatementKind.MODULE, file.start(at) + "module".length(), null);
      return StatementKind.MODULE;
    }
    Heading heading = mayBeHeading(kind, top, betweenUnits) ? Heading.of(file, at) : null;
    if (heading != null) {
      return subprogram(at, heading.kind(), heading.name(), heading);
    }
    switch (kind) {
      case PROGRAM, MODULE, SUBMODULE, BLOCK_DATA -> {
        return programUnit(at, head);
      }
      case MODULE_PROCEDURE -> {
        return top != null && top.inInterface
            ? StatementKind.PROCEDURE
            : subprogram(at, kind, head.rest(), null);
      }
      case END -> {
        end(at, head);
        return kind;
      }
      default -> {
        Open owner = owner(at, kind);
        return owner == null ? kind : member(owner, at, head);
      }
    }
  }

  private static boolean mayBeHeading(StatementKind kind, @Nullable Open top, boolean expected) {
    return switch (kind) {
      case UNKNOWN -> true;
      case TYPE_DECLARATION, ATTRIBUTE -> expected;
      case MODULE -> top != null && expected;
      default -> false;
    };
  }

  /** The unit to which a statement belongs; a main program needs no PROGRAM statement. */
  private @Nullable Open owner(int at, StatementKind kind) {
    Open top = open.peek();
    if (top == null && kind != StatementKind.UNKNOWN && kind.role() != StatementKind.Role.CLOSING) {
      return begin(at, StatementKind.PROGRAM, -1, null);
    }

    if (top == null || top.isPastContains() || (kind.isExecutable() && !top.unit.hasBody())) {
      index.strays.add(at);
      return null;
    }
    return top;
  }

  private StatementKind member(Open owner, int at, Head head) {
    Unit unit = owner.unit;
    switch (head.kind()) {
      case CONTAINS -> {
        if (owner.inType) {
          return StatementKind.MARKER;
        }
        unit.last = at;
        owner.inInterface = false;
      }
      case USE -> unit.givesOtherNames |= Scan.holds(text, head.rest(), '>');
      case GENERIC, PROCEDURE -> unit.givesOtherNames = true;
      case INTERFACE -> {
        owner.inInterface = true;
        unit.givesOtherNames |= head.hasRest();
      }
      case END_INTERFACE -> owner.inInterface = false;
      case TYPE_DEFINITION -> {
        owner.inType = true;
        unit.extendsTypes |= file.text(head.rest(), head.restEnd()).contains("extends");
      }
      case FINAL -> unit.hasFinalProcedures = true;
      case END_TYPE -> owner.inType = false;
      case ACCESS ->
          unit.privateByDefault |=
              !owner.inType && !head.hasRest() && head.keyword().equals("private");
      case DO_CONCURRENT -> unit.hasDirectives = true;
      case ENTRY -> entry(unit, at, head);
      default -> {}
    }
    return head.kind();
  }

  private void entry(Unit subprogram, int at, Head head) {
    Unit parent = subprogram.parent();
    Unit entry = new Unit(index, subprogram.kind(), at, head.rest(), subprogram.heading(), parent);
    entry.subprogram = subprogram;
    entry.first = subprogram.first;
    subprogram.entries.add(entry);
    index.units.add(entry);
    if (parent != null) {
      parent.contained.add(entry);
    }
  }

  private StatementKind programUnit(int at, Head head) {
    int name = head.rest();
    if (head.kind() == StatementKind.SUBMODULE && text[name] == '(') {
      name = Scan.blanks(text, Scan.group(text, name));
    }
    boolean valid =
        switch (head.kind()) {
          case BLOCK_DATA -> open.isEmpty();
          case PROGRAM -> Scan.isNameStart(text[name]);
          default -> Scan.isNameStart(text[name]) && Scan.name(text, name) == file.end(at);
        };
    if (!valid) {
      owner(at, StatementKind.UNKNOWN);
      return StatementKind.UNKNOWN;
    }
    closeAll(at);
    Unit unit = begin(at, head.kind(), name, null).unit;
    if (name > head.rest()) {
      int ancestor = Scan.blanks(text, head.rest() + 1);
      int after = Scan.blanks(text, Scan.name(text, ancestor));
      unit.ancestor = word(ancestor);
      unit.parentSubmodule = text[after] == ':' ? word(Scan.blanks(text, after + 1)) : "";
    }
    return head.kind();
  }

  private String word(int at) {
    return file.text(at, Scan.name(text, at));
  }

  private StatementKind subprogram(
      int at, StatementKind kind, int name, @Nullable Heading heading) {
    Open top = open.peek();
    if (top != null && !top.inInterface && !top.isPastContains()) {
      if (top.unit.isProcedure()) {
        close(at, at);
      } else {
        top.unit.last = at;
      }
    } else if (open.size() >= MAX_DEPTH) {
      close(at, at);
    }
    begin(at, kind, name, heading);
    return kind;
  }

  private Open begin(int at, StatementKind kind, int name, @Nullable Heading heading) {
    Open parent = open.peek();
    Unit unit = new Unit(index, kind, at, name, heading, parent == null ? null : parent.unit);
    unit.isInterface = parent != null && parent.inInterface;
    if (parent != null && !unit.isInterface) {
      parent.unit.contained.add(unit);
    }
    index.hasProgram |= kind == StatementKind.PROGRAM;
    index.units.add(unit);
    if (isModule(unit)) {
      index.modules.add(unit);
    }
    Open opened = new Open(unit);
    open.push(opened);
    return opened;
  }

  private void end(int at, Head head) {
    if (open.isEmpty()) {
      index.strays.add(at);
      return;
    }
    boolean outermost = head.keyword().endsWith("module") || head.keyword().endsWith("program");
    while (outermost && open.size() > 1) {
      close(at, at);
    }
    if (!outermost && head.keyword().length() > "end".length() && isModule(open.element().unit)) {
      // Its heading was not understood; the module goes on.
      index.strays.add(at);
    } else {
      close(at, at + 1);
    }
  }

  private static boolean isModule(Unit unit) {
    return unit.kind() == StatementKind.MODULE || unit.kind() == StatementKind.SUBMODULE;
  }

  private void closeAll(int at) {
    while (!open.isEmpty()) {
      close(at, at);
    }
  }

  private void close(int last, int end) {
    Unit unit = open.pop().unit;
    unit.last = unit.last >= 0 ? unit.last : last;
    unit.end = end;
    unit.lacksEnd = last == end;
    for (Unit entry : unit.entries) {
      entry.last = unit.last;
      entry.end = end;
    }
  }
}
