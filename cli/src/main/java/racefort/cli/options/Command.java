package racefort.cli.options;

import org.jspecify.annotations.Nullable;

/** The commands, in the order that the help lists them. */
public enum Command {
  CHECK(Option.Use.CHECKING, "Analyse the paths as one program and report what is wrong."),
  REGIONS(Option.Use.JUDGING, "List each parallel construct with its verdict and the reason."),
  EXPLAIN(Option.Use.READING, "Show a rule's page, or a construct's data sharing and callees."),
  GRAPH(Option.Use.READING, "Print the call graph below the constructs, as DOT."),
  PARSE(Option.Use.READING, "Parse every statement and list those that fail."),
  COMPLETION(null, "Print a completion script for bash and zsh.");

  private final Option.@Nullable Use use;
  final String help;

  Command(Option.@Nullable Use use, String help) {
    this.use = use;
    this.help = help;
  }

  boolean takes(Option option) {
    return use != null && option.use.compareTo(use) <= 0;
  }
}
