package racefort.parser.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import racefort.ir.Inventory.Problem;
import racefort.ir.SourceFile;
import racefort.ir.Span;
import racefort.parser.Sources;

/** Runs the user's fypp on one input, and maps the lines that it prints back to their files. */
final class FyppRunner {
  private static final Pattern TEMPLATE = Pattern.compile("(?m)^[ \t]*[#$@]:|[#$@]\\{");
  private static final Pattern INCLUDE = Pattern.compile("#:[ \t]*include[ \t]+[\"']([^\"'\n]+)");
  private static final Pattern MARKER = Pattern.compile("# (\\d{1,9}) \"(.*)\"( \\d)?");
  private static final String STANDARD_INPUT = "<stdin>";

  private final String command;
  private final Sources.Input input;
  private final InputReader reader;
  private final SourceStore store;

  FyppRunner(String command, Sources.Input input, InputReader reader, SourceStore store) {
    this.command = command;
    this.input = input;
    this.reader = reader;
    this.store = store;
  }

  /** Null if the file has no templates, or if fypp fails, which is then among the problems. */
  @Nullable List<Line> expand(SourceFile file) {
    String text = new String(file.bytes(), ISO_8859_1).substring(file.contentStart());
    if (!TEMPLATE.matcher(text).find()) {
      return null;
    }
    try {
      return mapBack(run(commandLine(file), text.getBytes(ISO_8859_1)), file);
    } catch (IOException failure) {
      String reason = "what only fypp can expand, since fypp failed: " + failure.getMessage();
      reader.remarks.report(Problem.Kind.UNREADABLE_FILE, reason, new Span(file, 0, 0));
      return null;
    }
  }

  private List<String> commandLine(SourceFile file) {
    Map<String, String> macros = new LinkedHashMap<>();
    for (String option : input.options().macros()) {
      String name = option.substring(2).split("=", 2)[0];
      macros.remove(name);
      if (option.startsWith("-D")) {
        macros.put(name, option.contains("=") ? option : option + "=1");
      }
    }
    Set<Path> folders = new LinkedHashSet<>();
    folders.add(file.path().getParent());
    folders.addAll(input.options().includeFolders());
    addFoldersOfIncludes(file, folders, new HashSet<>());
    List<String> line = new ArrayList<>(List.of(command, "--line-numbering", "--no-folding"));
    line.addAll(macros.values());
    folders.forEach(folder -> line.add("-I" + folder));
    return line;
  }

  /** Lets fypp find the includes that racefort finds, wherever they are in the project. */
  private void addFoldersOfIncludes(SourceFile file, Set<Path> folders, Set<Path> seen) {
    for (Matcher include = INCLUDE.matcher(new String(file.bytes(), ISO_8859_1));
        include.find(); ) {
      Path found = reader.locate(include.group(1), file);
      if (found != null && seen.add(found)) {
        folders.add(found.getParent());
        addFoldersOfIncludes(store.get(found).file(), folders, seen);
      }
    }
  }

  private static String run(List<String> commandLine, byte[] source) throws IOException {
    Process process = new ProcessBuilder(commandLine).start();
    try {
      CompletableFuture<String> errors =
          CompletableFuture.supplyAsync(
              () -> feed(process, source), task -> new Thread(task).start());
      byte[] output = process.getInputStream().readNBytes(Limits.FILE_BYTES + 1);
      if (output.length > Limits.FILE_BYTES) {
        throw new IOException("it printed more than " + (Limits.FILE_BYTES >> 20) + " MiB");
      } else if (process.onExit().join().exitValue() != 0) {
        throw new IOException(errors.join());
      }
      return new String(output, ISO_8859_1);
    } finally {
      process.destroy();
    }
  }

  /** Writes the source to the process and returns its messages as one line. */
  private static String feed(Process process, byte[] source) {
    try {
      try (OutputStream in = process.getOutputStream()) {
        in.write(source);
      }
      return new String(process.getErrorStream().readAllBytes(), UTF_8)
          .strip()
          .replaceAll("\\s+", " ");
    } catch (IOException closed) {
      return "it did not read its input";
    }
  }

  private List<Line> mapBack(String output, SourceFile file) {
    List<Line> lines = new ArrayList<>();
    SourceFile current = file;
    int number = 1;
    for (String text : output.lines().toList()) {
      Matcher marker = MARKER.matcher(text);
      if (marker.matches()) {
        number = Integer.parseInt(marker.group(1));
        current = marker.group(2).equals(STANDARD_INPUT) ? file : includedFile(marker.group(2));
      } else {
        lines.add(align(text, current, Math.max(1, Math.min(number++, current.lineCount()))));
      }
    }
    return lines;
  }

  private SourceFile includedFile(String latin1Name) {
    Path path =
        Path.of(new String(latin1Name.getBytes(ISO_8859_1), UTF_8)).toAbsolutePath().normalize();
    reader.included.add(path);
    return store.get(path).file();
  }

  /** What a printed line shares with its source at either end keeps its columns. */
  private static Line align(String text, SourceFile file, int number) {
    Line source = new Line(file, file.lineStart(number), file.lineEnd(number));
    String saved = source.text(source.start, source.end);
    if (text.equals(saved)) {
      return source;
    }
    int shortest = Math.min(text.length(), saved.length());
    int head = 0;
    while (head < shortest && text.charAt(head) == saved.charAt(head)) {
      head++;
    }
    int tail = 0;
    while (head + tail < shortest
        && text.charAt(text.length() - 1 - tail) == saved.charAt(saved.length() - 1 - tail)) {
      tail++;
    }
    return new LineBuilder(file)
        .copy(source, source.start, source.start + head)
        .generate(
            text.substring(head, text.length() - tail),
            source.span(source.start + head, source.end - tail))
        .copy(source, source.end - tail, source.end)
        .buildInPlaceOf(source);
  }
}
