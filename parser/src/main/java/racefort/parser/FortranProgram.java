package racefort.parser;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Supplier;
import racefort.ir.Inventory;
import racefort.ir.Lazy;
import racefort.ir.Procedure;
import racefort.ir.Program;
import racefort.ir.SourceFile;
import racefort.ir.Span;
import racefort.parser.index.FileIndex;
import racefort.parser.index.ProgramIndex;
import racefort.parser.index.Unit;
import racefort.parser.semantics.Linker;
import racefort.parser.source.Parallel;
import racefort.parser.source.PrescannedFile;
import racefort.parser.source.SourceLoader;

/** Fortran sources as a program: indexed when they are read, and lowered on demand. */
public final class FortranProgram implements Program {
  private final SourceLoader loader;
  private final ProgramIndex index;
  private final Linker linker;
  private final List<Procedure> withDirectives;
  private final Supplier<Map<String, List<FileIndex>>> requirements;

  private FortranProgram(SourceLoader loader, Map<PrescannedFile, FileIndex> indexed) {
    this.loader = loader;
    index =
        new ProgramIndex(
            Parallel.map(
                loader.load(),
                file -> indexed.containsKey(file) ? indexed.get(file) : FileIndex.of(file)));
    linker = new Linker(index);
    withDirectives = List.copyOf(linker.procedures(index.withDirectives()));
    requirements = Lazy.of(index::requirements);
  }

  public static FortranProgram read(Sources sources) {
    return new FortranProgram(new SourceLoader(sources), Map.of());
  }

  /** The program with new contents for some files. The others are not read or indexed again. */
  public FortranProgram withEdits(Map<Path, byte[]> edits) {
    Map<PrescannedFile, FileIndex> indexed = new HashMap<>();
    index.files().forEach(file -> indexed.put(file.file(), file));
    return new FortranProgram(loader.withEdits(edits), indexed);
  }

  /** A program of one file that need not exist; its name settles the source form as usual. */
  public static FortranProgram ofText(String fileName, String text) {
    Path path = Path.of(fileName).toAbsolutePath().normalize();
    List<Sources.Input> inputs = List.of(new Sources.Input(path, SourceOptions.DEFAULT));
    Path project = path.resolveSibling("");
    return read(new Sources(project, inputs, Map.of(path, text.getBytes(UTF_8)), false));
  }

  /** Lowers every statement and returns their number. What failed is then in the inventory. */
  public int parseEverything() {
    int statements = 0;
    for (int count : Parallel.map(index.files(), this::check)) {
      statements += count;
    }
    return statements;
  }

  private int check(FileIndex file) {
    for (Unit unit : file.units()) {
      linker.check(unit);
    }
    return file.file().size();
  }

  @Override
  public List<Procedure> proceduresWithDirectives() {
    return withDirectives;
  }

  @Override
  public List<Procedure> proceduresNamed(String name) {
    return linker.procedures(index.named(name));
  }

  @Override
  public List<Procedure> proceduresMentioning(String name) {
    return linker.procedures(index.mentioning(name));
  }

  @Override
  public List<Procedure> possibleCallers(Procedure callee) {
    return linker.possibleCallers(callee);
  }

  @Override
  public boolean requires(Procedure procedure, String clause) {
    for (FileIndex file : requirements.get().getOrDefault(clause, List.of())) {
      if (!file.hasProgram() || file == Linker.fileOf(procedure)) {
        return true;
      }
    }
    return false;
  }

  @Override
  public Inventory inventory() {
    Set<SourceFile> files = new LinkedHashSet<>();
    int lines = 0;
    List<Inventory.Problem> problems = new ArrayList<>();
    Map<Span, Inventory.InactiveConstruct> inactive = new TreeMap<>();
    Set<Span> comments = new TreeSet<>();
    for (FileIndex indexed : index.files()) {
      PrescannedFile file = indexed.file();
      if (files.add(file.file())) {
        lines += file.lines();
      }
      problems.addAll(file.problems());
      for (Inventory.InactiveConstruct construct : file.inactive()) {
        inactive.putIfAbsent(construct.span(), construct);
      }
      comments.addAll(file.comments());
    }
    return new Inventory(
        List.copyOf(files),
        lines,
        linker.problems(problems),
        List.copyOf(inactive.values()),
        List.copyOf(comments));
  }
}
