package racefort.parser.source;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;
import racefort.parser.Sources;

/** What the readers of one load share, across threads. */
final class LoadContext {
  final SourceStore store;
  final IncludeFinder finder;
  final ConditionCache conditions = new ConditionCache();
  final Spellings spellings = new Spellings();

  /** Tables that are free to be filled again, which spares each input its own large buffers. */
  final Queue<StatementTable> spareTables = new ConcurrentLinkedQueue<>();

  /** The command that expands templates, or null to read them without it. */
  final @Nullable String fypp;

  LoadContext(Sources sources, SourceStore store, @Nullable String fypp) {
    this.store = store;
    this.finder = new IncludeFinder(sources, store);
    this.fypp = fypp;
  }
}
