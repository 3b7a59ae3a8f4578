package racefort.dataflow.locality;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import racefort.dataflow.calls.Target;
import racefort.dataflow.library.Effect;
import racefort.dataflow.sharing.DataSharing;
import racefort.ir.Attribute;
import racefort.ir.Leaf;
import racefort.ir.Procedure;
import racefort.ir.Span;
import racefort.ir.Stmt;
import racefort.ir.Variable;

/** Finds the originals that a construct still reaches, although it works on a copy. */
public final class Bypasses {
  /** The way round the copy. */
  public enum Way {
    HOST,
    USE,
    COMMON,
    ASSOCIATE,
    POINTER,
    EQUIVALENCE
  }

  /**
   * One copy, and one access to its original.
   *
   * @param binding where the associate name or the pointer is bound
   * @param store where the construct sets the copy
   */
  public record Bypass(
      PrivateCopy copy,
      Way way,
      Access access,
      boolean writes,
      @Nullable Span binding,
      @Nullable Access store) {}

  private final Locality locality;

  public Bypasses(Locality locality) {
    this.locality = locality;
  }

  public List<Bypass> in(Procedure procedure) {
    Body body = locality.body(procedure);
    List<Bypass> found = new ArrayList<>();
    for (PrivateCopy copy : locality.copies(procedure)) {
      Bypass bypass = of(body, copy);
      if (bypass != null) {
        found.add(bypass);
      }
    }
    for (DataSharing table : body.tables) {
      for (Variable variable : table.copied()) {
        Bypass bypass =
            variable.overlay() == null || Storage.isCommon(variable)
                ? null
                : throughEquivalence(
                    body, new PrivateCopy(procedure, table, variable, variable.name()));
        if (bypass != null) {
          found.add(bypass);
        }
      }
    }
    return found;
  }

  /** A read of another name for the original that the construct never sets. */
  private @Nullable Bypass throughEquivalence(Body body, PrivateCopy copy) {
    int start = body.start(copy.table());
    int end = body.end(copy.table());
    for (Variable other : copy.table().variables()) {
      if (other.equals(copy.variable())) {
        continue;
      }
      Subject subject = Subject.of(other, Body.owner(copy.table(), other));
      Touches touches = new Touches(new Arguments(locality), body, subject, false);
      for (Mention mention :
          subject.owner() == copy.table() || touches.maySet(start, end)
              ? List.<Mention>of()
              : touches.mentions(start, end)) {
        if (mention.how() == Mention.How.READ && Storage.overlaps(mention.ref(), copy.variable())) {
          return matters(body, copy, Way.EQUIVALENCE, mention.access(), false, null);
        }
      }
    }
    return null;
  }

  boolean writesOriginal(Body body, PrivateCopy copy) {
    Bypass bypass = of(body, copy);
    return bypass != null && bypass.writes();
  }

  private @Nullable Bypass of(Body body, PrivateCopy copy) {
    if (Body.leafOf(copy.table().construct()) == Leaf.TARGET) {
      return null;
    }
    Bypass bypass = body.hasAliases ? throughAlias(body, copy) : null;
    bypass = bypass != null ? bypass : throughPointer(body, copy);
    return bypass != null ? bypass : throughCall(body, copy);
  }

  private @Nullable Bypass throughAlias(Body body, PrivateCopy copy) {
    int start = body.start(copy.table());
    for (Mention mention : body.mentions(copy.variable())) {
      if (mention.alias() != null
          && mention.scope() < start
          && isInside(body, copy, mention.node())
          && !isInquiry(mention)) {
        boolean writes = mention.how() == Mention.How.WRITE;
        Bypass bypass =
            matters(
                body, copy, Way.ASSOCIATE, mention.access(), writes, mention.alias().declaration());
        if (bypass != null) {
          return bypass;
        }
      }
    }
    return null;
  }

  private @Nullable Bypass throughPointer(Body body, PrivateCopy copy) {
    if (!copy.variable().has(Attribute.TARGET)) {
      return null;
    }
    int start = body.start(copy.table());
    for (Mention taken : body.mentions(copy.variable())) {
      if (taken.how() != Mention.How.ADDRESS
          || taken.node() > start
          || !(body.stmt(taken.node()) instanceof Stmt.PointerAssign assign)
          || !assign.pointer().parts().isEmpty()
          || Storage.firstPointerComponent(taken.ref()) != null) {
        continue;
      }
      Variable pointer = assign.pointer().base();
      Subject subject = Subject.of(pointer, Body.owner(body.context(taken.node()), pointer));
      Touches touches = new Touches(new Arguments(locality), body, subject, false);
      if (touches.maySet(taken.node(), body.end(copy.table()))
          || !new Guards(body, null).leadsTo(taken.node(), start)) {
        continue;
      }
      for (Mention use : body.mentions(pointer)) {
        if (isInside(body, copy, use.node())
            && touches.at(use.node()).read() != null
            && !isInquiry(use)) {
          Bypass bypass =
              matters(
                  body,
                  copy,
                  Way.POINTER,
                  use.access(),
                  use.how() == Mention.How.WRITE,
                  assign.span());
          if (bypass != null) {
            return bypass;
          }
        }
      }
    }
    return null;
  }

  private @Nullable Bypass throughCall(Body body, PrivateCopy copy) {
    Variable variable = copy.variable();
    if (!Storage.isGlobal(variable) && body.callingInternal.isEmpty()) {
      return null;
    }
    Arguments arguments = new Arguments(locality);
    Way way =
        Storage.isCommon(variable) ? Way.COMMON : Storage.isGlobal(variable) ? Way.USE : Way.HOST;
    for (Body.Call call : body.calls(body.start(copy.table()), body.end(copy.table()))) {
      if (locality.reaches(call.site(), variable)) {
        Touch touch = arguments.reached(call.site(), Subject.of(variable, null));
        Access access = touch.write() != null ? touch.write() : touch.read();
        Bypass bypass =
            access == null ? null : matters(body, copy, way, access, touch.write() != null, null);
        if (bypass != null) {
          return bypass;
        }
      }
    }
    return null;
  }

  /** Reading the original is harmless as long as the copy is never changed. */
  private @Nullable Bypass matters(
      Body body, PrivateCopy copy, Way way, Access access, boolean writes, @Nullable Span binding) {
    Touches inside =
        new Touches(new Arguments(locality), body, Subject.of(copy.variable(), copy.table()), true);
    int start = body.start(copy.table());
    int end = body.end(copy.table());
    Access store = inside.stores(start, end).write();
    return writes || store != null ? new Bypass(copy, way, access, writes, binding, store) : null;
  }

  private boolean isInquiry(Mention mention) {
    return mention.call() != null
        && locality.calls().targets(mention.call()).get(0) instanceof Target.Modelled modelled
        && mention.effect(modelled.model()) == Effect.INQUIRE;
  }

  private static boolean isInside(Body body, PrivateCopy copy, int node) {
    return body.start(copy.table()) < node && node < body.end(copy.table());
  }
}
