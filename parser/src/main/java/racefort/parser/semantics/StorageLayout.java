package racefort.parser.semantics;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import racefort.ir.Attribute;
import racefort.ir.Dimension;
import racefort.ir.Overlay;
import racefort.ir.Seq;
import racefort.ir.Span;
import racefort.ir.Type;
import racefort.parser.grammar.FortranParser.ArgumentContext;
import racefort.parser.grammar.FortranParser.ArgumentsContext;
import racefort.parser.grammar.FortranParser.DesignatorContext;
import racefort.parser.grammar.FortranParser.PartContext;
import racefort.parser.syntax.Lexeme;
import racefort.parser.syntax.SyntaxFailure;

/** Places one scope's COMMON and EQUIVALENCE members. It is used under the declaration lock. */
final class StorageLayout {
  private static final long UNKNOWN = -1;

  /** That a member starts {@code distance} bytes after another, if that is known. */
  private record Link(Entity to, long distance) {}

  private final Declarations table;
  private final Map<String, List<Long>> commonOffsets = new HashMap<>();
  private @Nullable Map<Entity, Overlay> equivalenced;

  StorageLayout(Declarations table) {
    this.table = table;
  }

  @Nullable Overlay overlayOf(Entity entity) {
    if (entity.commonBlock != null) {
      long offset = commonOffset(entity.commonBlock, entity.commonPosition);
      return new Overlay(
          "/" + entity.commonBlock + "/", entity.commonPosition, offset, sizeOf(entity));
    } else if (!entity.isEquivalenced) {
      return null;
    }
    if (equivalenced == null) {
      equivalenced = new HashMap<>();
      placeEquivalences(equivalenced);
    }
    return equivalenced.get(entity);
  }

  private long commonOffset(String block, int position) {
    List<Entity> members = table.commons.getOrDefault(block, Seq.of());
    commonOffsets.putIfAbsent(block, new ArrayList<>(Seq.of(0L)));
    List<Long> offsets = commonOffsets.getOrDefault(block, Seq.of());
    while (offsets.size() <= position) {
      int last = offsets.size() - 1;
      long size = sizeOf(members.get(last));
      if (offsets.size() == last + 1) {
        offsets.add(offsets.get(last) < 0 || size < 0 ? UNKNOWN : offsets.get(last) + size);
      }
    }
    return offsets.get(position);
  }

  private void placeEquivalences(Map<Entity, Overlay> overlays) {
    Map<Entity, List<Link>> links = new LinkedHashMap<>();
    for (ArgumentsContext set : table.equivalences) {
      DesignatorContext first = set.items.get(0).value.variable;
      for (ArgumentContext item : set.items) {
        DesignatorContext other = item.value.variable;
        long distance = Constants.difference(offsetWithin(first), offsetWithin(other));
        link(links, table.entity(first.name), table.entity(other.name), distance);
        link(
            links,
            table.entity(other.name),
            table.entity(first.name),
            Constants.difference(0, distance));
      }
    }
    for (Entity entity : links.keySet()) {
      if (!overlays.containsKey(entity)) {
        place(startsFrom(entity, links), overlays);
      }
    }
  }

  private static void link(Map<Entity, List<Link>> links, Entity from, Entity to, long distance) {
    links.computeIfAbsent(from, key -> new ArrayList<>()).add(new Link(to, distance));
  }

  /** Where each member of an equivalence set starts, in bytes from the start of one of them. */
  private static Map<Entity, Long> startsFrom(Entity origin, Map<Entity, List<Link>> links) {
    Map<Entity, Long> starts = new LinkedHashMap<>(Map.of(origin, 0L));
    Deque<Link> work = new ArrayDeque<>(Seq.of(new Link(origin, 0)));
    while (!work.isEmpty()) {
      Link reached = work.pop();
      for (Link link : links.getOrDefault(reached.to, Seq.of())) {
        long start = Constants.difference(reached.distance, Constants.difference(0, link.distance));
        if (starts.putIfAbsent(link.to, start) == null) {
          work.add(new Link(link.to, start));
        }
      }
    }
    return starts;
  }

  private void place(Map<Entity, Long> starts, Map<Entity, Overlay> overlays) {
    Span first = Lexeme.span(starts.keySet().iterator().next().place);
    String area =
        "="
            + table.scope.unit().file().file()
            + ":"
            + table.scope.unit().first()
            + ":"
            + first.start();
    int position = 0;
    long origin = Collections.min(starts.values());
    for (Map.Entry<Entity, Long> member : starts.entrySet()) {
      Overlay common = member.getKey().commonBlock == null ? null : overlayOf(member.getKey());
      if (common != null) {
        area = common.area();
        position = common.position();
        long offset = common.offset() < 0 ? Constants.UNKNOWN : common.offset();
        origin = Constants.difference(member.getValue(), offset);
      }
    }
    for (Map.Entry<Entity, Long> member : starts.entrySet()) {
      long offset = Math.max(UNKNOWN, Constants.difference(member.getValue(), origin));
      overlays.put(member.getKey(), new Overlay(area, position, offset, sizeOf(member.getKey())));
    }
  }

  /** The bytes from a variable's start to that of an element or substring of it. */
  private long offsetWithin(DesignatorContext object) {
    VariableBuilder variable = table.entity(object.name).builder();
    Expressions expressions = new Expressions(table.scope);
    long offset = 0;
    try {
      for (PartContext part : object.parts) {
        long stride = elementSize(variable.dataType());
        for (int at = 0; part.list != null && at < part.list.items.size(); at++) {
          ArgumentContext item = part.list.items.get(at);
          boolean substring = item.rest != null || at >= variable.shape().size();
          Dimension dimension = substring ? new Dimension(null, null) : variable.shape().get(at);
          long index = item.value == null ? 1 : Constants.valueOf(expressions.value(item.value));
          long steps = Constants.difference(index, lowerBound(dimension));
          if (steps < 0 || (stride < 0 && steps > 0 && !substring)) {
            return Constants.UNKNOWN;
          }
          offset += steps * (substring ? 1 : stride);
          stride = times(stride, extent(dimension));
        }
      }
    } catch (SyntaxFailure failure) {
      table.scope.linker.problems.report(failure, Lexeme.span(object));
      return Constants.UNKNOWN;
    }
    return offset;
  }

  private static long sizeOf(Entity entity) {
    long size = entity.has(Attribute.POINTER) ? UNKNOWN : elementSize(entity.builder().dataType());
    for (Dimension dimension : entity.builder().shape()) {
      size = times(size, extent(dimension));
    }
    return size;
  }

  private static long elementSize(Type type) {
    if (type instanceof Type.Intrinsic intrinsic && intrinsic.kind() > 0) {
      return type.is(Type.Category.COMPLEX) ? 2L * intrinsic.kind() : intrinsic.kind();
    }
    return type instanceof Type.Text text
        ? Math.max(UNKNOWN, Constants.valueOf(text.length()))
        : UNKNOWN;
  }

  private static long lowerBound(Dimension dimension) {
    return dimension.lower() == null ? 1 : Constants.valueOf(dimension.lower());
  }

  private static long extent(Dimension dimension) {
    long last = Constants.difference(Constants.valueOf(dimension.upper()), lowerBound(dimension));
    return last == Constants.UNKNOWN ? UNKNOWN : Math.max(0, last + 1);
  }

  private static long times(long size, long count) {
    return size < 0 || count < 0 || Math.multiplyHigh(size, count) != 0
        ? UNKNOWN
        : Math.max(UNKNOWN, size * count);
  }
}
