package racefort.reporters;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import racefort.checkers.Finding;
import racefort.checkers.Results;
import racefort.ir.SourceFile;
import racefort.ir.Span;

/**
 * What a run has to say, in no format yet. Both maps are keyed by the identity of a finding, since
 * equality would compare whole statement trees.
 *
 * @param results with only the findings to show
 * @param workingDirectory the absolute folder that paths are shown relative to
 * @param version the tool's
 * @param fixes the verified fix of each finding that has one
 * @param macros for a finding that needs them, the options under which it holds: {@code -DGPU}
 * @param suppressed how many findings comments in the source allow
 * @param baselined how many findings the baseline holds
 */
public record Report(
    Results results,
    Path workingDirectory,
    String version,
    Map<Finding, Fix> fixes,
    Map<Finding, List<String>> macros,
    int suppressed,
    int baselined) {

  public Report {
    fixes = byIdentity(fixes);
    macros = byIdentity(macros);
  }

  private static <T> Map<Finding, T> byIdentity(Map<Finding, T> map) {
    IdentityHashMap<Finding, T> copy = new IdentityHashMap<>();
    for (Map.Entry<Finding, T> entry : map.entrySet()) {
      copy.put(entry.getKey(), entry.getValue());
    }
    return copy;
  }

  /** A report with no fixes, in which nothing was filtered out. */
  public Report(Results results, Path workingDirectory, String version) {
    this(results, workingDirectory, version, Map.of(), Map.of(), 0, 0);
  }

  public Report withFixes(Map<Finding, Fix> verified) {
    return new Report(results, workingDirectory, version, verified, macros, suppressed, baselined);
  }

  /** The errors, then the warnings, then the notes, each in order of place. */
  List<Finding> worstFirst() {
    List<Finding> findings = new ArrayList<>(results.findings());
    findings.sort((one, other) -> one.level().compareTo(other.level()));
    return findings;
  }

  List<String> macrosOf(Finding finding) {
    return macros.getOrDefault(finding, List.of());
  }

  String path(SourceFile file) {
    return Places.relative(workingDirectory, file.path());
  }

  /** Such as {@code src/halo.f90:22}. */
  String line(Span span) {
    return path(span.file()) + ":" + span.line();
  }
}
