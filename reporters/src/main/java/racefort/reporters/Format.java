package racefort.reporters;

import java.io.IOException;
import java.io.Writer;

/** The ways to write a report. */
public enum Format {
  TEXT,
  SARIF,
  JSON,
  HTML,
  GITHUB;

  /**
   * Writes the report and flushes {@code out}, which stays open and should encode UTF-8.
   *
   * @param colour whether text may hold terminal colours; the other formats never do
   */
  public void write(Report report, Writer out, boolean colour) throws IOException {
    switch (this) {
      case TEXT -> new TextReport(report, new Terminal(out, colour)).write();
      case SARIF -> new SarifReport(report, out).write();
      case JSON -> new JsonReport(report, out).write();
      case GITHUB -> new GithubReport(report, out).write();
      case HTML -> new HtmlReport(report).write(out);
    }
    out.flush();
  }
}
