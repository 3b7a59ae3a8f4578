package racefort.cli.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class ProgressTest {
  @Test
  void theBarNamesTheStepAndIsWipedAtTheEnd() throws InterruptedException {
    CountDownLatch drawn = new CountDownLatch(1);
    ByteArrayOutputStream screen = new ByteArrayOutputStream();
    PrintStream err =
        new PrintStream(screen, true, UTF_8) {
          @Override
          public void print(String text) {
            super.print(text);
            if (text.contains("1/2") && text.contains("analysing")) {
              drawn.countDown();
            }
          }
        };
    Console console =
        new Console(Path.of(""), Map.of(), OutputStream.nullOutputStream(), err, false, true);
    try (Progress progress = new Progress(console, 0)) {
      progress.plan(2);
      progress.begin("reading");
      progress.begin("analysing");
      assertThat(drawn.await(1, TimeUnit.MINUTES)).isTrue();
    }
    assertThat(screen.toString(UTF_8)).endsWith("\r\033[K").doesNotContain("\n");
  }
}
