package racefort.dataflow.sharing;

import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import racefort.ir.Attribute;
import racefort.ir.Clause;
import racefort.ir.Expr;
import racefort.ir.Home;
import racefort.ir.LoopControl;
import racefort.ir.Stmt;
import racefort.ir.Uses;
import racefort.ir.Variable;

/** What the text of one construct names, declares and counts with. */
final class Contents extends Uses {
  final Set<Variable> named = new LinkedHashSet<>();
  final Set<Variable> used;
  final Set<Variable> declared = new HashSet<>();

  /** The indices of the sequential loops that no inner construct takes for its own. */
  final Set<Variable> sequential = new HashSet<>();

  private int innerConstructs;
  private List<Stmt.Do> associated = List.of();

  Contents(Stmt.Nest construct) {
    if (construct instanceof Stmt.Concurrent loop) {
      declare(loop.controls());
      read(loop.mask());
    } else if (construct instanceof Stmt.Omp omp) {
      associated = DataSharing.associatedLoops(omp);
    }
    walk(construct.body());
    used = new LinkedHashSet<>(named);
    named.clear();
    nameClauses(construct);
    named.addAll(used);
  }

  @Override
  public void use(Expr.Ref ref, Mode mode) {
    named.add(ref.base());
  }

  @Override
  public void call(Expr.Call call) {
    for (Expr.Argument argument : call.arguments()) {
      if (argument.value() instanceof Expr.Ref ref && !ref.base().has(Attribute.PARAMETER)) {
        named.add(ref.base());
      }
    }
  }

  @Override
  public void impliedDo(LoopControl control, Runnable items) {
    Variable index = control.index().base();
    if (index.home() instanceof Home.Block) {
      declared.add(index);
    }
    count(index);
    items.run();
  }

  private void walk(List<Stmt> block) {
    for (Stmt stmt : block) {
      visit(stmt);
      nameClauses(stmt);
      if (stmt instanceof Stmt.Omp omp) {
        walkLeaf(omp);
        continue;
      }
      noteVariables(stmt);
      for (List<Stmt> nested : stmt.blocks()) {
        walk(nested);
      }
    }
  }

  private void walkLeaf(Stmt.Omp omp) {
    int depth = Leaves.ownsSequentialIndices(omp.leaf()) ? 1 : 0;
    List<Stmt.Do> outer = associated;
    associated = DataSharing.associatedLoops(omp);
    innerConstructs += depth;
    walk(omp.body());
    innerConstructs -= depth;
    associated = outer;
  }

  @SuppressWarnings("ReferenceEquality") // IR nodes are told apart by identity.
  private void noteVariables(Stmt stmt) {
    if (stmt instanceof Stmt.Do loop) {
      named.add(loop.control().index().base());
      for (Stmt.Do taken : associated) {
        if (taken == loop) {
          return;
        }
      }
      count(loop.control().index().base());
    } else if (stmt instanceof Stmt.Block block) {
      declared.addAll(block.locals());
    } else if (stmt instanceof Stmt.Concurrent loop) {
      declare(loop.controls());
      read(loop.mask());
    } else if (stmt instanceof Stmt.Forall loop) {
      declare(loop.controls());
      read(loop.mask());
    } else if (stmt instanceof Stmt.Associate associate) {
      for (Variable name : associate.names()) {
        if (name.home() instanceof Home.Alias alias && !(alias.selector() instanceof Expr.Ref)) {
          declared.add(name);
        }
      }
    }
  }

  private void count(Variable index) {
    named.add(index);
    if (innerConstructs == 0) {
      sequential.add(index);
    }
  }

  private void declare(List<LoopControl> controls) {
    for (LoopControl control : controls) {
      named.add(control.index().base());
      declared.add(control.index().base());
    }
  }

  private void nameClauses(Stmt stmt) {
    for (Clause clause : DataSharing.clausesOf(stmt)) {
      for (Expr item : clause.items()) {
        read(item);
      }
      for (Expr value : clause.values()) {
        read(value);
      }
    }
  }
}
