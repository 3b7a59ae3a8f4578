package racefort.cli.configs;

import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import racefort.parser.SourceOptions;
import racefort.parser.Sources;

/** Options such as {@code -DGPU} and {@code -USERIAL}, at most one for each macro. */
record MacroSet(SortedMap<String, String> byName) {
  static final MacroSet NONE = of(List.of());

  static MacroSet of(List<String> options) {
    SortedMap<String, String> byName = new TreeMap<>();
    for (String option : options) {
      byName.put(option.substring(2).split("=", 2)[0], option);
    }
    return new MacroSet(byName);
  }

  List<String> options() {
    return List.copyOf(byName.values());
  }

  boolean agreesWith(MacroSet other) {
    return byName.entrySet().stream()
        .allMatch(
            own -> other.byName.getOrDefault(own.getKey(), own.getValue()).equals(own.getValue()));
  }

  /** Where both set a macro, the other wins. */
  MacroSet and(MacroSet other) {
    SortedMap<String, String> both = new TreeMap<>(byName);
    both.putAll(other.byName);
    return new MacroSet(both);
  }

  /** The same files, read with these options after their own. */
  Sources applyTo(Sources sources) {
    List<Sources.Input> inputs = new ArrayList<>();
    for (Sources.Input input : sources.inputs()) {
      SourceOptions own = input.options();
      List<String> macros = new ArrayList<>(own.macros());
      macros.addAll(byName.values());
      inputs.add(
          new Sources.Input(
              input.path(),
              new SourceOptions(macros, own.includeFolders(), own.form(), own.fixedLineLength())));
    }
    return new Sources(sources.project(), inputs, sources.edits(), sources.runFypp());
  }
}
