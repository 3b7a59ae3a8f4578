package racefort.cli.options;

import java.util.List;

/** Every setting: how the command line and {@code racefort.toml} spell it, and who takes it. */
public enum Option {
  PATH(
      Use.READING,
      Type.LIST,
      "paths",
      "PATH",
      "Files and folders to read as one program (default: .)."),
  DEFINE(Use.READING, Type.LIST, "define", "NAME[=VALUE]", "Define a macro.", "-D"),
  UNDEFINE(Use.READING, Type.LIST, "undefine", "NAME", "Undefine a macro.", "-U"),
  INCLUDE(Use.READING, Type.LIST, "include", "DIR", "Look for includes in this folder.", "-I"),
  FORM(Use.READING, Type.TEXT, "form", "FORM", "auto (the default), free or fixed.", "--form"),
  FIXED_LINE_LENGTH(
      Use.READING,
      Type.NUMBER,
      "fixed-line-length",
      "N",
      "The last column of fixed form.",
      "--fixed-line-length"),
  COMPILE_COMMANDS(
      Use.READING,
      Type.TEXT,
      "compile-commands",
      "FILE",
      "Take each file's options from a compile_commands.json.",
      "-p",
      "--compile-commands"),
  FYPP(
      Use.READING,
      Type.FLAG,
      "",
      "",
      "Run fypp on templates. This runs the project's Python.",
      "--fypp"),
  EXCLUDE(
      Use.READING,
      Type.LIST,
      "exclude",
      "GLOB",
      "Leave out the files and folders that match.",
      "--exclude"),
  PROJECT(
      Use.READING,
      Type.TEXT,
      "",
      "DIR",
      "Read all of this folder, and report what touches the PATHs.",
      "--project"),
  CONFIG(
      Use.READING,
      Type.TEXT,
      "",
      "FILE",
      "Use this file in place of the nearest racefort.toml.",
      "--config"),
  DO_CONCURRENT(
      Use.READING,
      Type.TEXT,
      "do-concurrent",
      "WHERE",
      "Where DO CONCURRENT runs: host (the default) or device.",
      "--do-concurrent"),
  ASSUME_PARALLEL(
      Use.READING,
      Type.LIST,
      "assume-parallel",
      "PROCEDURE",
      "Threads call this procedure, each with its own arguments.",
      "--assume-parallel"),
  MODELS(
      Use.READING,
      Type.LIST,
      "models",
      "FILE",
      "Read the effects of library procedures from this file.",
      "--models"),
  OUTPUT(
      Use.READING,
      Type.TEXT,
      "",
      "FILE",
      "Write to this file in place of standard output.",
      "-o",
      "--output"),
  ALL_CONFIGS(
      Use.JUDGING,
      Type.FLAG,
      "all-configs",
      "",
      "Also analyse the constructs that #if hides.",
      "--all-configs"),
  SELECT(
      Use.JUDGING,
      Type.LIST,
      "select",
      "RULES",
      "Report only these rules, separated by commas.",
      "--select"),
  IGNORE(Use.JUDGING, Type.LIST, "ignore", "RULES", "Do not report these rules.", "--ignore"),
  /** The {@code [rules]} table; each value is {@code rule=level}. */
  RULE_LEVEL(Use.JUDGING, Type.TABLE, "rules", "", ""),
  FAIL_ON(
      Use.JUDGING,
      Type.LIST,
      "fail-on",
      "WHAT",
      "The mildest level that gives exit status 1: error, warning (the default), note or never. 'undecided' adds undecided constructs.",
      "--fail-on"),
  BASELINE(
      Use.JUDGING,
      Type.TEXT,
      "baseline",
      "FILE",
      "Do not report the findings in this baseline.",
      "--baseline"),
  GIT_STAGED(
      Use.JUDGING,
      Type.FLAG,
      "",
      "",
      "Analyse what is staged, and report what touches the staged files.",
      "--git-staged"),
  GIT_SINCE(
      Use.JUDGING,
      Type.TEXT,
      "",
      "REV",
      "Report what touches the files that differ from this revision.",
      "--git-since"),
  TOUCHING(
      Use.JUDGING,
      Type.FLAG,
      "",
      "",
      "Take the PATHs as a list of changed files: read the project as usual, and report what touches them.",
      "--touching"),
  FORMAT(
      Use.CHECKING,
      Type.TEXT,
      "",
      "FORMAT",
      "text (the default), sarif, json, html or github.",
      "--format"),
  WRITE_BASELINE(
      Use.CHECKING,
      Type.TEXT,
      "",
      "FILE",
      "Record today's findings in a baseline.",
      "--write-baseline"),
  SUGGEST_FIXES(
      Use.CHECKING,
      Type.FLAG,
      "",
      "",
      "Put verified fixes in the report. SARIF, JSON and HTML have them anyway, up to 20,000 lines.",
      "--suggest-fixes"),
  DIFF(
      Use.CHECKING, Type.FLAG, "", "", "Print the fixes as a patch, and change nothing.", "--diff"),
  FIX(Use.CHECKING, Type.FLAG, "", "", "Apply the fixes, and report what is left.", "--fix"),
  UNSAFE_FIXES(
      Use.CHECKING,
      Type.FLAG,
      "",
      "",
      "Include fixes that may change results or need a newer compiler.",
      "--unsafe-fixes");

  /** How much a command does; it takes the options of its own use and of those before it. */
  public enum Use {
    READING,
    JUDGING,
    CHECKING
  }

  /** The form of a value in {@code racefort.toml}. */
  enum Type {
    FLAG,
    TEXT,
    NUMBER,
    LIST,
    TABLE
  }

  final Use use;
  final Type type;

  /** Empty if only the command line may set it. */
  final String key;

  final String label;
  final String help;

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable
  final List<String> flags;

  Option(Use use, Type type, String key, String label, String help, String... flags) {
    this.use = use;
    this.type = type;
    this.key = key;
    this.label = label;
    this.help = help;
    this.flags = List.of(flags);
  }
}
