package racefort.dataflow.locality;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import racefort.dataflow.calls.Site;
import racefort.dataflow.flow.ControlFlow;
import racefort.dataflow.races.Accumulation;
import racefort.dataflow.sharing.DataSharing;
import racefort.dataflow.sharing.Sharing;
import racefort.ir.Attribute;
import racefort.ir.Callee;
import racefort.ir.Clause;
import racefort.ir.Expr;
import racefort.ir.Home;
import racefort.ir.Leaf;
import racefort.ir.LoopControl;
import racefort.ir.Part;
import racefort.ir.Procedure;
import racefort.ir.Seq;
import racefort.ir.Stmt;
import racefort.ir.Uses;
import racefort.ir.Variable;

/** A procedure's graph, with the data-sharing context of each node and an index of its names. */
final class Body {
  /** A call of anything but an intrinsic. */
  record Call(int node, Site site) {}

  final Procedure procedure;
  final ControlFlow graph;

  /** The table of each leaf and DO CONCURRENT, outer ones first. */
  final List<DataSharing> tables = new ArrayList<>();

  final List<Call> calls = new ArrayList<>();

  /** The nodes of those calls. */
  final BitSet calling = new BitSet();

  /** The nodes that call an internal procedure or pass one on. */
  final BitSet callingInternal = new BitSet();

  /** The statements and directives that are not understood. */
  final BitSet opaque = new BitSet();

  /** The jumps and returns. */
  final BitSet jumps = new BitSet();

  /** Whether it has an ASSOCIATE, or the like. */
  boolean hasAliases;

  private final BitSet labels = new BitSet();
  private final @Nullable DataSharing[] contexts;
  private final int[] callsUpTo;
  private final Map<Object, List<Mention>> mentions = new HashMap<>();

  Body(Procedure procedure) {
    this.procedure = procedure;
    graph = ControlFlow.of(procedure.body());
    contexts = new DataSharing[graph.size()];
    callsUpTo = new int[graph.size()];
    new Indexer().run();
    callsUpTo[graph.exit()] = calls.size();
  }

  /** In the order of their nodes. */
  List<Mention> mentions(Variable variable) {
    return mentions.getOrDefault(Storage.key(variable), List.of());
  }

  /** The calls strictly between two nodes. */
  List<Call> calls(int after, int before) {
    return calls.subList(callsUpTo[after], callsUpTo[Math.max(after, before - 1)]);
  }

  /** The innermost leaf around a node; a leaf's own head and end are outside it. */
  @Nullable DataSharing context(int node) {
    return contexts[node];
  }

  /** The leaf whose copy a name means in a context, or null for the variable itself. */
  static @Nullable DataSharing owner(@Nullable DataSharing context, Variable variable) {
    DataSharing table = context;
    while (table != null && !table.entry(variable).makesCopy()) {
      table = table.enclosing();
    }
    return table;
  }

  /** The innermost leaf around a node that starts a new team, if there is one. */
  @Nullable DataSharing team(int node) {
    DataSharing table = contexts[node];
    while (table != null && !startsTeam(table.construct())) {
      table = table.enclosing();
    }
    return table;
  }

  static boolean startsTeam(@Nullable Stmt stmt) {
    Leaf leaf = leafOf(stmt);
    return leaf == Leaf.PARALLEL || leaf == Leaf.TEAMS || leaf == Leaf.TARGET;
  }

  static @Nullable Leaf leafOf(@Nullable Stmt stmt) {
    return stmt instanceof Stmt.Omp omp ? omp.leaf() : null;
  }

  /** The first node of a leaf, or of the procedure for null. */
  int start(@Nullable DataSharing table) {
    return table == null ? graph.entry() : graph.start(table.construct());
  }

  int end(@Nullable DataSharing table) {
    return table == null ? graph.exit() : graph.end(table.construct());
  }

  /** The statement of any node but the entry and the exit. */
  Stmt stmt(int node) {
    return Objects.requireNonNull(graph.stmt(node));
  }

  /** The end of a node's list of statements, or else of the part that no jump can enter. */
  int lastReachedOnlyThrough(int node) {
    int end = graph.endOfBlock(stmt(node));
    for (int at = labels.nextSetBit(node); at > 0 && at <= end; at = labels.nextSetBit(at + 1)) {
      for (int from : graph.predecessors(at)) {
        if (from < node || from > at) {
          return Math.max(node, at - 1);
        }
      }
    }
    return end;
  }

