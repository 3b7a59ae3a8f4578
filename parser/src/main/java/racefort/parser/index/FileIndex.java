package racefort.parser.index;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import racefort.ir.Inventory;
import racefort.ir.Span;
import racefort.parser.source.PrescannedFile;
import racefort.parser.syntax.StatementKind;

/** One file's units and the kind of each statement, found without parsing. */
public final class FileIndex {

  private final PrescannedFile file;
  private final StatementKind[] kinds;
  final List<Unit> units = new ArrayList<>();
  final List<Unit> modules = new ArrayList<>(1);
  final List<Integer> strays = new ArrayList<>(0);
  final List<Integer> requirements = new ArrayList<>(0);
  final TreeMap<Span, String> missingIncludes = new TreeMap<>();
  boolean hasProgram;
  private volatile @Nullable NameFilter filter;
  private volatile @Nullable List<String> folders;

  private FileIndex(PrescannedFile file) {
    this.file = file;
    this.kinds = new StatementKind[file.size()];
  }

  public static FileIndex of(PrescannedFile file) {
    FileIndex index = new FileIndex(file);
    new Indexer(index).run();
    for (Inventory.Problem problem : file.problems()) {
      if (problem.kind() == Inventory.Problem.Kind.MISSING_INCLUDE) {
        index.missingIncludes.put(problem.span(), problem.subject());
      }
    }
    return index;
  }

  public PrescannedFile file() {
    return file;
  }

  public StatementKind kind(int statement) {
    return kinds[statement];
  }

  void setKind(int statement, StatementKind kind) {
    kinds[statement] = kind;
  }

  /** All its units, nested ones too, in the order of their opening statements. */
  public List<Unit> units() {
    return units;
  }

  /** The statements that stand where none of their kind may, such as between two units. */
  public List<Integer> strays() {
    return strays;
  }

  /** The names of the folders on its path. */
  List<String> folders() {
    List<String> known = folders;
    if (known == null) {
      known = new ArrayList<>();
      for (Path name : file.file().path()) {
        known.add(name.toString());
      }
      known.remove(known.size() - 1);
      folders = known;
    }
    return known;
  }

  public boolean hasProgram() {
    return hasProgram;
  }

  /** The unit whose opening statement this is, if it is one. */
  public @Nullable Unit unitOpenedBy(int statement) {
    StatementKind kind = kind(statement);
    if (kind.role() != StatementKind.Role.STRUCTURE && kind != StatementKind.ENTRY) {
      return null;
    }
    int low = 0;
    int high = units.size() - 1;
    while (low <= high) {
      int middle = (low + high) >>> 1;
      Unit unit = units.get(middle);
      if (unit.header() == statement) {
        return unit;
      } else if (unit.header() < statement) {
        low = middle + 1;
      } else {
        high = middle - 1;
      }
    }
    return null;
  }

  /** The next statement of the same unit: an interface body counts as one. */
  public int next(int statement) {
    Unit opened = unitOpenedBy(statement);
    return opened != null && opened.isInterface ? opened.end : statement + 1;
  }

  boolean mayMention(String name) {
    NameFilter known = filter;
    return (known != null ? known : buildFilter()).mayHold(name);
  }

  private synchronized NameFilter buildFilter() {
    NameFilter known = filter;
    if (known == null) {
      known = NameFilter.of(this, 0, file.size(), List.of());
      filter = known;
    }
    return known;
  }
}
