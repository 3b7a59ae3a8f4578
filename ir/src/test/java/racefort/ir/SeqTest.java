package racefort.ir;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Size;

class SeqTest {
  @Property(seed = "1", tries = 200)
  void readsLikeAList(@ForAll @Size(max = 6) List<Byte> items, @ForAll byte probe) {
    Seq<Byte> seq = Seq.copyOf(items);
    assertSame(seq, items);
    assertThat(seq.indexOf(probe)).isEqualTo(items.indexOf(probe));
    assertThatThrownBy(() -> seq.get(items.size())).isInstanceOf(IndexOutOfBoundsException.class);
    for (int from = 0; from <= items.size(); from++) {
      for (int to = from; to <= items.size(); to++) {
        assertSame(seq.subList(from, to), items.subList(from, to));
      }
    }
  }

  @Property(seed = "2", tries = 200)
  void growsLikeAList(
      @ForAll @Size(max = 4) List<Byte> first, @ForAll @Size(max = 4) List<Byte> second) {
    List<Byte> both = new ArrayList<>(first);
    both.addAll(second);
    Seq<Byte> seq = Seq.copyOf(first);
    assertSame(seq.thenAll(Seq.copyOf(second)), both);
    assertThat(seq.equals(Seq.copyOf(second))).isEqualTo(first.equals(second));
    for (byte item : second) {
      seq = seq.then(item);
    }
    assertSame(seq, both);
  }

  @Property(seed = "3", tries = 200)
  void changesOnlyItsCopies(@ForAll @Size(max = 6) List<Byte> items, @ForAll byte other) {
    Seq<Byte> seq = Seq.copyOf(items);
    for (int at = 0; at < items.size(); at++) {
      List<Byte> changed = new ArrayList<>(items);
      changed.set(at, other);
      assertSame(seq.with(at, other), changed);
      changed.remove(at);
      assertSame(seq.without(at), changed);
    }
    assertSame(Seq.map(seq, item -> -item), items.stream().map(item -> -item).toList());
    assertSame(seq, items);
  }

  private static <T> void assertSame(Seq<T> seq, List<T> expected) {
    assertThat(seq).containsExactlyElementsOf(expected).hasSameHashCodeAs(expected);
    assertThat(seq).isEqualTo(expected).isEqualTo(Seq.copyOf(expected));
    assertThat(seq.toArray()).isEqualTo(expected.toArray());
  }
}
