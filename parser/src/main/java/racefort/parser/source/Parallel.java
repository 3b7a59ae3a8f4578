package racefort.parser.source;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Maps a list on all cores, with plain threads, which start faster than a parallel stream. */
public final class Parallel<T, R> implements Runnable {
  private final List<T> items;
  private final Function<T, R> function;
  private final List<R> results;
  private final AtomicInteger next = new AtomicInteger();
  private volatile @Nullable Throwable failure;

  private Parallel(List<T> items, Function<T, R> function) {
    this.items = items;
    this.function = function;
    this.results = new ArrayList<>(Collections.nCopies(items.size(), null));
  }

  /** The results in the order of the items; what a call throws is thrown again here. */
  public static <T, R> List<R> map(List<T> items, Function<T, R> function) {
    Parallel<T, R> work = new Parallel<>(items, function);
    int threads = Math.min(items.size(), Runtime.getRuntime().availableProcessors());
    List<Thread> others = new ArrayList<>();
    while (others.size() < threads - 1) {
      Thread thread = new Thread(work);
      thread.setDaemon(true);
      thread.start();
      others.add(thread);
    }
    work.run();
    try {
      for (Thread thread : others) {
        thread.join();
      }
    } catch (InterruptedException interruption) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("interrupted", interruption);
    }
    if (work.failure instanceof RuntimeException exception) {
      throw exception;
    } else if (work.failure instanceof Error error) {
      throw error;
    }
    return work.results;
  }

  @Override
  public void run() {
    try {
      for (int at; failure == null && (at = next.getAndIncrement()) < items.size(); ) {
        results.set(at, function.apply(items.get(at)));
      }
    } catch (RuntimeException | Error thrown) {
      failure = thrown;
    }
  }
}
