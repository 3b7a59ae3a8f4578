package racefort.parser.openmp;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import racefort.ir.Clause;
import racefort.ir.Directive;
import racefort.ir.Leaf;
import racefort.ir.Seq;
import racefort.ir.Span;

/** One OpenMP directive, before it is nested with the statements around it. */
public sealed interface ParsedDirective {
  /** What an executable directive applies to. */
  enum Association {
    /** The statements up to its END, or one BLOCK construct, after which END is optional. */
    BLOCK,
    /** The next DO; END is optional. */
    LOOP,
    /** ATOMIC: the next statement or IF, or with CAPTURE all up to an END if there is one. */
    STATEMENT,
    /** Nothing. SECTION and SCAN, which separate statements, are among these. */
    STANDALONE
  }

  /** An opening or stand-alone executable directive; it has at least one leaf. */
  record Begin(Directive directive, Association association) implements ParsedDirective {}

  /** An END directive. */
  record End(List<Leaf> leaves, List<Clause> clauses, @Nullable String problem, Span span)
      implements ParsedDirective {
    public boolean closes(Directive opening) {
      return leaves.get(0) == Leaf.UNKNOWN
          ? opening.leaves().get(0) == Leaf.UNKNOWN
          : leaves.equals(opening.leaves());
    }

    /** The opening directive with this one's clauses, problem and place added. */
    public Directive complete(Directive opening) {
      List<Clause> all = new ArrayList<>(opening.clauses());
      all.addAll(clauses);
      String eitherProblem = opening.problem() != null ? opening.problem() : problem;
      return new Directive(
          opening.leaves(), Seq.copyOf(all), opening.name(), eitherProblem, opening.span(), span);
    }
  }

  /** A directive that is no executable statement. In its lists a COMMON block is {@code /name/}. */
  sealed interface Declarative extends ParsedDirective {}

  /** THREADPRIVATE. */
  record Threadprivate(List<String> names) implements Declarative {}

  /** DECLARE TARGET; when it names nothing it applies to the procedure that holds it. */
  record DeclareTarget(List<String> names, List<String> linked) implements Declarative {}

  /** REQUIRES, with its clauses' names and the argument of {@code atomic_default_mem_order}. */
  record Requires(List<String> clauses) implements Declarative {}

  /** One with no bearing on the analysis, such as DECLARE SIMD, UNROLL or ASSUME, or its END. */
  record Ignored() implements Declarative {}

  /** A declarative directive that does not parse. */
  record Malformed(String problem) implements Declarative {}
}
