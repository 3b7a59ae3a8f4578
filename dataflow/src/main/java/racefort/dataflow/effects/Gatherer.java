package racefort.dataflow.effects;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import racefort.dataflow.symbolic.Location;
import racefort.dataflow.symbolic.Root;
import racefort.dataflow.symbolic.Scope;
import racefort.dataflow.symbolic.Step;
import racefort.ir.Attribute;
import racefort.ir.Seq;
import racefort.ir.Variable;

/** Collects the accesses to one root, from a procedure and through all its calls. */
final class Gatherer {
  private static final int LONGEST_PATH = 14;

  /** The reads, or the writes, that may overlap a slot of a root, in one procedure. */
  private record Question(Summary summary, Root root, Seq<Step> slot, boolean writes) {
    boolean matches(Access access) {
      return access.writes() == writes
          && access.location().root().equals(root)
          && (slot.isEmpty() || Location.related(slot, access.location().slot()));
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Question question
          && summary == question.summary
          && writes == question.writes
          && root.equals(question.root)
          && slot.equals(question.slot);
    }

    @Override
    public int hashCode() {
      return 31 * (31 * summary.hashCode() + root.hashCode()) + slot.hashCode() + (writes ? 1 : 0);
    }
  }

  private static final int FEW_SITES = 32;

  private final Effects effects;
  private final Map<Summary, SiteIndex> indexes = new HashMap<>();
  private final Map<Question, List<Access>> answers = new HashMap<>();
  private final Map<Summary, List<Doubt>> pointerDoubts = new HashMap<>();

  /** The questions being answered, with their depth. */
  private final Map<Question, Integer> open = new HashMap<>();

  /** Answers that leave out a question which was open, and that are dropped when it closes. */
  private final List<Question> provisional = new ArrayList<>();

  private int shallowestCut = Integer.MAX_VALUE;

  Gatherer(Effects effects) {
    this.effects = effects;
  }

  List<Access> gather(Summary summary, Scope within, Root root, Seq<Step> slot, boolean writes) {
    Question question = new Question(summary, root, slot, writes);
    List<Access> found = new ArrayList<>();
    for (Access access : summary.ownAccesses(root)) {
      if (question.matches(access) && access.scope().isIn(within)) {
        found.add(access);
      }
    }
    int own = found.size();
    Set<Root> holders = summary.memory().holders().getOrDefault(root, Set.of());
    List<CallSite> sites = summary.sites();
    if (sites.size() > FEW_SITES && holders.isEmpty()) {
      sites =
          indexes
              .computeIfAbsent(summary, key -> new SiteIndex())
              .reaching(root, effects.numberOf(root), sites);
    }
    for (CallSite site : sites) {
      if (site.scope().isIn(within)) {
        gatherFrom(site, question, holders, found);
      }
    }
    if (found.size() > own) {
      found.sort(Access::compareOrder);
    }
    return found;
  }

  /** The writes through a callee's own pointers that may reach storage which others see. */
  List<Doubt> pointerDoubts(Summary callee) {
    List<Doubt> doubts = pointerDoubts.get(callee);
    if (doubts == null) {
      doubts = new ArrayList<>();
      Set<Root> seen = new HashSet<>();
      for (Summary.Placed<Root> write : callee.writes()) {
        Root root = write.what();
        if (root.isLocalTo(callee.body().procedure())
            && Ownership.mayHoldPointer(root)
            && seen.add(root)) {
          Access stray =
              Ownership.strayWrite(gather(callee, callee.body(), root, Seq.of(), true), root);
          if (stray != null) {
            doubts.add(Ownership.doubtAbout(stray));
          }
        }
      }
      pointerDoubts.put(callee, doubts);
    }
    return doubts;
  }

