package racefort.reporters;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import racefort.dataflow.Facts;
import racefort.dataflow.calls.CallGraph;
import racefort.dataflow.library.Library;
import racefort.ir.Program;
import racefort.parser.FortranProgram;

class DotGraphTest {
  private static String dot(String fileName) throws IOException {
    Program program =
        FortranProgram.ofText(
            fileName,
            """
            subroutine sweep
              !$omp parallel
              call step
              !$omp end parallel
            end
            subroutine step
              call solve
            end
            """);
    Path folder = program.inventory().files().get(0).path().getParent();
    StringWriter out = new StringWriter();
    DotGraph.write(
        CallGraph.of(program, new Facts(program, Library.builtIn()).calls()), folder, out);
    return out.toString();
  }

  @Test
  void drawsConstructsProceduresAndUnknownCallees() throws IOException {
    assertThat(dot("a.f90"))
        .isEqualTo(
            """
            strict digraph calls {
              rankdir=LR;
              1 [ label="parallel\\na.f90:2" shape="box" style="bold" ];
              2 [ label="step\\na.f90:6" ];
              3 [ label="solve\\nno source" style="dashed" ];
              1 -> 2 [ label="line 3" ];
              2 -> 3 [ label="line 7" ];
            }
            """);
  }

  @Test
  void aFileNameStaysInsideItsLabel() throws IOException {
    assertThat(dot("a\\\"&lt;.f90")).contains("label=\"step\\na\\\\\\\"&amp;lt;.f90:6\"");
  }
}
