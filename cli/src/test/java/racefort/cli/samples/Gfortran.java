package racefort.cli.samples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import racefort.parser.Sources;

/** Builds and runs the Fortran of a folder. Where there is no gfortran, the test is skipped. */
final class Gfortran {
  private static final int HUNG_AFTER_SECONDS = 300;

  private final Path folder;
  private final List<String> objects = new ArrayList<>();
  private String output = "";

  Gfortran(Path folder) {
    this.folder = folder;
    assumeTrue(
        Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
            .anyMatch(bin -> Files.isExecutable(Path.of(bin, "gfortran"))),
        "gfortran is not installed");
  }

  /** Compiles each file once its modules are there. Gives the errors, or nothing. */
  String compile() throws IOException, InterruptedException {
    return compile("-fopenmp");
  }

  /** The same with the directives ignored: even one thread may defer a task. */
  String compileSerial() throws IOException, InterruptedException {
    return compile("-fno-openmp");
  }

  private String compile(String mode) throws IOException, InterruptedException {
    List<Sources.Input> waiting = Samples.sources(folder).inputs();
    while (!waiting.isEmpty()) {
      List<Sources.Input> failed = new ArrayList<>();
      StringBuilder errors = new StringBuilder();
      for (Sources.Input input : waiting) {
        String name = Samples.name(input.path());
        if (execute(1, "gfortran", mode, "-c", name, "-o", name + ".o")) {
          objects.add(name + ".o");
        } else {
          failed.add(input);
          errors.append(name).append(" failed: ").append(output);
        }
      }
      if (failed.size() == waiting.size()) {
        return errors.toString();
      }
      waiting = failed;
    }
    return "";
  }

  /** False if what was compiled is no whole program. */
  boolean link() throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of("gfortran", "-fopenmp", "-o", "program"));
    command.addAll(objects);
    return execute(1, command.toArray(String[]::new));
  }

  String run(int threads) throws IOException, InterruptedException {
    assertThat(execute(threads, folder.resolve("program").toString())).as(() -> output).isTrue();
    return output;
  }

  private boolean execute(int threads, String... command) throws IOException, InterruptedException {
    File log = folder.resolve("log").toFile();
    ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
    builder.environment().put("OMP_NUM_THREADS", Integer.toString(threads));
    Process process = builder.redirectErrorStream(true).redirectOutput(log).start();
    process.getOutputStream().close();
    if (!process.waitFor(HUNG_AFTER_SECONDS, TimeUnit.SECONDS)) {
      process.destroyForcibly().waitFor();
    }
    output = new String(Files.readAllBytes(log.toPath()), UTF_8);
    return process.exitValue() == 0;
  }
}
