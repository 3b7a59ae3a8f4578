package racefort.reporters;

import java.io.IOException;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jgrapht.nio.Attribute;
import org.jgrapht.nio.DefaultAttribute;
import org.jgrapht.nio.dot.DOTExporter;
import racefort.dataflow.calls.CallGraph;
import racefort.dataflow.calls.Node;
import racefort.dataflow.calls.Site;
import racefort.ir.Span;
import racefort.ir.Stmts;

/** A call graph in Graphviz's DOT language. */
public final class DotGraph {
  private final Path workingDirectory;

  private DotGraph(Path workingDirectory) {
    this.workingDirectory = workingDirectory;
  }

  /** Writes the graph and flushes {@code out}. */
  public static void write(CallGraph graph, Path workingDirectory, Writer out) throws IOException {
    DOTExporter<Node, CallGraph.Edge> exporter = new DOTExporter<>();
    exporter.setGraphIdProvider(() -> "calls");
    exporter.setGraphAttributeProvider(() -> attributes("rankdir", "LR"));
    exporter.setVertexAttributeProvider(new DotGraph(workingDirectory)::ofNode);
    exporter.setEdgeAttributeProvider(DotGraph::ofEdge);
    // The exporter's own writer would swallow a failure to write.
    StringWriter text = new StringWriter();
    exporter.exportGraph(graph.graph(), text);
    out.write(text.toString().replace(System.lineSeparator(), "\n"));
    out.flush();
  }

  private Map<String, Attribute> ofNode(Node node) {
    if (node instanceof Node.Construct construct) {
      String label = label(Stmts.describe(construct.stmt()), construct.stmt().span());
      return attributes("label", label, "shape", "box", "style", "bold");
    } else if (node instanceof Node.Routine routine) {
      return attributes("label", label(routine.procedure().name(), routine.procedure().span()));
    }
    Node.Outside outside = (Node.Outside) node;
    return outside.isModelled()
        ? attributes("label", escaped(outside.name()) + "\\nlibrary", "style", "dotted")
        : attributes("label", escaped(outside.name()) + "\\nno source", "style", "dashed");
  }

  private static Map<String, Attribute> ofEdge(CallGraph.Edge edge) {
    Site site = edge.site();
    return site == null ? Map.of() : attributes("label", "line " + site.call().span().line());
  }

  private String label(String name, Span span) {
    String file = Places.relative(workingDirectory, span.file().path());
    return escaped(name) + "\\n" + escaped(file) + ":" + span.line();
  }

  /** The exporter escapes quotes, but not Graphviz's backslash sequences and entities. */
  private static String escaped(String text) {
    return Printable.of(text).replace("\\", "\\\\").replace("&", "&amp;");
  }

  private static Map<String, Attribute> attributes(String... namesAndValues) {
    Map<String, Attribute> attributes = new LinkedHashMap<>();
    for (int at = 0; at < namesAndValues.length; at += 2) {
      attributes.put(namesAndValues[at], DefaultAttribute.createAttribute(namesAndValues[at + 1]));
    }
    return attributes;
  }
}
