package racefort.dataflow.calls;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jgrapht.Graph;
import org.jgrapht.GraphPath;
import org.jgrapht.alg.interfaces.ShortestPathAlgorithm.SingleSourcePaths;
import org.jgrapht.alg.shortestpath.BFSShortestPath;
import org.jgrapht.graph.AsUnmodifiableGraph;
import org.jgrapht.graph.DefaultDirectedGraph;
import org.jgrapht.graph.EdgeReversedGraph;
import org.jspecify.annotations.Nullable;
import racefort.ir.Callee;
import racefort.ir.Procedure;
import racefort.ir.Program;
import racefort.ir.Stmt;
import racefort.ir.Stmts;

/**
 * The calls below some constructs. A procedure or construct leads to the constructs directly in it
 * and to whatever its other statements call; intrinsics are left out. Vertices and edges are in the
 * same order on every run.
 */
public final class CallGraph {
  /** The first call from one node to another; there is none on the way into a construct. */
  public static final class Edge {
    private final @Nullable Site site;

    private Edge(@Nullable Site site) {
      this.site = site;
    }

    public @Nullable Site site() {
      return site;
    }
  }

  /** One call on the way to a procedure, and the target that it takes. */
  public record Step(Site site, Procedure callee) {}

  /** A construct in which a procedure runs, and a shortest way from it. */
  public record Context(Node.Construct construct, List<Step> path) {}

  private final Calls calls;
  private final Graph<Node, Edge> graph = new DefaultDirectedGraph<>(null, null, false);
  private final Deque<Node> unexplored = new ArrayDeque<>();

  private CallGraph(Calls calls, List<Node.Construct> roots) {
    this.calls = calls;
    for (Node root : roots) {
      add(root);
    }
    while (!unexplored.isEmpty()) {
      explore(unexplored.remove());
    }
  }

  public static CallGraph below(Calls calls, Node.Construct construct) {
    return new CallGraph(calls, List.of(construct));
  }

  /** The graph below every construct of a program. */
  public static CallGraph of(Program program, Calls calls) {
    List<Node.Construct> roots = new ArrayList<>();
    for (Procedure procedure : program.proceduresWithDirectives()) {
      for (Stmt construct : Stmts.outermostConstructs(procedure.body())) {
        roots.add(new Node.Construct(procedure, construct));
      }
    }
    return new CallGraph(calls, roots);
  }

  public Graph<Node, Edge> graph() {
    return new AsUnmodifiableGraph<>(graph);
  }

  /** Every construct of this graph that reaches a procedure. */
  public List<Context> contexts(Procedure procedure) {
    Node routine = new Node.Routine(procedure);
    List<Context> contexts = new ArrayList<>();
    if (!graph.containsVertex(routine)) {
      return contexts;
    }
    SingleSourcePaths<Node, Edge> upwards =
        new BFSShortestPath<>(new EdgeReversedGraph<>(graph)).getPaths(routine);
    for (Node node : graph.vertexSet()) {
      if (node instanceof Node.Construct construct) {
        GraphPath<Node, Edge> path = upwards.getPath(node);
        if (path != null) {
          contexts.add(new Context(construct, steps(path.getEdgeList())));
        }
      }
    }
    return contexts;
  }

  private List<Step> steps(List<Edge> upwards) {
    List<Step> steps = new ArrayList<>();
    for (Edge edge : upwards) {
      if (edge.site != null && graph.getEdgeTarget(edge) instanceof Node.Routine callee) {
        steps.add(0, new Step(edge.site, callee.procedure()));
      }
    }
    return steps;
  }

  private void explore(Node node) {
    if (node instanceof Node.Routine routine) {
      link(node, routine.procedure(), routine.procedure().body());
    } else if (node instanceof Node.Construct construct) {
      linkOwnCalls(node, construct.procedure(), construct.stmt());
      link(node, construct.procedure(), ((Stmt.Nest) construct.stmt()).body());
    }
  }

  private void link(Node from, Procedure procedure, List<Stmt> block) {
    for (Stmt stmt : block) {
      if (Stmts.isConstruct(stmt) && !isLeafOf(from, stmt)) {
        connect(from, new Node.Construct(procedure, stmt), null);
      } else {
        linkOwnCalls(from, procedure, stmt);
        for (List<Stmt> nested : stmt.blocks()) {
          link(from, procedure, nested);
        }
      }
    }
  }

  /** The leaves of a combined construct are one node. */
  private static boolean isLeafOf(Node node, Stmt stmt) {
    return node instanceof Node.Construct construct
        && construct.stmt() instanceof Stmt.Omp outer
        && stmt instanceof Stmt.Omp inner
        && outer.directive().leaves().contains(inner.leaf())
        && outer.leaf() != inner.leaf()
        && outer.span().equals(inner.span());
  }

  private void linkOwnCalls(Node from, Procedure procedure, Stmt stmt) {
    for (Site site : Calls.ownSites(procedure, stmt)) {
      if (!(site.call().callee() instanceof Callee.Intrinsic)) {
        for (Target target : calls.targets(site.call())) {
          connect(
              from,
              target instanceof Target.Defined defined
                  ? new Node.Routine(defined.procedure())
                  : new Node.Outside(target.name(), target instanceof Target.Modelled),
              site);
        }
      }
    }
  }

  private void connect(Node from, Node to, @Nullable Site site) {
    add(to);
    graph.addEdge(from, to, new Edge(site));
  }

  private void add(Node node) {
    if (graph.addVertex(node)) {
      unexplored.add(node);
    }
  }
}
