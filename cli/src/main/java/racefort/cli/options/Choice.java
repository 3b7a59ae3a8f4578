package racefort.cli.options;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import racefort.cli.io.RunFailure;

/**
 * One value that the user gave an option.
 *
 * @param base the folder that a relative path starts from
 * @param origin where it was given, such as {@code --form} or {@code racefort.toml:3}, or empty
 */
public record Choice(Option option, String value, Path base, String origin, boolean onCommandLine) {

  public Path path() {
    try {
      return base.resolve(value).normalize();
    } catch (InvalidPathException e) {
      throw failure("'" + value + "' is not a valid path: " + e.getReason());
    }
  }

  /** The constant with this name, in lower case and with hyphens. */
  public <E extends Enum<E>> E oneOf(E[] constants, String noun) {
    E found = Names.find(constants, value);
    if (found == null) {
      throw failure(Names.unknown(noun, value, Names.of(constants)));
    }
    return found;
  }

  public Choice with(String other) {
    return new Choice(option, other, base, origin, onCommandLine);
  }

  /** One choice for each item of a list with commas. */
  List<Choice> items() {
    List<Choice> items = new ArrayList<>();
    for (String item : value.split(",", -1)) {
      items.add(with(item.strip()));
    }
    return items;
  }

  public RunFailure failure(String complaint) {
    return new RunFailure(origin.isEmpty() ? complaint : origin + ": " + complaint);
  }
}