  boolean holds(List<Stmt> block, int node) {
    return !block.isEmpty()
        && graph.start(block.get(0)) <= node
        && node <= graph.end(block.get(block.size() - 1));
  }

  boolean holds(Stmt stmt, int node) {
    return graph.start(stmt) <= node && node <= graph.end(stmt);
  }

  /**
   * The statements that hold a node, begin after {@code after}, and are not its own; inner first.
   */
  List<Stmt> ancestors(int node, int after) {
    List<Stmt> found = new ArrayList<>();
    Stmt own = graph.stmt(node);
    Stmt parent = own == null ? null : graph.parent(own);
    while (parent != null && graph.start(parent) > after) {
      found.add(parent);
      parent = graph.parent(parent);
    }
    return found;
  }

  /** The node where the leaf that divides a loop begins, or -1 for a sequential loop. */
  int divider(Stmt loop) {
    if (loop instanceof Stmt.Concurrent) {
      return graph.start(loop);
    }
    int head = -1;
    for (DataSharing at = contexts[graph.start(loop)]; at != null; at = at.enclosing()) {
      if (!(at.construct() instanceof Stmt.Omp omp) || !omp.leaf().isLoopAssociated()) {
        break;
      }
      for (Stmt.Do associated : DataSharing.associatedLoops(omp)) {
        head = associated == loop ? graph.start(omp) : head;
      }
    }
    return head;
  }

  private final class Indexer extends Uses {
    private final Map<Variable, Integer> boundAt = new HashMap<>();
    private @Nullable DataSharing context;
    private int node;
    private int scope;

    void run() {
      for (Variable local : procedure.locals()) {
        readShape(local.shape());
      }
      for (node = 1; node < graph.exit(); node++) {
        scope = node;
        Stmt stmt = stmt(node);
        if (graph.role(node) == ControlFlow.Role.END
            && context != null
            && context.construct() == stmt) {
          leave(context);
        }
        contexts[node] = context;
        if (graph.evaluates(node)) {
          index(stmt);
        }
        callsUpTo[node] = calls.size();
      }
    }

    private void index(Stmt stmt) {
      if (stmt instanceof Stmt.Do loop) {
        // The bounds of a divided loop are worked out before the copies exist.
        scope = context == null || divider(loop) < 0 ? node : divider(loop);
        visit(loop);
        scope = node;
        add(loop.control().index(), Mention.How.INDEX, null, 0);
      } else if (stmt instanceof Stmt.Associate associate) {
        bind(associate);
      } else {
        visit(stmt);
      }
      if (stmt instanceof Stmt.Omp omp) {
        indexClauses(omp);
        enter(stmt);
      } else if (stmt instanceof Stmt.Concurrent loop) {
        count(loop.controls(), loop.mask());
        enter(stmt);
      } else if (stmt instanceof Stmt.Forall loop) {
        count(loop.controls(), loop.mask());
      }
      if (stmt instanceof Stmt.Opaque
          || (stmt instanceof Stmt.Omp omp && omp.directive().problem() != null)) {
        opaque.set(node);
      } else if (stmt instanceof Stmt.Jump || stmt instanceof Stmt.Return) {
        jumps.set(node);
      } else if (stmt instanceof Stmt.Label) {
        labels.set(node);
      }
    }

    private void count(List<LoopControl> controls, @Nullable Expr mask) {
      for (LoopControl control : controls) {
        add(control.index(), Mention.How.INDEX, null, 0);
      }
      read(mask);
    }

    private void bind(Stmt.Associate associate) {
      for (Variable name : associate.names()) {
        hasAliases = true;
        boundAt.put(name, node);
        if (name.home() instanceof Home.Alias alias) {
          if (alias.selector() instanceof Expr.Ref selector) {
            readSubscripts(selector);
          } else {
            read(alias.selector());
          }
        }
      }
    }

    @SuppressWarnings("ReferenceEquality") // IR nodes are told apart by identity.
    private void indexClauses(Stmt.Omp omp) {
      if (graph.parent(omp) instanceof Stmt.Omp outer && outer.directive() == omp.directive()) {
        return;
      }
      for (Clause clause : omp.directive().clauses()) {
        switch (clause.kind()) {
          case IF, FINAL, NUM_THREADS, NUM_TEAMS, NUM_TASKS, SCHEDULE, FILTER ->
              visitEach(clause.values(), Mode.READ);
          case DETACH, DEVICE_ADDRESS, FROM, MAP -> {
            visitEach(clause.values(), Mode.ADDRESS);
            visitEach(clause.items(), Mode.ADDRESS);
          }
          default -> {}
        }
      }
    }

