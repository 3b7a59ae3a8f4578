package racefort.cli.options;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tomlj.Toml;
import org.tomlj.TomlArray;
import org.tomlj.TomlParseError;
import org.tomlj.TomlParseResult;
import org.tomlj.TomlPosition;
import org.tomlj.TomlTable;
import racefort.cli.io.Console;
import racefort.cli.io.RunFailure;

/** Reads {@code racefort.toml}. The values are checked where they are used, like any option's. */
public final class ConfigurationFile {
  private static final long VERSION = 1;
  private static final String VERSION_KEY = "version";
  private static final String BYTE_ORDER_MARK = "\uFEFF";

  private final Path folder;
  private final String name;
  private final List<String> lines;
  private final List<Choice> choices = new ArrayList<>();

  private ConfigurationFile(Path folder, String name, String text) {
    this.lines = text.lines().toList();
    this.folder = folder;
    this.name = name;
  }

  public static Choices read(Path file, Console console) {
    String name = console.show(file);
    ConfigurationFile reader;
    String text;
    try {
      text = new String(Files.readAllBytes(file), StandardCharsets.UTF_8);
      reader = new ConfigurationFile(requireNonNull(file.getParent()).toRealPath(), name, text);
    } catch (IOException e) {
      throw new RunFailure("cannot read " + name, e);
    }
    reader.read(Toml.parse(text.startsWith(BYTE_ORDER_MARK) ? text.substring(1) : text));
    return new Choices(reader.choices);
  }

  private void read(TomlParseResult table) {
    if (table.hasErrors()) {
      TomlParseError first = table.errors().get(0);
      throw new RunFailure(
          name + ":" + first.position().line() + ": not valid TOML: " + first.getMessage());
    }
    Object version = table.get(VERSION_KEY);
    if (version != null && !version.equals(VERSION)) {
      throw failure(
          table.inputPositionOf(VERSION_KEY),
          "this racefort reads only version "
              + VERSION
              + "; a later one may need a newer racefort");
    }
    for (String key : table.keySet()) {
      if (!key.equals(VERSION_KEY)) {
        TomlPosition position = table.inputPositionOf(List.of(key));
        read(option(key, position), table.get(List.of(key)), position);
      }
    }
  }

  private Option option(String key, @Nullable TomlPosition position) {
    List<String> keys = new ArrayList<>(List.of(VERSION_KEY));
    for (Option option : Option.values()) {
      if (option.key.isEmpty()) {
        if (option.flags.contains("--" + key)) {
          throw failure(position, "'" + key + "' can be set only on the command line, as --" + key);
        }
      } else if (option.key.equals(key)) {
        return option;
      } else {
        keys.add(option.key);
      }
    }
    throw failure(position, Names.unknown("key", key, keys));
  }

  private void read(Option option, @Nullable Object value, @Nullable TomlPosition position) {
    switch (option.type) {
      case FLAG -> {
        if (expect(Boolean.class, value, "true or false", position)) {
          add(option, "", position);
        }
      }
      case NUMBER ->
          add(option, expect(Long.class, value, "a number", position).toString(), position);
      case TEXT -> add(option, text(value, position), position);
      case LIST -> {
        if (value instanceof TomlArray array) {
          for (int at = 0; at < array.size(); at++) {
            add(option, text(array.get(at), array.inputPositionOf(at)), array.inputPositionOf(at));
          }
        } else {
          add(option, text(value, position), position);
        }
      }
      case TABLE -> {
        TomlTable table = expect(TomlTable.class, value, "a table, [" + option.key + "]", position);
        for (String key : table.keySet()) {
          TomlPosition entry = table.inputPositionOf(List.of(key));
          if (isKey(key)) {
            throw failure(entry, "'" + key + "' belongs above [" + option.key + "]");
          }
          add(option, key + "=" + text(table.get(List.of(key)), entry), entry);
        }
      }
    }
  }

  private static boolean isKey(String key) {
    for (Option option : Option.values()) {
      if (option.key.equals(key)) {
        return true;
      }
    }
    return false;
  }

  private String text(@Nullable Object value, @Nullable TomlPosition position) {
    return expect(String.class, value, "a string in quotes", position);
  }

  private <T> T expect(
      Class<T> type, @Nullable Object value, String description, @Nullable TomlPosition position) {
    if (value == null || !type.isInstance(value)) {
      throw failure(position, "expected " + description);
    }
    return type.cast(value);
  }

  private void add(Option option, String value, @Nullable TomlPosition position) {
    choices.add(new Choice(option, value, folder, place(position), false));
  }

  private String place(@Nullable TomlPosition position) {
    return name + ":" + (position == null ? 1 : line(position));
  }

  /** The position of an array's item is that of the blanks and comments before it. */
  private int line(TomlPosition position) {
    int line = position.line();
    for (int column = position.column(); line < lines.size(); column = 1) {
      String text = lines.get(line - 1);
      String rest = text.substring(Math.min(column - 1, text.length())).strip();
      if (!rest.isEmpty() && !rest.startsWith("#")) {
        break;
      }
      line++;
    }
    return line;
  }

  private RunFailure failure(@Nullable TomlPosition position, String complaint) {
    return new RunFailure(place(position) + ": " + complaint);
  }
}
