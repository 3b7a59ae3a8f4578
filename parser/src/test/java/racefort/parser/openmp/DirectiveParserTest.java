package racefort.parser.openmp;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Collectors;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import racefort.ir.Clause;
import racefort.ir.Directive;
import racefort.ir.Expr;
import racefort.ir.Leaf;
import racefort.ir.Seq;
import racefort.ir.Span;
import racefort.ir.Type;
import racefort.parser.source.PrescannedFile;
import racefort.parser.source.Scanned;

class DirectiveParserTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      parallel | BLOCK | parallel
      paralleldo simd | LOOP | parallel do simd
      target teams distribute parallel do simd | LOOP | target teams distribute parallel do simd
      parallel master taskloop | LOOP | parallel masked taskloop
      parallel workshare | BLOCK | parallel workshare
      target teams loop | LOOP | target teams loop
      target data map(a) | BLOCK | target data
      target enter data map(to: a) | STANDALONE | target enter data
      target update to(a) | STANDALONE | target update
      atomic update seq_cst | STATEMENT | atomic
      ordered simd | BLOCK | ordered
      ordered depend(source) | STANDALONE | ordered
      do ordered | LOOP | do
      section | STANDALONE | section
      cancellation point do | STANDALONE | inert
      depobj(o) update(in) | STANDALONE | inert
      """)
  void readsNames(String text, ParsedDirective.Association association, String keywords) {
    ParsedDirective.Begin begin = (ParsedDirective.Begin) parse(text);
    assertThat(begin.directive().keywords()).isEqualTo(keywords);
    assertThat(begin.association()).isEqualTo(association);
    assertThat(begin.directive().problem()).isNull();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      do private(a, /blk/), nowait | PRIVATE[][a, member][] NOWAIT[][][]
      do reduction(task, .and. : a(1:n), b) | REDUCTION[task, .and.][a(1:n), b][]
      do schedule(monotonic: static, n / 2) ordered(2) | SCHEDULE[monotonic, static][][n/2] ORDERED[][][2]
      simd linear(val(i, j): 2) linear(k: ref, step(n)) | LINEAR[val][i, j][2] LINEAR[ref][k][n]
      target if(target: f(a, ':')) defaultmap(tofrom: scalar) | IF[target][][f(a,':')] DEFAULTMAP[tofrom, scalar][][]
      target exit data if(target exit data: c) | IF[target exit data][][c]
      target map(always, mapper(m) to: s%a(:)) is_device_ptr(p) | MAP[always, mapper, to][s%a(:)][] DEVICE_ADDRESS[is_device_ptr][p][]
      task depend(iterator(i = 1:n), inout: a(i)) priority(2) | DEPEND[iterator, inout][a(i)][] OTHER[priority][][2]
      task depend(out: omp_all_memory) | DEPEND[out, omp_all_memory][][]
      ordered depend(sink: i-1, j) doacross(source:) | DEPEND[sink][i-1, j][] DEPEND[source][][]
      teams num_teams(2:8) default(none) | NUM_TEAMS[][][2, 8] DEFAULT[none][][]
      atomic capture acq_rel | ATOMIC_FORM[capture][][] MEMORY_ORDER[acq_rel][][]
      flush (a, b) | FLUSH_LIST[][a, b][]
      """)
  void readsClauses(String text, String clauses) {
    assertThat(describe(directive(text).clauses())).isEqualTo(clauses);
    assertThat(directive(text).problem()).isNull();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      paralel do | unknown | unknown directive 'paralel do'
      taskgraph | unknown | unknown directive 'taskgraph'
      parallel do induction(step(2), +: i) | parallel do | unknown clause 'induction'
      parallel private(a | parallel | cannot parse the clause 'private(a'
      parallel private(bad) | parallel | cannot parse 'bad' in a clause
      parallel private(/none/) | parallel | the COMMON block '/none/' is not declared
      parallel reduction(a) | parallel | 'reduction' has no operator
      parallel num_threads(strict: 4) | parallel | unknown word 'strict' in 'num_threads'
      dispatch | unknown | 'dispatch' chooses its callee at run time
      metadirective when(device={kind(gpu)}: teams loop) otherwise(simd) | unknown teams loop | a metadirective leaves the choice of directive to the compiler
      """)
  void keepsTheLeavesOfWhatItDoesNotUnderstand(String text, String keywords, String problem) {
    assertThat(directive(text).keywords()).isEqualTo(keywords);
    assertThat(directive(text).problem()).isEqualTo(problem);
  }

  @Test
  void anEndCompletesItsDirective() {
    ParsedDirective.End end = (ParsedDirective.End) parse("endsingle copyprivate(a)");
    assertThat(end.closes(directive("parallel"))).isFalse();
    assertThat(end.closes(directive("single"))).isTrue();
    assertThat(describe(end.complete(directive("single private(b)")).clauses()))
        .isEqualTo("PRIVATE[][b][] COPYPRIVATE[][a][]");
  }

  @Test
  void readsTheNameOfACriticalSectionAndThePlaceOfAClause() {
    Directive critical = directive("CRITICAL ( Sums ) HINT(h)");
    assertThat(critical.leaves()).containsExactly(Leaf.CRITICAL);
    assertThat(critical.name()).isEqualTo("sums");
    assertThat(critical.clauses().get(0).span().text()).isEqualTo("HINT(h)");
  }

  @Test
  void readsDeclarativeDirectives() {
    assertThat(parse("threadprivate (a, / b /)"))
        .isEqualTo(new ParsedDirective.Threadprivate(List.of("a", "/b/")));
    assertThat(parse("declare target enter(f) link(t) device_type(any)"))
        .isEqualTo(new ParsedDirective.DeclareTarget(List.of("f"), List.of("t")));
    assertThat(parse("requires unified_shared_memory atomic_default_mem_order(seq_cst)"))
        .isEqualTo(
            new ParsedDirective.Requires(
                List.of("unified_shared_memory", "atomic_default_mem_order", "seq_cst")));
    assertThat(parse("declare reduction(+: t: omp_out = omp_in) initializer(omp_priv = z)"))
        .isInstanceOf(ParsedDirective.Ignored.class);
    assertThat(parse("end unroll")).isInstanceOf(ParsedDirective.Ignored.class);
    assertThat(parse("threadprivate (a")).isInstanceOf(ParsedDirective.Malformed.class);
  }

  @Provide
  Arbitrary<String> directives() {
    Arbitrary<String> name =
        Arbitraries.of(
            "parallel do",
            "do simd",
            "task",
            "taskloop",
            "teams distribute",
            "sections",
            "target",
            "target data",
            "parallel masked",
            "single");
    Arbitrary<String> clause =
        Arbitraries.of(
            "shared(a)",
            "simdlen(4)",
            "nowait",
            "ordered(2)",
            "order(concurrent)",
            "default(none)",
            "defaultmap(none)",
            "device(1)",
            "dist_schedule(static)",
            "untied",
            "in_reduction(+: a)",
            "if(c)",
            "map(always to: a)",
            "doacross(source:)");
    return Combinators.combine(name, clause.list().ofMaxSize(4))
        .as((first, rest) -> first + " " + String.join(" ", rest));
  }

  @Property(seed = "5", tries = 300)
  void blanksBetweenKeywordsMeanNothing(@ForAll("directives") String text) {
    Directive spaced = directive(text);
    Scanned fixedForm = Scanned.fixed("c$omp " + text.replace(" ", "\nc$omp& "));
    Directive squeezed = ((ParsedDirective.Begin) parse(fixedForm.file())).directive();
    assertThat(squeezed.problem()).isNull();
    assertThat(squeezed.leaves()).isEqualTo(spaced.leaves());
    assertThat(describe(squeezed.clauses())).isEqualTo(describe(spaced.clauses()));
  }

  private static Directive directive(String text) {
    return ((ParsedDirective.Begin) parse(text)).directive();
  }

  private static ParsedDirective parse(String text) {
    return parse(Scanned.free("!$omp " + text).file());
  }

  private static ParsedDirective parse(PrescannedFile file) {
    return DirectiveParser.parse(
        file,
        0,
        new FortranScope() {
          @Override
          public Expr expression(int from, int to) {
            String text = file.text(from, to).replace(" ", "");
            return text.equals("bad")
                ? null
                : new Expr.Literal(text, Type.Unknown.INSTANCE, file.span(from, to));
          }

          @Override
          public Seq<Expr> commonMembers(String block, Span span) {
            return block.equals("blk")
                ? Seq.of(new Expr.Literal("member", Type.Unknown.INSTANCE, span))
                : Seq.of();
          }
        });
  }

  private static String describe(List<Clause> clauses) {
    return clauses.stream()
        .map(
            clause ->
                clause.kind().name()
                    + clause.words()
                    + texts(clause.items())
                    + texts(clause.values()))
        .collect(Collectors.joining(" "));
  }

  private static List<String> texts(List<Expr> expressions) {
    return expressions.stream().map(expr -> ((Expr.Literal) expr).text()).toList();
  }
}
