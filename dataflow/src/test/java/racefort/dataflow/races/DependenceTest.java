package racefort.dataflow.races;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.statistics.Statistics;
import racefort.dataflow.Facts;
import racefort.dataflow.library.Library;
import racefort.ir.Program;
import racefort.parser.FortranProgram;

/** Compares the dependence test with running through every iteration of a random loop nest. */
class DependenceTest {
  /** {@code (perI*i + perJ*j + constant)}, perhaps divided or reduced by {@code by}. */
  private record Form(int perI, int perJ, int constant, int operation, int by) {
    static Form random(Random random) {
      return new Form(
          random.nextInt(9) - 4,
          random.nextInt(5) - 2,
          random.nextInt(13) - 6,
          random.nextInt(12),
          2 + random.nextInt(4));
    }

    long at(long i, long j) {
      long value = perI * i + perJ * j + constant;
      return switch (operation) {
        case 0 -> value / by;
        case 1 -> value % by;
        case 2 -> Math.floorMod(value, by);
        case 3 -> Math.min(value, by);
        default -> value;
      };
    }

    String text() {
      String sum = "((" + perI + ")*i + (" + perJ + ")*j + (" + constant + "))";
      return switch (operation) {
        case 0 -> sum + "/" + by;
        case 1 -> "mod(" + sum + ", " + by + ")";
        case 2 -> "modulo(" + sum + ", " + by + ")";
        case 3 -> "min(" + sum + ", " + by + ")";
        default -> sum;
      };
    }
  }

  private record Nest(
      int first,
      int last,
      int step,
      int innerFirst,
      int innerSlope,
      int innerLast,
      int innerStep,
      Form guard,
      List<Form> written,
      List<Form> read) {
    static Nest random(Random random) {
      int first = random.nextInt(7) - 3;
      int step = List.of(1, 1, 1, 2, 3, -1, -2).get(random.nextInt(7));
      List<Form> written = List.of(Form.random(random), Form.random(random));
      Form shifted =
          new Form(
              written.get(0).perI,
              written.get(0).perJ,
              random.nextInt(13) - 6,
              written.get(0).operation,
              written.get(0).by);
      return new Nest(
          first,
          first + Integer.signum(step) * random.nextInt(9),
          step,
          random.nextInt(4),
          random.nextInt(2),
          random.nextInt(6),
          1 + random.nextInt(2),
          random.nextBoolean() ? Form.random(random) : new Form(0, 0, 0, 9, 2),
          written,
          List.of(
              random.nextBoolean() ? shifted : Form.random(random),
              random.nextBoolean() ? written.get(1) : Form.random(random)));
    }

    String source() {
      return """
          subroutine s(a)
            real a(-99:99, -99:99)
            !$omp parallel do
            do i = %d, %d, %d
              do j = %d, (%d)*i + %d, %d
                if (%s >= 0) a(%s, &
                  %s) = a(%s, &
                  %s)
              end do
            end do
          end
          """
          .formatted(
              first,
              last,
              step,
              innerFirst,
              innerSlope,
              innerLast,
              innerStep,
              guard.text(),
              written.get(0).text(),
              written.get(1).text(),
              read.get(0).text(),
              read.get(1).text());
    }

    /** The elements that each iteration touches by the given subscripts. */
    Map<Long, Set<List<Long>>> elements(List<Form> subscripts) {
      Map<Long, Set<List<Long>>> touched = new TreeMap<>();
      for (long i = first; step > 0 ? i <= last : i >= last; i += step) {
        Set<List<Long>> own = new HashSet<>();
        for (long j = innerFirst; j <= innerSlope * i + innerLast; j += innerStep) {
          if (guard.at(i, j) >= 0) {
            own.add(List.of(subscripts.get(0).at(i, j), subscripts.get(1).at(i, j)));
          }
        }
        touched.put(i, own);
      }
      return touched;
    }

    boolean collides() {
      Map<Long, Set<List<Long>>> writes = elements(written);
      Map<Long, Set<List<Long>>> reads = elements(read);
      for (long one : writes.keySet()) {
        for (long other : writes.keySet()) {
          if (one != other
              && !(Collections.disjoint(writes.get(one), writes.get(other))
                  && Collections.disjoint(writes.get(one), reads.get(other)))) {
            return true;
          }
        }
      }
      return false;
    }
  }

  @Property(seed = "20270102", tries = 1500)
  void agreesWithEnumeration(@ForAll long seed) {
    Nest nest = Nest.random(new Random(seed));
    Program program = FortranProgram.ofText("nest.f90", nest.source());
    RaceAnalysis.Outcome outcome =
        new RaceAnalysis(new Facts(program, Library.builtIn()))
            .ofConstructs(program.proceduresWithDirectives().get(0));
    boolean decided = outcome.doubts().isEmpty();
    if (decided || !outcome.conflicts().isEmpty()) {
      assertThat(!outcome.conflicts().isEmpty()).as(nest.source()).isEqualTo(nest.collides());
    }
    for (Conflict conflict : outcome.conflicts()) {
      Conflict.Witness witness = conflict.witness();
      if (witness != null) {
        List<Long> element = new ArrayList<>(witness.element());
        assertThat(witness.writer()).as(nest.source()).isNotEqualTo(witness.other());
        assertThat(nest.elements(nest.written).get(witness.writer().get("i")))
            .as(nest.source())
            .contains(element);
        assertThat(
                nest.elements(conflict.other().writes() ? nest.written : nest.read)
                    .get(witness.other().get("i")))
            .as(nest.source())
            .contains(element);
      }
    }
    Statistics.collect(
        !decided ? "undecided" : outcome.conflicts().isEmpty() ? "independent" : "collides");
    Statistics.coverage(
        coverage -> {
          coverage.check("independent").percentage(share -> share > 20);
          coverage.check("collides").percentage(share -> share > 10);
          coverage.check("undecided").percentage(share -> share < 1);
        });
  }
}
