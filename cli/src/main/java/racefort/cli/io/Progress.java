package racefort.cli.io;

import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** A bar on standard error, if that is a terminal and the run is long enough to wonder about. */
public final class Progress implements AutoCloseable {
  private static final long QUIET_MILLIS = 1000;
  private static final int REFRESH_MILLIS = 200;
  private static final int WIDTH = 79;

  private final Console console;
  private @Nullable ProgressBar bar;
  private String activity = "";
  private int begun;
  private int planned;
  private boolean closed;

  public Progress(Console console) {
    this(console, QUIET_MILLIS);
  }

  Progress(Console console, long quietMillis) {
    this.console = console;
    if (console.errIsTerminal() && !console.isDumb()) {
      Thread timer = new Thread(() -> showAfter(quietMillis));
      timer.setDaemon(true);
      timer.start();
    }
  }

  /** Adds steps to those that the bar expects. */
  public synchronized void plan(int steps) {
    planned += steps;
  }

  /** Ends the step in hand, if there is one, and starts the next. */
  public synchronized void begin(String next) {
    activity = next;
    begun++;
    update();
  }

  private void update() {
    if (bar != null) {
      bar.maxHint(Math.max(planned, begun)).stepTo(Math.max(0, begun - 1));
      bar.setExtraMessage(activity);
    }
  }

  private void showAfter(long millis) {
    try {
      Thread.sleep(millis);
    } catch (InterruptedException e) {
      return;
    }
    synchronized (this) {
      if (!closed) {
        bar =
            new ProgressBarBuilder()
                .setTaskName("racefort")
                .setStyle(ProgressBarStyle.ASCII)
                .setUpdateIntervalMillis(REFRESH_MILLIS)
                .continuousUpdate()
                .hideEta()
                .setConsumer(new DelegatingProgressBarConsumer(this::draw, WIDTH))
                .build();
        update();
      }
    }
  }

  private synchronized void draw(String line) {
    if (!closed) {
      console.err().print("\r" + line + "\033[K");
    }
  }

  /** Wipes the bar, so that the result starts on a clean line. */
  @Override
  public void close() {
    ProgressBar shown;
    synchronized (this) {
      shown = bar;
      if (shown != null) {
        draw("");
      }
      closed = true;
    }
    if (shown != null) {
      shown.close();
    }
  }
}
