package racefort.cli;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import racefort.checkers.Finding;
import racefort.checkers.Settings;
import racefort.cli.io.Console;
import racefort.cli.io.Destination;
import racefort.cli.io.RunFailure;
import racefort.cli.options.Choice;
import racefort.cli.options.Choices;
import racefort.cli.options.Option;
import racefort.cli.project.Project;
import racefort.cli.project.Workload;
import racefort.dataflow.library.BadModelException;
import racefort.dataflow.library.Library;
import racefort.ir.Program;
import racefort.parser.FortranProgram;
import racefort.parser.Sources;

/** What every command that reads Fortran starts from. Bad options fail before any is read. */
final class Job {
  private enum Where {
    HOST,
    DEVICE
  }

  final Console console;
  final Project project;
  final Choices choices;
  final Destination destination;
  final Workload workload;
  final Settings settings;

  Job(Choices commandLine, Console console) {
    this.console = console;
    project = Project.open(commandLine, console);
    choices = project.choices();
    destination = new Destination(console, choices.path(Option.OUTPUT));
    workload = Workload.of(project, console);
    List<String> assumedParallel = new ArrayList<>();
    for (Choice procedure : choices.items(Option.ASSUME_PARALLEL)) {
      assumedParallel.add(procedure.value().toLowerCase(Locale.ROOT));
    }
    settings =
        new Settings(
            choices.oneOf(Option.DO_CONCURRENT, Where.values()) == Where.DEVICE,
            workload.deviceFiles(),
            assumedParallel,
            library(choices, console));
  }

  Sources sources() {
    return workload.sources();
  }

  FortranProgram read() {
    FortranProgram program = FortranProgram.read(sources());
    warnOfAbsentProcedures(program);
    return program;
  }

  /**
   * Names internal errors on standard error, for when the output does not show them to a person.
   */
  void tell(List<Finding.Label> failures) {
    for (Finding.Label failure : failures) {
      console.tell(console.show(failure.span()) + ": " + failure.text());
    }
  }

  /** A misspelt name would otherwise check nothing, and say that all is well. */
  private void warnOfAbsentProcedures(Program program) {
    for (Choice name : choices.items(Option.ASSUME_PARALLEL)) {
      if (program.proceduresNamed(name.value().toLowerCase(Locale.ROOT)).isEmpty()) {
        console.warn(name.origin() + ": no procedure is named '" + name.value() + "'");
      }
    }
  }

  private static Library library(Choices choices, Console console) {
    Library library = Library.builtIn();
    for (Choice file : choices.all(Option.MODELS)) {
      try {
        String text =
            new String(Files.readAllBytes(Project.existing(file)), StandardCharsets.UTF_8);
        library = library.with(console.show(file.path()), text);
      } catch (IOException e) {
        throw new RunFailure("cannot read " + file.value(), e);
      } catch (BadModelException e) {
        throw new RunFailure(String.valueOf(e.getMessage()));
      }
    }
    return library;
  }
}
