package racefort.cli.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintStream;
import java.io.Writer;
import java.nio.file.Path;
import java.util.Map;
import racefort.ir.Span;
import racefort.reporters.Places;
import racefort.reporters.Printable;

/**
 * All that a run knows of the process around it.
 *
 * @param folder the working directory, as a real path
 */
public record Console(
    Path folder,
    Map<String, String> environment,
    OutputStream out,
    PrintStream err,
    boolean outIsTerminal,
    boolean errIsTerminal) {

  /** Whether standard output may hold colours. */
  public boolean colour() {
    return outIsTerminal && !isDumb() && environment.getOrDefault("NO_COLOR", "").isEmpty();
  }

  public boolean isDumb() {
    return "dumb".equals(environment.get("TERM"));
  }

  /** Writes one line to standard error. */
  public void tell(String message) {
    err.println("racefort: " + Printable.of(message));
  }

  public void warn(String message) {
    tell("warning: " + message);
  }

  /** Writes to standard output. */
  public void print(AtomicFile.Content content) {
    try {
      content.writeTo(out);
    } catch (IOException e) {
      throw new RunFailure("cannot write to standard output", e);
    }
  }

  /** A path from the working directory if it is below that, else the whole of it. */
  public String show(Path path) {
    return path.startsWith(folder) && !path.equals(folder)
        ? Places.relative(folder, path)
        : path.toString();
  }

  /** Such as {@code src/halo.f90:22}, as reports have it. */
  public String show(Span span) {
    return Places.relative(folder, span.file().path()) + ":" + span.line();
  }

  /** Something that can be written as characters. */
  public interface Text extends AtomicFile.Content {
    void write(Writer writer) throws IOException;

    @Override
    default void writeTo(OutputStream stream) throws IOException {
      Writer writer = new BufferedWriter(new OutputStreamWriter(stream, UTF_8));
      write(writer);
      writer.flush();
    }
  }
}
