package racefort.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ChangesTest extends Sandbox {
  @BeforeEach
  void commitOldRaces() throws Exception {
    write("src/old.f90", RACY);
    write("src/caller.f90", CALLER.replace("twice", "relay"));
    write("src/relay.f90", "subroutine relay(x)\n  call twice(x)\nend subroutine\n");
    write("src/callee.f90", CALLEE);
    write("src/clean.f90", CLEAN);
    git("init -q");
    git("add .");
    git("commit -qm start");
  }

  @Test
  void nothingStagedMeansNothingReported() {
    assertThat(run("check --git-staged").status()).isZero();
  }

  @Test
  void aFindingIsReportedForAnyFileOnItsWay() throws Exception {
    for (String name : new String[] {"src/caller.f90", "src/relay.f90", "src/callee.f90"}) {
      write(name, read(name) + "! edited\n");
      git("add " + name);
      assertThat(run("check --git-staged").files()).as(name).containsExactly("src/callee.f90");
      git("commit -qm edit");
    }
  }

  @Test
  void theStagedContentCountsAndNotTheDisk() throws Exception {
    write("src/clean.f90", RACY);
    git("add .");
    write("src/clean.f90", CLEAN);
    assertThat(run("check --git-staged").files()).containsExactly("src/clean.f90");
    Files.delete(root.resolve("src/clean.f90"));
    assertThat(run("check --git-staged").files()).containsExactly("src/clean.f90");
  }

  @Test
  void aFixKeepsEditsThatAreNotStaged() throws Exception {
    write("src/clean.f90", RACY);
    git("add .");
    write("src/clean.f90", "! not staged\n" + RACY);
    run("check --git-staged --fix");
    assertThat(read("src/clean.f90")).isEqualTo("! not staged\n" + CLEAN);
    assertThat(read("src/old.f90")).isEqualTo(RACY);
  }

  @Test
  void sinceTakesCommittedEditedAndNewFiles() throws Exception {
    write("src/one.f90", RACY);
    git("add .");
    git("commit -qm more");
    write("src/clean.f90", RACY);
    write("two.f90", RACY);
    assertThat(run("check --git-since HEAD~1").files())
        .containsExactly("src/clean.f90", "src/one.f90", "two.f90");
    workingDirectory = root.resolve("src");
    assertThat(run("check --git-since HEAD").files()).containsExactly("clean.f90");
    run("check --git-since nowhere")
        .assertRefused("--git-since: git says fatal: bad revision 'nowhere'");
  }

  @Test
  void aChangedHeaderTouchesTheFilesThatIncludeIt() throws IOException {
    write("include/inner.h", "#define SCRATCH i\n");
    write("include/outer.h", "#include \"inner.h\"\n");
    write("src/user.F90", "#include <outer.h>\n" + CLEAN.replace("private(t)", "private(SCRATCH)"));
    assertThat(run("check --touching include/inner.h").files()).containsExactly("src/user.F90");
  }

  @Test
  void namingAChangedFileDoesNotBringItIntoTheProject() throws IOException {
    write("racefort.toml", "exclude = ['old.f90']\n");
    assertThat(run("check --touching src/old.f90 src/relay.f90").files())
        .containsExactly("src/callee.f90");
  }
}
