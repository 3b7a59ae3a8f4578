package racefort.cli.project;

import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.PatternSyntaxException;
import racefort.cli.options.Choice;

/** The globs of {@code --exclude}. One with no slash matches a name at any depth. */
final class Exclusions {
  private record Glob(PathMatcher matcher, Path base, boolean anyDepth) {
    boolean matches(Path path) {
      if (anyDepth) {
        return matcher.matches(path.getFileName());
      }
      return matcher.matches(path)
          || (base.getRoot().equals(path.getRoot()) && matcher.matches(base.relativize(path)));
    }
  }

  private final List<Glob> globs = new ArrayList<>();

  Exclusions(List<Choice> choices) {
    for (Choice choice : choices) {
      String glob = choice.value();
      glob = glob.endsWith("/") ? glob.substring(0, glob.length() - 1) : glob;
      boolean anyDepth = !glob.contains("/");
      glob = glob.startsWith("./") ? glob.substring(2) : glob;
      try {
        // To Java, '**/' stands for at least one folder; to users it may be none.
        PathMatcher matcher =
            choice.base().getFileSystem().getPathMatcher("glob:" + glob.replace("**/", "{**/,}"));
        globs.add(new Glob(matcher, choice.base(), anyDepth));
      } catch (PatternSyntaxException e) {
        throw choice.failure("'" + choice.value() + "' is not a valid glob: " + e.getDescription());
      }
    }
  }

  boolean match(Path path) {
    for (Glob glob : globs) {
      if (path.getFileName() != null && glob.matches(path)) {
        return true;
      }
    }
    return false;
  }
}