    private void visitEach(List<Expr> exprs, Mode mode) {
      for (Expr expr : exprs) {
        visit(expr, mode);
      }
    }

    private void enter(Stmt construct) {
      context = DataSharing.of(construct, context);
      tables.add(context);
    }

    private void leave(DataSharing table) {
      context = table.enclosing();
      for (Clause clause : DataSharing.clausesOf(table.construct())) {
        for (Expr item : clause.items()) {
          if (item instanceof Expr.Ref ref) {
            copyOut(ref, table.entry(ref.base()).sharing(), clause.kind());
          }
        }
      }
      if (table.construct() instanceof Stmt.Omp omp) {
        for (Stmt.Do loop : DataSharing.associatedLoops(omp)) {
          Expr.Ref index = loop.control().index();
          if (table.entry(index.base()).sharing().copiesOut()) {
            add(index, Mention.How.WRITE, null, 0);
          }
        }
      }
    }

    private void copyOut(Expr.Ref ref, Sharing sharing, Clause.Kind kind) {
      if (sharing == Sharing.REDUCTION) {
        add(ref, Mention.How.READ, null, 0);
      }
      if (sharing.copiesOut() || kind == Clause.Kind.COPYPRIVATE) {
        boolean association = ref.base().has(Attribute.POINTER) && sharing != Sharing.REDUCTION;
        add(ref, association ? Mention.How.REBIND : Mention.How.WRITE, null, 0);
      }
    }

    @Override
    public void use(Expr.Ref ref, Mode mode) {
      Mention.How how =
          switch (mode) {
            case READ -> Mention.How.READ;
            case WRITE -> Mention.How.WRITE;
            case REBIND -> Mention.How.REBIND;
            case ADDRESS -> Mention.How.ADDRESS;
          };
      add(ref, how, null, 0);
    }

    @Override
    public void call(Expr.Call call) {
      for (int at = 0; at < call.arguments().size(); at++) {
        if (call.arguments().get(at).value() instanceof Expr.Ref ref
            && !ref.base().has(Attribute.PARAMETER)) {
          add(ref, Mention.How.ARGUMENT, call, at);
        }
      }
      if (node > 0 && !(call.callee() instanceof Callee.Intrinsic)) {
        calls.add(new Call(node, new Site(procedure, stmt(node), call)));
        calling.set(node);
        if (Locality.callsInternal(call) || Locality.passesInternal(call)) {
          callingInternal.set(node);
        }
      }
    }

    @Override
    public void impliedDo(LoopControl control, Runnable items) {
      add(control.index(), Mention.How.INDEX, null, 0);
      items.run();
    }

    private void add(Expr.Ref spelled, Mention.How how, Expr.@Nullable Call call, int position) {
      Expr.Ref ref = spelled;
      int where = scope;
      while (ref.base().home() instanceof Home.Alias alias
          && alias.selector() instanceof Expr.Ref selector) {
        where = boundAt.getOrDefault(ref.base(), where);
        Seq<Part> parts = selector.parts().thenAll(ref.parts());
        ref = new Expr.Ref(selector.base(), parts, ref.type(), ref.rank(), ref.span());
      }
      Object key = Storage.key(ref.base());
      List<Mention> known = mentions.get(key);
      if (known == null) {
        known = new ArrayList<>(4);
        mentions.put(key, known);
      }
      known.add(
          new Mention(
              node,
              where,
              ref,
              how,
              ref.base().equals(spelled.base()) ? null : spelled.base(),
              call,
              position));
    }
  }

  /** The reduction operator that all the mentions fit, or an empty string. */
  String reductionOver(List<Mention> mentions) {
    String common = "";
    for (Mention mention : mentions) {
      String operator =
          stmt(mention.node()) instanceof Stmt.Assign assign
                  && assign.target() instanceof Expr.Ref target
                  && target.base().equals(mention.ref().base())
              ? Accumulation.operatorIn(assign.value(), target)
              : null;
      if (operator == null || !(common.isEmpty() || common.equals(operator))) {
        return "";
      }
      common = operator;
    }
    return common;
  }
}
