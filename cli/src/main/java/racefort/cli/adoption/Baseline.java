package racefort.cli.adoption;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import racefort.checkers.Finding;
import racefort.checkers.Level;
import racefort.cli.io.Console;
import racefort.cli.io.JsonValue;
import racefort.cli.options.Names;
import racefort.ir.Span;
import racefort.reporters.Fingerprint;
import racefort.reporters.Places;
import racefort.reporters.Words;

/** The findings that a project has accepted for now. Nothing in it depends on line numbers. */
public final class Baseline {
  private static final int VERSION = 1;

  /**
   * One accepted finding. Only the last three parts identify it; the rest are for its readers.
   *
   * @param constructs the file of each construct that reaches it
   */
  private record Entry(
      String file,
      String procedure,
      String rule,
      String variable,
      String fingerprint,
      Level level,
      List<String> constructs) {

    /** A finding that has become more serious, or that one more construct reaches, is new. */
    boolean covers(Entry found) {
      List<String> left = new ArrayList<>(constructs);
      for (String construct : found.constructs) {
        if (!left.remove(construct)) {
          return false;
        }
      }
      return found.level.compareTo(level) >= 0;
    }
  }

  /** The findings that a baseline holds, and how many of its entries matched none. */
  public record Match(Set<Finding> held, int unused) {
    public static final Match NONE = new Match(Collections.emptySet(), 0);

    public boolean holds(Finding finding) {
      return held.contains(finding);
    }
  }

  private final List<Entry> entries = new ArrayList<>();
  private final Path project;

  private Baseline(Path project) {
    this.project = project;
  }

  public static Baseline of(List<Finding> findings, Path project) {
    Baseline baseline = new Baseline(project);
    for (Finding finding : findings) {
      baseline.entries.add(baseline.entry(finding));
    }
    baseline.entries.sort(
        Comparator.comparing(Entry::file)
            .thenComparing(Entry::procedure)
            .thenComparing(Entry::fingerprint));
    return baseline;
  }

  public static Baseline read(Path file, Path project, Console console) {
    JsonValue json = JsonValue.read(file, console);
    if (json.get("version").integer() != VERSION) {
      throw json.get("version")
          .failure(
              "this racefort reads only version "
                  + VERSION
                  + "; a later one may need a newer racefort");
    }
    Baseline baseline = new Baseline(project);
    for (JsonValue entry : json.get("findings").items()) {
      String levelName = entry.get("level").text();
      Level level = Names.find(Level.values(), levelName);
      if (level == null) {
        throw entry
            .get("level")
            .failure(Names.unknown("level", levelName, Names.of(Level.values())));
      }
      baseline.entries.add(
          new Entry(
              entry.get("file").text(),
              entry.get("procedure").text(),
              entry.get("rule").text(),
              entry.get("variable").text(),
              entry.get("fingerprint").text(),
              level,
              entry.get("constructs").texts()));
    }
    return baseline;
  }

  public Match match(List<Finding> findings) {
    Map<String, List<Entry>> accepted = new HashMap<>();
    for (Entry entry : entries) {
      accepted.computeIfAbsent(entry.fingerprint, key -> new ArrayList<>()).add(entry);
    }
    Map<String, List<Finding>> twins = new HashMap<>();
    for (Finding finding : findings) {
      twins
          .computeIfAbsent(Fingerprint.of(finding, project), key -> new ArrayList<>())
          .add(finding);
    }
    Set<Finding> held = Collections.newSetFromMap(new IdentityHashMap<>());
    int unused = entries.size();
    for (Map.Entry<String, List<Finding>> group : twins.entrySet()) {
      List<Entry> candidates = accepted.getOrDefault(group.getKey(), new ArrayList<>());
      unused -= Math.min(candidates.size(), group.getValue().size());
      // Among findings on identical lines a new one cannot be told from the old, so all are shown.
      if (coverAll(candidates, group.getValue())) {
        held.addAll(group.getValue());
      }
    }
    return new Match(held, unused);
  }

  public void write(Writer out) throws IOException {
    JsonGenerator json = new JsonFactory().createGenerator(out);
    json.setPrettyPrinter(
        new DefaultPrettyPrinter(
                Separators.createDefaultInstance()
                    .withObjectFieldValueSpacing(Separators.Spacing.AFTER))
            .withObjectIndenter(new DefaultIndenter("  ", "\n")));
    json.writeStartObject();
    json.writeNumberField("version", VERSION);
    json.writeArrayFieldStart("findings");
    for (Entry entry : entries) {
      json.writeStartObject();
      json.writeStringField("file", entry.file);
      json.writeStringField("procedure", entry.procedure);
      json.writeStringField("rule", entry.rule);
      json.writeStringField("variable", entry.variable);
      json.writeStringField("fingerprint", entry.fingerprint);
      json.writeStringField("level", Words.id(entry.level));
      json.writeFieldName("constructs");
      json.writeArray(entry.constructs.toArray(new String[0]), 0, entry.constructs.size());
      json.writeEndObject();
    }
    json.writeEndArray();
    json.writeEndObject();
    json.writeRaw('\n');
    json.flush();
  }

  /** Whether each finding has an entry of its own. It uses up the entries. */
  private boolean coverAll(List<Entry> candidates, List<Finding> findings) {
    for (Finding finding : findings) {
      Entry found = entry(finding);
      int at = 0;
      while (at < candidates.size() && !candidates.get(at).covers(found)) {
        at++;
      }
      if (at == candidates.size()) {
        return false;
      }
      candidates.remove(at);
    }
    return true;
  }

  private Entry entry(Finding finding) {
    List<String> constructs = new ArrayList<>();
    for (Span construct : finding.constructs()) {
      constructs.add(Places.relative(project, construct.file().path()));
    }
    Collections.sort(constructs);
    return new Entry(
        Places.relative(project, finding.primary().span().file().path()),
        finding.procedure(),
        finding.rule().id(),
        finding.variable(),
        Fingerprint.of(finding, project),
        finding.level(),
        constructs);
  }
}
