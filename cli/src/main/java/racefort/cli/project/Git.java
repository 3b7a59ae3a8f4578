package racefort.cli.project;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import racefort.cli.io.FileKind;

/** Questions to git about one folder's work tree. Every path in an answer is absolute. */
final class Git {
  private final Path folder;
  private final Map<String, String> environment;

  Git(Path folder, Map<String, String> environment) {
    this.folder = folder;
    // Git sets these for its hooks, and they are wrong in any other folder.
    this.environment = new HashMap<>(environment);
    this.environment.remove("GIT_DIR");
    this.environment.remove("GIT_WORK_TREE");
  }

  static boolean isTop(Path folder) {
    return Files.exists(folder.resolve(".git"));
  }

  /** The top of the work tree that holds a folder, if one does. */
  static @Nullable Path top(Path folder) {
    Path top = folder;
    while (top != null && !isTop(top)) {
      top = top.getParent();
    }
    return top;
  }

  Set<Path> staged() throws IOException {
    return changed("--cached");
  }

  /** The files that differ from a revision, new ones included. */
  Set<Path> changedSince(String revision) throws IOException {
    Set<Path> files = changed("--end-of-options", revision);
    files.addAll(paths("ls-files", "-z", "--others", "--exclude-standard"));
    return files;
  }

  /** The staged content of each source that has been edited or deleted since. */
  Map<Path, byte[]> stagedContent() throws IOException {
    Map<Path, byte[]> content = new HashMap<>();
    for (Path file : changed("--diff-filter=MD")) {
      if (FileKind.of(file) != FileKind.OTHER) {
        String name = folder.relativize(file).toString().replace('\\', '/');
        content.put(file, run("cat-file", "blob", ":0:" + name));
      }
    }
    return content;
  }

  /** At least all that {@code .gitignore} leaves out below the folder. No tracked file is. */
  Set<Path> ignored() throws IOException {
    environment.remove("GIT_INDEX_FILE");
    Path top = top(folder);
    if (top != null) {
      // Git fails if it starts, or is told to look, below an ignored folder.
      String branch = top.equals(folder) ? "." : top.relativize(folder).getName(0).toString();
      return new Git(top, environment).listIgnored(branch);
    }
    // An unpacked release has no repository, so an empty one stands in.
    Path scratch = Files.createTempDirectory("racefort");
    try {
      run("init", "--quiet", "--bare", "--template=", scratch.toString());
      environment.put("GIT_DIR", scratch.toString());
      environment.put("GIT_WORK_TREE", folder.toString());
      return listIgnored(".");
    } finally {
      try (Stream<Path> files = Files.walk(scratch)) {
        files.sorted(Comparator.reverseOrder()).forEach(file -> file.toFile().delete());
      }
    }
  }

  private Set<Path> listIgnored(String branch) throws IOException {
    return paths(
        "ls-files",
        "-z",
        "--others",
        "--ignored",
        "--directory",
        "--exclude-per-directory=.gitignore",
        "--",
        ":(literal)" + branch);
  }

  private Set<Path> changed(String... against) throws IOException {
    List<String> arguments = new ArrayList<>(List.of("diff", "-z", "--name-only", "--no-renames"));
    arguments.addAll(List.of(against));
    arguments.add("--");
    return paths(arguments.toArray(new String[0]));
  }

  private Set<Path> paths(String... arguments) throws IOException {
    Set<Path> paths = new LinkedHashSet<>();
    for (String name : new String(run(arguments), UTF_8).split("\0", -1)) {
      if (!name.isEmpty()) {
        paths.add(folder.resolve(name).normalize());
      }
    }
    return paths;
  }

  private byte[] run(String... arguments) throws IOException {
    // A repository's own configuration could otherwise name a monitor program to run.
    List<String> command = new ArrayList<>(List.of("git", "-c", "core.fsmonitor=false"));
    command.addAll(List.of(arguments));
    ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
    builder.environment().clear();
    builder.environment().putAll(environment);
    Process git;
    try {
      git = builder.start();
    } catch (IOException e) {
      throw new IOException("git is not installed", e);
    }
    FutureTask<byte[]> errors = new FutureTask<>(git.getErrorStream()::readAllBytes);
    new Thread(errors).start();
    byte[] answer = git.getInputStream().readAllBytes();
    try {
      if (git.waitFor() != 0) {
        throw new IOException("git says " + new String(errors.get(), UTF_8).split("\n", 2)[0]);
      }
    } catch (InterruptedException | ExecutionException e) {
      throw new IOException("git was interrupted", e);
    }
    return answer;
  }
}
