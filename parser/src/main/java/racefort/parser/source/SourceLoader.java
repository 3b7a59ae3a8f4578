package racefort.parser.source;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import racefort.parser.Sources;

/** Turns the inputs' bytes into logical statements. */
public final class SourceLoader {
  private static final List<String> UNIT_WORDS =
      List.of("module", "submodule", "program", "subroutine", "function");

  private record Read(PrescannedFile file, Set<Path> included, Set<Path> includedIfShown) {
    boolean concernsAny(Set<Path> paths) {
      return paths.contains(file.file().path())
          || !Collections.disjoint(paths, included)
          || !Collections.disjoint(paths, includedIfShown);
    }
  }

  private final Sources sources;
  private final String fyppCommand;
  private final SourceStore store;
  private final IdentityHashMap<Sources.Input, Read> reads = new IdentityHashMap<>();

  private SourceLoader(Sources sources, String fyppCommand, SourceStore store) {
    this.sources = sources;
    this.fyppCommand = fyppCommand;
    this.store = store;
  }

  public SourceLoader(Sources sources) {
    this(sources, "fypp");
  }

  SourceLoader(Sources sources, String fyppCommand) {
    this(sources, fyppCommand, new SourceStore(sources.edits()));
  }

  /** A loader of the same inputs under more edits. It reads again only what they touch. */
  public SourceLoader withEdits(Map<Path, byte[]> more) {
    Map<Path, byte[]> edits = new HashMap<>(sources.edits());
    edits.putAll(more);
    Sources edited = new Sources(sources.project(), sources.inputs(), edits, sources.runFypp());
    SourceLoader later = new SourceLoader(edited, fyppCommand, store.withEdits(edits));
    // What fypp includes is out of sight.
    if (!sources.runFypp()) {
      later.reads.putAll(reads);
      later.reads.values().removeIf(read -> read.concernsAny(more.keySet()));
    }
    return later;
  }

  /**
   * One file for each input that no other includes, in the inputs' order. A file that cannot be
   * read has no statements and a problem that says why.
   */
  public List<PrescannedFile> load() {
    LoadContext context = new LoadContext(sources, store, sources.runFypp() ? fyppCommand : null);
    List<Read> all = Parallel.map(sources.inputs(), input -> read(input, context));
    for (int at = 0; at < all.size(); at++) {
      reads.put(sources.inputs().get(at), all.get(at));
    }
    return withoutIncluded(all);
  }

  private Read read(Sources.Input input, LoadContext context) {
    Read known = reads.get(input);
    if (known != null) {
      return known;
    }
    InputReader reader = new InputReader(input, context);
    return new Read(reader.read(), reader.included, reader.includedIfShown);
  }

  private static List<PrescannedFile> withoutIncluded(List<Read> all) {
    Set<Path> included = new HashSet<>();
    Set<Path> includedIfShown = new HashSet<>();
    for (Read read : all) {
      read.included().remove(read.file().file().path());
      read.includedIfShown().remove(read.file().file().path());
      included.addAll(read.included());
      includedIfShown.addAll(read.includedIfShown());
    }
    Set<Path> covered = new HashSet<>();
    for (Read read : all) {
      if (!included.contains(read.file().file().path())) {
        covered.addAll(read.included());
      }
    }
    List<PrescannedFile> files = new ArrayList<>();
    for (Read read : all) {
      Path path = read.file().file().path();
      // Of files that only include each other, the first stands for all.
      if (!covered.contains(path) && (!includedIfShown.contains(path) || startsUnit(read.file()))) {
        files.add(read.file());
        covered.addAll(read.included());
      }
    }
    return files;
  }

  /** Whether a file can be analysed alone, unlike a piece of a procedure. */
  private static boolean startsUnit(PrescannedFile file) {
    String first = file.size() == 0 ? "" : file.text(file.start(0), file.end(0));
    for (String word : UNIT_WORDS) {
      if (first.startsWith(word) || first.contains(' ' + word + ' ')) {
        return true;
      }
    }
    return false;
  }
}
