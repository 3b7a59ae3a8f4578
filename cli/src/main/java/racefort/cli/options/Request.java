package racefort.cli.options;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;
import racefort.cli.io.RunFailure;
import racefort.reporters.Words;

/** What a command line asks for. */
public sealed interface Request {
  /** The help, as text. */
  record Help(String text) implements Request {}

  /** The version. */
  record Version() implements Request {}

  /** A command; {@code subject} is what to explain, or empty. */
  record Run(Command command, String subject, Choices choices) implements Request {}

  /** Reads a command line whose paths start from {@code folder}. */
  static Request parse(String[] arguments, Path folder) {
    Command command = arguments.length == 0 ? null : Names.find(Command.values(), arguments[0]);
    ParseResult parsed;
    try {
      parsed =
          command == null
              ? Syntax.whole().parseArgs(arguments)
              : Syntax.of(command).parseArgs(Arrays.copyOfRange(arguments, 1, arguments.length));
    } catch (UnmatchedArgumentException e) {
      throw new RunFailure(complaint(e, command));
    } catch (ParameterException e) {
      throw new RunFailure(String.valueOf(e.getMessage()));
    }

    if (parsed.isVersionHelpRequested()) {
      return new Version();
    } else if (parsed.isUsageHelpRequested()) {
      return new Help(
          parsed.commandSpec().commandLine().setSeparator(" ").getUsageMessage(Ansi.OFF));
    } else if (command == null) {
      throw new RunFailure("name a command, as in 'racefort check .'; --help lists them");
    }
    return run(command, parsed, folder);
  }

  private static Run run(Command command, ParseResult parsed, Path folder) {
    List<Choice> choices = new ArrayList<>();
    IdentityHashMap<OptionSpec, Integer> seen = new IdentityHashMap<>();
    for (OptionSpec spec : parsed.matchedOptions()) {
      int index = seen.getOrDefault(spec, 0);
      seen.put(spec, index + 1);
      Option option = (Option) spec.userObject();
      String value = option.type == Option.Type.FLAG ? "" : spec.originalStringValues().get(index);
      choices.add(new Choice(option, value, folder, spec.longestName(), true));
    }
    String subject = "";
    for (PositionalParamSpec spec : parsed.commandSpec().positionalParameters()) {
      for (String value : spec.originalStringValues()) {
        if (spec.isMultiValue()) {
          choices.add(new Choice(Option.PATH, value, folder, "", true));
        } else {
          subject = value;
        }
      }
    }
    return new Run(command, subject, new Choices(choices));
  }

  private static String complaint(UnmatchedArgumentException error, @Nullable Command command) {
    CommandLine line = error.getCommandLine();
    String word = error.getUnmatched().get(0);
    if (command == null && word.startsWith("-")) {
      return "'" + word + "' must follow a command, as in 'racefort check " + word + "'";
    } else if (command == null) {
      return Names.unknown("command", word, Names.of(Command.values()));
    } else if (!word.startsWith("-")) {
      return "'" + Words.id(command) + "' does not take '" + word + "'";
    }
    String flag = word.split("=", 2)[0];
    for (Option option : Option.values()) {
      if (option.flags.contains(flag)) {
        return "'" + Words.id(command) + "' does not take " + flag;
      }
    }
    return Names.unknown("option", flag, List.copyOf(line.getCommandSpec().optionsMap().keySet()));
  }
}
