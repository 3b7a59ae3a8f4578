package racefort.cli.options;

import java.io.File;
import java.util.List;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import racefort.checkers.Rule;
import racefort.reporters.Format;
import racefort.reporters.Words;

/** The command line as Picocli sees it. Annotations would take it 30 ms longer to start. */
public final class Syntax {
  static final String HELP = "--help";
  static final String VERSION = "--version";
  private static final String PROGRAM = "racefort";
  private static final int HELP_WIDTH = 100;
  private static final int FLAG_COLUMN_WIDTH = 32;

  private Syntax() {}

  public static String completionScript() {
    return AutoComplete.bash(PROGRAM, whole());
  }

  /** What may follow one command's name. It is much quicker to set up than the whole. */
  static CommandLine of(Command command) {
    return new CommandLine(spec(command, false).name(PROGRAM + " " + Words.id(command)))
        .setExpandAtFiles(false);
  }

  static CommandLine whole() {
    CommandSpec program = spec("Finds races and locality mistakes in Fortran with OpenMP.");
    program.name(PROGRAM);
    program.addOption(
        OptionSpec.builder("-V", VERSION)
            .versionHelp(true)
            .description("Show the version.")
            .build());
    program
        .usageMessage()
        .footer(
            "%nExit status: 0 no error or warning, 1 some, 2 the run itself failed.",
            "'racefort COMMAND --help' lists a command's options.");
    for (Command command : Command.values()) {
      program.addSubcommand(Words.id(command), spec(command, true));
    }
    return new CommandLine(program).setExpandAtFiles(false);
  }

  private static CommandSpec spec(Command command, boolean forCompletion) {
    CommandSpec spec = spec(command.help);
    for (Option option : Option.values()) {
      if (command.takes(option) && !option.flags.isEmpty()) {
        spec.addOption(spec(option, forCompletion));
      }
    }
    boolean explains = command == Command.EXPLAIN;
    if (explains) {
      spec.addPositional(
          PositionalParamSpec.builder()
              .index("0")
              .arity("0..1")
              .type(String.class)
              .paramLabel("RULE|FILE:LINE")
              .completionCandidates(forCompletion ? Names.of(Rule.values()) : null)
              .description("What to explain. With neither, the rules are listed.")
              .build());
    }
    if (command.takes(Option.PATH)) {
      spec.addPositional(
          PositionalParamSpec.builder()
              .index(explains ? "1..*" : "0..*")
              .arity("0..*")
              .type(List.class)
              .auxiliaryTypes(forCompletion ? File.class : String.class)
              .paramLabel(Option.PATH.label)
              .description(Option.PATH.help)
              .build());
    }
    return spec;
  }

  private static CommandSpec spec(String description) {
    CommandSpec spec = CommandSpec.create();
    spec.interpolateVariables(false);
    spec.usageMessage()
        .description(description)
        .abbreviateSynopsis(true)
        .sortOptions(false)
        .width(HELP_WIDTH)
        .longOptionsMaxWidth(FLAG_COLUMN_WIDTH);
    return spec.addOption(
        OptionSpec.builder("-h", HELP).usageHelp(true).description("Show this help.").build());
  }

  /** Every option is a list, so that a later value can replace an earlier one. */
  private static OptionSpec spec(Option option, boolean forCompletion) {
    OptionSpec.Builder builder =
        OptionSpec.builder(option.flags.toArray(new String[0]))
            .description(option.help)
            .userObject(option)
            .type(List.class);
    if (option.type == Option.Type.FLAG) {
      return builder.auxiliaryTypes(Boolean.class).arity("0").build();
    }
    builder.auxiliaryTypes(String.class).arity("1").paramLabel(option.label);
    if (forCompletion) {
      switch (option.label) {
        case "FILE", "DIR" -> builder.type(File.class).auxiliaryTypes(File.class);
        case "RULES" -> builder.completionCandidates(Names.of(Rule.values()));
        case "FORMAT" -> builder.completionCandidates(Names.of(Format.values()));
        default -> {}
      }
    }
    return builder.build();
  }
}
