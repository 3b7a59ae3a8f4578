package racefort.cli.project;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import racefort.cli.io.Console;
import racefort.cli.io.RunFailure;
import racefort.cli.options.Choice;
import racefort.cli.options.Choices;
import racefort.cli.options.Option;

/**
 * The files that a commit or a branch changes.
 *
 * @param content what to analyse in place of what is on disk
 */
record Changes(Set<Path> files, Map<Path, byte[]> content) {

  /** Null unless the user asked about changes only. */
  static @Nullable Changes of(Project project, Console console) {
    Choices choices = project.choices();
    choices.forbidTogether(Option.GIT_STAGED, Option.GIT_SINCE);
    choices.forbidTogether(Option.TOUCHING, Option.GIT_STAGED);
    choices.forbidTogether(Option.TOUCHING, Option.GIT_SINCE);
    if (choices.has(Option.TOUCHING)) {
      return new Changes(new HashSet<>(project.paths(true)), Map.of());
    }
    Choice since = choices.last(Option.GIT_SINCE);
    Choice asked = since != null ? since : choices.last(Option.GIT_STAGED);
    if (asked == null) {
      return null;
    }
    Path top = Git.top(project.folder());
    if (top == null) {
      throw asked.failure(project.folder() + " is not in a git repository");
    }
    Git git = new Git(top, console.environment());
    try {
      if (since != null) {
        return new Changes(git.changedSince(since.value()), Map.of());
      }
      // Fixes are made to the files on disk, so they must start from those.
      boolean edits = choices.has(Option.FIX) || choices.has(Option.DIFF);
      return new Changes(git.staged(), edits ? Map.of() : git.stagedContent());
    } catch (IOException e) {
      throw new RunFailure(asked.origin(), e);
    }
  }
}