  private void gatherFrom(CallSite site, Question question, Set<Root> holders, List<Access> found) {
    Summary callee = site.callee();
    List<Access> lifted = null;
    boolean given = !holders.isEmpty() || site.mayBeGiven(question.root());
    for (int position = 0; given && position < site.bindings().size(); position++) {
      Seq<Step> slot = slotInCallee(site.bindings().get(position), question, holders);
      Variable dummy = slot == null ? null : callee.body().procedure().dummies().get(position);
      if (slot != null
          && dummy != null
          && !dummy.has(Attribute.VALUE)
          && (!question.writes() || !callee.changedThrough(position).isEmpty())) {
        lifted =
            lift(
                site,
                new Question(
                    callee,
                    Root.of(dummy),
                    dummy.has(Attribute.POINTER) && !slot.contains(Step.Deref.TARGET)
                        ? Seq.of()
                        : slot,
                    question.writes()),
                lifted);
      }
    }
    lifted = liftOuter(site, question.root(), question.slot(), question.writes(), lifted);
    for (Root holder : holders) {
      lifted =
          holder.equals(question.root())
              ? lifted
              : liftOuter(site, holder, Seq.of(), question.writes(), lifted);
    }
    if (lifted != null) {
      for (Access access : lifted) {
        if (question.matches(access) && !access.guard().isNever()) {
          found.add(access);
        }
      }
    }
  }

  private @Nullable List<Access> liftOuter(
      CallSite site, Root root, Seq<Step> slot, boolean writes, @Nullable List<Access> lifted) {
    Summary callee = site.callee();
    if (!callee.isOuter(root)
        || !(writes ? callee.reach().written : callee.reach().touched)
            .get(effects.numberOf(root))) {
      return lifted;
    }
    return lift(site, new Question(callee, root, slot, writes), lifted);
  }

  private List<Access> lift(CallSite site, Question question, @Nullable List<Access> earlier) {
    List<Access> lifted = earlier == null ? new ArrayList<>() : earlier;
    for (Access access : answer(question)) {
      site.lift(access, lifted);
    }
    return lifted;
  }

  /** What to ask of a dummy, or null if it cannot reach the storage in question. */
  private static @Nullable Seq<Step> slotInCallee(
      CallSite.Binding binding, Question question, Set<Root> holders) {
    for (int at = 0; at < binding.views().size(); at++) {
      Location given = binding.views().get(at).location();
      if (holders.contains(given.root())) {
        return Seq.of();
      } else if (given.root().equals(question.root())
          && Location.related(given.slot(), question.slot())) {
        int passed = given.slot().size();
        return binding.views().size() > 1 || passed >= question.slot().size()
            ? Seq.of()
            : question.slot().subList(passed, question.slot().size());
      }
    }
    return null;
  }

  private List<Access> answer(Question question) {
    List<Access> known = answers.get(question);
    Integer openAt = known == null ? open.get(question) : null;
    if (known != null) {
      return known;
    } else if (openAt != null) {
      shallowestCut = Math.min(shallowestCut, openAt);
      return Seq.of();
    }
    int depth = open.size();
    int cutBefore = shallowestCut;
    int provisionalBefore = provisional.size();
    open.put(question, depth);
    shallowestCut = Integer.MAX_VALUE;
    List<Access> found =
        gather(
            question.summary(),
            question.summary().body(),
            question.root(),
            question.slot(),
            question.writes());
    open.remove(question);
    found.removeIf(access -> access.location().steps().size() > LONGEST_PATH && !access.writes());
    if (shallowestCut <= depth) {
      found = Condenser.withRecursion(found);
    }
    found = Condenser.condense(found, question.summary(), effects);
    if (shallowestCut < depth) {
      provisional.add(question);
    } else {
      while (provisional.size() > provisionalBefore) {
        answers.remove(provisional.remove(provisional.size() - 1));
      }
    }
    shallowestCut = Math.min(cutBefore, shallowestCut < depth ? shallowestCut : Integer.MAX_VALUE);
    answers.put(question, found);
    return found;
  }
}
