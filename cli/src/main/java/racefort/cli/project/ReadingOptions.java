package racefort.cli.project;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import racefort.cli.options.Choice;
import racefort.cli.options.Choices;
import racefort.cli.options.Option;
import racefort.parser.SourceOptions;

/** The user's choices about how to read every file. */
final class ReadingOptions {
  private static final int FIRST_STATEMENT_COLUMN = 7;

  private ReadingOptions() {}

  static SourceOptions of(Choices choices) {
    List<String> macros = new ArrayList<>();
    List<Path> folders = new ArrayList<>();
    int length = 0;
    for (Choice choice : choices.inOrder()) {
      switch (choice.option()) {
        case DEFINE -> macros.add("-D" + macro(choice));
        case UNDEFINE -> macros.add("-U" + macro(choice));
        case INCLUDE -> folders.add(Project.real(choice.path()));
        case FIXED_LINE_LENGTH -> length = column(choice);
        default -> {}
      }
    }
    return new SourceOptions(
        macros, folders, choices.oneOf(Option.FORM, SourceOptions.Form.values()), length);
  }

  private static String macro(Choice choice) {
    String text = choice.value();
    if (text.isEmpty() || !Character.isJavaIdentifierStart(text.charAt(0))) {
      throw choice.failure("'" + text + "' does not start with the name of a macro");
    }
    return text;
  }

  private static int column(Choice choice) {
    String text = choice.value();
    if (!text.matches("\\d{1,9}") || Integer.parseInt(text) < FIRST_STATEMENT_COLUMN) {
      throw choice.failure("'" + text + "' is not a column, such as 72 or 132");
    }
    return Integer.parseInt(text);
  }
}
