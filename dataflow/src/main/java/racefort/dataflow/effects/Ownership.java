package racefort.dataflow.effects;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import racefort.dataflow.symbolic.Location;
import racefort.dataflow.symbolic.Root;
import racefort.dataflow.symbolic.Step;
import racefort.ir.Expr;
import racefort.ir.Seq;
import racefort.ir.Stmt;
import racefort.ir.Type;
import racefort.ir.Variable;

/** Decides whether what a private object's pointers lead to is private too. */
public final class Ownership {
  private Ownership() {}

  /** Whether a root's type leaves room for a pointer. */
  public static boolean mayHoldPointer(Root root) {
    Variable variable = root.variable();
    return Evaluator.isPointer(variable)
        || variable.overlay() != null
        || variable.type() instanceof Type.Derived;
  }

  /** A write through a pointer of {@code root} that {@code writes} do not show to be allocated. */
  public static @Nullable Access strayWrite(List<Access> writes, Root root) {
    Set<Seq<Step>> cleared = new HashSet<>();
    for (Access write : writes) {
      if (write.is(Access.Manner.MERGED)) {
        return write;
      }
      Seq<Step> slot = write.location().slot();
      for (int at = 0; at < slot.size(); at++) {
        if (slot.get(at) instanceof Step.Deref
            && cleared.add(slot.subList(0, at))
            && !isOwned(slot.subList(0, at), writes, root)) {
          return write;
        }
      }
    }
    return null;
  }

  public static Doubt doubtAbout(Access stray) {
    return new Doubt(Doubt.Kind.POINTER_TARGET, stray.location().designator(), stray.span());
  }

  private static boolean isOwned(Seq<Step> pointer, List<Access> writes, Root root) {
    // A thread's own static pointer was set up elsewhere, by that thread.
    boolean allocated = root.isThreadprivate();
    for (Access write : writes) {
      Seq<Step> slot = write.location().slot();
      if (Location.startsWith(pointer, slot)) {
        if (write.mode() == Access.Mode.ASSOCIATE
            || (write.mode() == Access.Mode.WRITE && copiesPointers(write))) {
          return false;
        }
        allocated |= write.mode() == Access.Mode.ALLOCATE && slot.size() == pointer.size();
      }
    }
    return allocated;
  }

  private static boolean copiesPointers(Access write) {
    return write.origin().stmt() instanceof Stmt.Assign assign
        && !(assign.value() instanceof Expr.Constructor constructor
            && constructor.items().isEmpty());
  }
}
