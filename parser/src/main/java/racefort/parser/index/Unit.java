package racefort.parser.index;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;
import racefort.ir.Span;
import racefort.parser.source.PrescannedFile;
import racefort.parser.syntax.Heading;
import racefort.parser.syntax.Scan;
import racefort.parser.syntax.StatementKind;

/**
 * A program unit, subprogram, interface body or ENTRY, as a range of statements. Only the indexer
 * changes it. Its own statements run from {@link #first()} up to {@link #last()}.
 */
public final class Unit {
  private final FileIndex index;
  private final StatementKind kind;
  private final int header;
  private final int nameStart;
  private final String name;
  private final @Nullable Heading heading;
  private final @Nullable Unit parent;
  final List<Unit> contained = new ArrayList<>(0);
  final List<Unit> entries = new ArrayList<>(0);
  @Nullable Unit subprogram;
  String ancestor = "";
  String parentSubmodule = "";
  boolean isInterface;
  boolean lacksEnd;
  boolean hasDirectives;
  boolean hasDeclareTarget;
  boolean hasVariants;
  boolean extendsTypes;
  boolean hasFinalProcedures;
  boolean givesOtherNames;
  boolean privateByDefault;
  int first;
  int last = -1;
  int end;
  private volatile @Nullable NameFilter filter;

  /** A unit that has no name has a negative {@code nameStart}. */
  Unit(
      FileIndex index,
      StatementKind kind,
      int header,
      int nameStart,
      @Nullable Heading heading,
      @Nullable Unit parent) {
    PrescannedFile file = index.file();
    this.index = index;
    this.kind = kind;
    this.header = header;
    this.nameStart = nameStart;
    this.name = nameStart < 0 ? "main" : file.text(nameStart, Scan.name(file.text(), nameStart));
    this.heading = heading;
    this.parent = parent;
    this.first = nameStart < 0 ? header : header + 1;
  }

  public FileIndex index() {
    return index;
  }

  public PrescannedFile file() {
    return index.file();
  }

  /** The kind of its opening statement; for an ENTRY, that of its subprogram. */
  public StatementKind kind() {
    return kind;
  }

  public String name() {
    return name;
  }

  public int nameStart() {
    return nameStart;
  }

  public Span span() {
    return nameStart < 0 ? file().span(header) : file().span(nameStart, nameStart + name.length());
  }

  /** Whether a macro or template makes its name, or a part of it. */
  public boolean hasGeneratedName() {
    Span span = span();
    return span.generated() || span.text().contains("${");
  }

  /** The number of its opening statement. */
  public int header() {
    return header;
  }

  public @Nullable Heading heading() {
    return heading;
  }

  public boolean hasPrefix(String prefix) {
    return heading != null && heading.prefixes().contains(prefix);
  }

  public int first() {
    return first;
  }

  /** The number of its CONTAINS or END statement. */
  public int last() {
    return last;
  }

  /** The number of the statement after its END. */
  public int end() {
    return end;
  }

  /** The unit that contains it, or in whose interface block it stands. */
  public @Nullable Unit parent() {
    return parent;
  }

  /** The subprograms after its CONTAINS, and their entries. */
  public List<Unit> contained() {
    return contained;
  }

  public List<Unit> entries() {
    return entries;
  }

  /** The subprogram of which it is an ENTRY, if it is one. */
  public @Nullable Unit subprogram() {
    return subprogram;
  }

  /** A submodule's module. */
  public String ancestor() {
    return ancestor;
  }

  /** The submodule that a submodule extends; empty if it extends the module. */
  public String parentSubmodule() {
    return parentSubmodule;
  }

  public boolean isInterface() {
    return isInterface;
  }

  public boolean lacksEnd() {
    return lacksEnd;
  }

  public boolean isProcedure() {
    return kind != StatementKind.MODULE
        && kind != StatementKind.SUBMODULE
        && kind != StatementKind.BLOCK_DATA;
  }

  public boolean hasVariants() {
    return hasVariants;
  }

  public boolean hasBody() {
    return isProcedure() && !isInterface;
  }

  /** Whether it holds an executable directive or a DO CONCURRENT. */
  public boolean hasDirectives() {
    return hasDirectives;
  }

  /** Whether it may rename a procedure or list one in a generic or a type's bindings. */
  public boolean givesOtherNames() {
    return givesOtherNames;
  }

  /** The names of the missing includes that stand among its own statements. */
  public Collection<String> missingIncludes() {
    if (index.missingIncludes.isEmpty()) {
      return List.of();
    }
    Span start = file().span(subprogram == null ? header : subprogram.header);
    Span end = file().span(Math.min(last, file().size() - 1));
    return start.file() == end.file() && start.compareTo(end) < 0
        ? index.missingIncludes.subMap(start, end).values()
        : List.of();
  }

  public boolean isPrivateByDefault() {
    return privateByDefault;
  }

  /** Whether it may hold a name or contain a subprogram of that name; never false if it does. */
  public boolean mayMention(String name) {
    NameFilter known = filter;
    if (known == null) {
      known = NameFilter.of(index, first, last, contained);
      filter = known;
    }
    return known.mayHold(name);
  }
}
