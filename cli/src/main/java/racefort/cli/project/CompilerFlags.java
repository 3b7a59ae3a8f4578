package racefort.cli.project;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import racefort.parser.SourceOptions;
import racefort.parser.SourceOptions.Form;

/** What a command of the GNU, LLVM, Intel, NVIDIA, Cray, IBM or NAG compiler says of its file. */
final class CompilerFlags {
  private static final int WIDE = 132;
  private static final int UNLIMITED = 1_000_000;

  private final List<String> macros = new ArrayList<>();
  private final List<Path> includeFolders = new ArrayList<>();
  private Form form = Form.AUTO;
  private int fixedLineLength;
  private boolean concurrentOnDevice;

  CompilerFlags(List<String> command, Path folder) {
    Deque<String> words = new ArrayDeque<>(command);
    while (!words.isEmpty()) {
      String word = words.pop();
      if (word.startsWith("-WF,") || word.startsWith("-Wp,")) {
        String[] passedOn = word.split(",", -1);
        for (int at = passedOn.length - 1; at > 0; at--) {
          words.push(passedOn[at]);
        }
      } else if (word.startsWith("-D") || word.startsWith("-U")) {
        macros.add(word.substring(0, 2) + value(word, "-D", words));
      } else if (word.startsWith("-I")) {
        includeFolders.add(Project.real(folder.resolve(value(word, "-I", words))));
      } else if (word.startsWith("-isystem")) {
        includeFolders.add(Project.real(folder.resolve(value(word, "-isystem", words))));
      } else if (word.equals("-f") || word.equals("-N")) {
        read(word + value(word, word, words));
      } else if (word.equals("-extend-source") && !words.isEmpty() && isNumber(words.peek())) {
        fixedLineLength = Integer.parseInt(words.pop());
      } else {
        read(word);
      }
    }
  }

  /** These flags, with the user's own taking precedence. */
  SourceOptions under(SourceOptions own) {
    List<String> allMacros = new ArrayList<>(macros);
    allMacros.addAll(own.macros());
    List<Path> allFolders = new ArrayList<>(own.includeFolders());
    allFolders.addAll(includeFolders);
    return new SourceOptions(
        allMacros,
        allFolders,
        own.form() != Form.AUTO ? own.form() : form,
        own.fixedLineLength() != 0 ? own.fixedLineLength() : fixedLineLength);
  }

  boolean concurrentOnDevice() {
    return concurrentOnDevice;
  }

  private void read(String flag) {
    switch (flag) {
      case "-ffree-form",
          "-ffree",
          "-free",
          "-FR",
          "-Mfree",
          "-Mfreeform",
          "-qfree",
          "-qfree=f90" ->
          form = Form.FREE;
      case "-ffixed-form", "-ffixed", "-fixed", "-FI", "-Mfixed", "-qfixed" -> form = Form.FIXED;
      case "-extend-source", "-Mextend", "-132" -> fixedLineLength = WIDE;
      case "-stdpar", "-fdo-concurrent-to-openmp=device", "-fopenmp-target-do-concurrent" ->
          concurrentOnDevice = true;
      case "-fdo-concurrent-to-openmp=host", "-fdo-concurrent-to-openmp=none" ->
          concurrentOnDevice = false;
      default -> {
        if (flag.startsWith("-stdpar=")) {
          concurrentOnDevice = flag.contains("gpu");
        } else if (flag.startsWith("-ffixed-line-length")) {
          readLength(flag.substring(Math.min(flag.length(), "-ffixed-line-length-".length())));
        } else if (flag.startsWith("-qfixed=")) {
          form = Form.FIXED;
          readLength(flag.substring("-qfixed=".length()));
        } else if (flag.startsWith("-N")) {
          readLength(flag.substring(2));
        }
      }
    }
  }

  private void readLength(String length) {
    if (length.equals("none") || length.equals("0")) {
      fixedLineLength = UNLIMITED;
    } else if (isNumber(length)) {
      fixedLineLength = Integer.parseInt(length);
    }
  }

  private static boolean isNumber(String word) {
    return word.matches("\\d{1,6}");
  }

  /** What follows a flag, in the same word or else in the next. */
  private static String value(String word, String flag, Deque<String> rest) {
    return word.length() > flag.length()
        ? word.substring(flag.length())
        : Objects.requireNonNullElse(rest.poll(), "");
  }
}
