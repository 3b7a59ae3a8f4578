package racefort.reporters;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** The text files packed with this package. */
final class Resources {
  private Resources() {}

  /** With LF line ends, however the sources were checked out. */
  static String text(String name) {
    // Class.getResourceAsStream would first search the JDK's modules, which is slow to start.
    Module module = Resources.class.getModule();
    try (InputStream stream =
        requireNonNull(module.getResourceAsStream("racefort/reporters/" + name), name)) {
      return new String(stream.readAllBytes(), UTF_8).replace("\r\n", "\n");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
