package racefort.checkers;

import java.util.ArrayList;
import java.util.List;
import racefort.dataflow.Facts;
import racefort.dataflow.locality.Locality;

/** The rules outside the race engine. */
public final class Checkers {
  private Checkers() {}

  public static List<Checker> all(Facts facts, Settings settings) {
    List<Checker> all = new ArrayList<>();
    Locality locality = facts.locality();
    all.add(new PrivateUninitialized(locality));
    all.add(new PrivateResultLost(locality));
    all.add(new PrivateBypassed(locality));
    all.add(new ThreadprivateUndefined(locality));
    all.add(new DivergentBarrier(locality));
    all.add(new LockMisuse(locality));
    all.add(new DeviceDynamicAlloca(facts, settings));
    all.add(new DeviceMap(facts, settings));
    return all;
  }
}
