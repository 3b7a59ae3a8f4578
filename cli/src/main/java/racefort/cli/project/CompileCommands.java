package racefort.cli.project;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import racefort.cli.io.Console;
import racefort.cli.io.JsonValue;

/** Reads a compilation database. */
final class CompileCommands {
  private CompileCommands() {}

  /**
   * Each file's flags, by its real path. A file that is compiled twice gets the first command's.
   */
  static Map<Path, CompilerFlags> read(Path fileOrFolder, Console console) {
    Path database =
        Files.isDirectory(fileOrFolder)
            ? fileOrFolder.resolve("compile_commands.json")
            : fileOrFolder;
    Map<Path, CompilerFlags> flags = new HashMap<>();
    for (JsonValue entry : JsonValue.read(database, console).items()) {
      try {
        Path folder = database.resolveSibling(entry.get("directory").text());
        List<String> words =
            entry.has("arguments")
                ? entry.get("arguments").texts()
                : words(entry.get("command").text());
        flags.putIfAbsent(
            Project.real(folder.resolve(entry.get("file").text())),
            new CompilerFlags(words, folder));
      } catch (InvalidPathException e) {
        throw entry.failure("not a valid path: " + e.getReason());
      }
    }
    return flags;
  }

  /** Splits a command as a shell would, without expanding anything. */
  static List<String> words(String command) {
    List<String> words = new ArrayList<>();
    StringBuilder word = new StringBuilder();
    char quote = 0;
    for (int at = 0; at < command.length(); at++) {
      char next = command.charAt(at);
      if (next == '\\' && at + 1 < command.length() && escapes(command.charAt(at + 1), quote)) {
        word.append(command.charAt(++at));
      } else if (quote == 0 && (next == '"' || next == '\'')) {
        quote = next;
      } else if (next == quote) {
        quote = 0;
      } else if (quote != 0 || !Character.isWhitespace(next)) {
        word.append(next);
      } else if (!word.isEmpty()) {
        words.add(word.toString());
        word.setLength(0);
      }
    }
    if (!word.isEmpty()) {
      words.add(word.toString());
    }
    return words;
  }

  private static boolean escapes(char following, char quote) {
    if (File.separatorChar == '\\') {
      return following == '"';
    }
    return quote == 0 || (quote == '"' && "\"\\$`".indexOf(following) >= 0);
  }
}
