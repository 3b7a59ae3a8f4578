package racefort.cli.options;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** All that the user chose, in order: the configuration's values, then the command line's. */
public record Choices(List<Choice> inOrder) {

  public Choices followedBy(Choices later) {
    List<Choice> both = new ArrayList<>(inOrder);
    both.addAll(later.inOrder);
    return new Choices(both);
  }

  public List<Choice> all(Option option) {
    List<Choice> found = new ArrayList<>();
    for (Choice choice : inOrder) {
      if (choice.option() == option) {
        found.add(choice);
      }
    }
    return found;
  }

  /** As {@link #all}, with each list that has commas taken apart. */
  public List<Choice> items(Option option) {
    List<Choice> items = new ArrayList<>();
    for (Choice choice : all(option)) {
      items.addAll(choice.items());
    }
    return items;
  }

  /** As {@link #items}, but those on the command line replace those of the configuration. */
  public List<Choice> latestItems(Option option) {
    List<Choice> items = items(option);
    if (!items.isEmpty() && items.get(items.size() - 1).onCommandLine()) {
      items.removeIf(item -> !item.onCommandLine());
    }
    return items;
  }

  public @Nullable Choice last(Option option) {
    List<Choice> all = all(option);
    return all.isEmpty() ? null : all.get(all.size() - 1);
  }

  public boolean has(Option option) {
    return last(option) != null;
  }

  public @Nullable Path path(Option option) {
    Choice choice = last(option);
    return choice == null ? null : choice.path();
  }

  /** The last value as one of some constants, the first of which is the default. */
  public <E extends Enum<E>> E oneOf(Option option, E[] constants) {
    E chosen = constants[0];
    for (Choice choice : all(option)) {
      chosen = choice.oneOf(constants, "value");
    }
    return chosen;
  }

  public void forbidTogether(Option one, Option other) {
    Choice first = last(one);
    Choice second = last(other);
    if (first != null && second != null) {
      throw first.failure("cannot be used with " + second.origin());
    }
  }
}
