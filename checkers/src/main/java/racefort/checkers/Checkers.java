package racefort.checkers;

import java.util.ArrayList;
import java.util.List;
import racefort.dataflow.Facts;

/** The rules outside the race engine. */
public final class Checkers {
  private Checkers() {}

  public static List<Checker> all(Facts facts, Settings settings) {
    List<Checker> all = new ArrayList<>();
    return all;
  }
}
