package racefort.checkers;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import racefort.checkers.Finding.Label;
import racefort.dataflow.Facts;
import racefort.dataflow.calls.CallGraph;
import racefort.dataflow.device.MapFault;
import racefort.dataflow.device.MapFault.Kind;
import racefort.dataflow.device.MapFault.Point;
import racefort.dataflow.device.MapFaults;
import racefort.ir.Leaf;
import racefort.ir.Procedure;
import racefort.ir.Span;
import racefort.ir.Stmt;

/** A stale or undefined copy, on the host or on the device. */
final class DeviceMap implements Checker {
  private final MapFaults faults;

  DeviceMap(Facts facts, Settings settings) {
    faults = new MapFaults(facts, settings::offloadsConcurrent);
  }

  @Override
  public List<Finding> check(Procedure procedure) {
    List<Finding> findings = new ArrayList<>();
    for (MapFault fault : faults.of(procedure)) {
      findings.add(finding(fault));
    }
    return findings;
  }

  private static Finding finding(MapFault fault) {
    Point cause = fault.cause();
    Set<String> aliases = new LinkedHashSet<>();
    Set<Span> constructs = new LinkedHashSet<>();
    Set<Span> shown = new LinkedHashSet<>(List.of(cause.span()));
    List<Label> related = new ArrayList<>();
    List<List<Label>> flows = new ArrayList<>();
    for (Point point : fault.points()) {
      aliases.add(point.name());
      if (point.construct() != null) {
        constructs.add(point.construct().span());
      }
      if (shown.add(point.span())) {
        related.add(label(fault, point));
      }
      if (!point.path().isEmpty() && !(point.stmt() instanceof Stmt.Omp)) {
        flows.add(flow(fault, point));
      }
    }
    aliases.remove(cause.name());
    Level level = level(fault);
    return new Finding(
        Rule.DEVICE_MAP,
        level,
        message(fault, "'" + cause.name() + "'"),
        cause.name(),
        List.copyOf(aliases),
        cause.procedure().name(),
        label(fault, cause),
        related,
        flows,
        advice(fault, cause.name()),
        List.of(),
        level == Level.NOTE ? List.of() : List.copyOf(constructs));
  }

  private static Level level(MapFault fault) {
    if (fault.isProbe()) {

      return Level.NOTE;
    }
    return fault.kind() == Kind.ALLOCATABLE_NOT_MAPPED ? Level.WARNING : Level.ERROR;
  }

  private static String message(MapFault fault, String name) {
    String reader = fault.onDevice() ? "the device" : "the host";
    String other = fault.onDevice() ? "the host" : "the device";
    return switch (fault.kind()) {
      case NOT_UPDATED ->
          reader
              + " reads a stale "
              + name
              + ", because nothing copies over what "
              + other
              + " wrote";
      case NOT_COPIED_BACK ->
          "what the device writes to "
              + name
              + " is lost, because its mapping ends without copying it back";
      case OVERWRITTEN ->
          reader
              + " reads a stale "
              + name
              + ", because "
              + other
              + "'s older copy replaces what it wrote";
      case NOT_COPIED_IN ->
          fault.onDevice()
              ? "the device reads " + name + " undefined, because its mapping does not copy it in"
              : "the host reads parts of "
                  + name
                  + " that the device never set, because it is copied back but not in";
      case SCALAR_LEFT_BEHIND ->
          "what the device writes to "
              + name
              + " is lost, because a scalar with no map is firstprivate";
      case SECTION_TOO_SMALL ->
          "the device uses elements of " + name + " outside the mapped section";
      case POINTER_NOT_MAPPED ->
          "the device uses "
              + name
              + ", but mapping an object does not map what its pointers point at";
      case ALLOCATABLE_NOT_MAPPED ->
          "the device uses "
              + name
              + ", but not every compiler maps an allocatable component that no clause lists";
    };
  }

  private static Label label(MapFault fault, Point point) {
    String text =
        switch (point.role()) {
          case USE -> useText(fault, point);
          case WRITE ->
              point.construct() == null
                  ? "only the host's copy is written"
                  : "only the device's copy is written";
          case MAPPING ->
              fault.kind() == Kind.NOT_COPIED_IN
                  ? "allocated on the device with no value"
                  : "mapped here";
          case MISS -> missText(fault, point);
        };
    return new Label(point.span(), text);
  }

  private static String useText(MapFault fault, Point use) {
    if (use.stmt() instanceof Stmt.Return) {
      return "returned to the caller";
    }
    String verb =
        fault.point(MapFault.Role.WRITE) != null || fault.kind() == Kind.NOT_COPIED_IN
            ? "read"
            : "used";
    return verb + (use.construct() != null ? " on the device" : " on the host");
  }

  private static String missText(MapFault fault, Point miss) {
    if (fault.kind() == Kind.NOT_COPIED_BACK) {
      return "the device's copy is dropped at the end of this mapping";
    }
    return miss.copies() ? "copied here" : "copies nothing, because the data is already mapped";
  }

  private static List<Label> flow(MapFault fault, Point point) {
    List<Label> flow = new ArrayList<>();
    for (CallGraph.Step step : point.path()) {
      flow.add(Flows.call(step.site().call(), step.callee()));
    }
    flow.add(label(fault, point));
    return flow;
  }

  private static String advice(MapFault fault, String name) {
    String update = "'!$omp target update " + (fault.onDevice() ? "to(" : "from(") + name + ")'";
    return switch (fault.kind()) {
      case NOT_UPDATED -> "add " + update + " between the write and the read";
      case NOT_COPIED_BACK ->
          isAt(Leaf.TARGET_EXIT_DATA, fault.cause())
              ? "use 'map(from: " + name + ")' here"
              : "map '"
                  + name
                  + "' as 'tofrom', or as 'from' if the device needs none of the host's values";
      case OVERWRITTEN ->
          "after the write, copy '" + name + "' to the other side with '!$omp target update'";
      case NOT_COPIED_IN ->
          "map '"
              + name
              + "' as "
              + (isAt(Leaf.TARGET_ENTER_DATA, fault.cause()) ? "'to'" : "'to' or 'tofrom'")
              + ", or set it on the device before it is read";
      case SCALAR_LEFT_BEHIND ->
          "add 'map(tofrom: "
              + name
              + ")' to the target construct, with a reduction if several threads accumulate into it; if it is scratch, make it private";
      case SECTION_TOO_SMALL ->
          "widen the section to all that the device uses, or map the whole of '" + name + "'";
      case POINTER_NOT_MAPPED, ALLOCATABLE_NOT_MAPPED ->
          "list '" + name + "' itself in a map clause";
    };
  }

  private static boolean isAt(Leaf leaf, Point point) {
    return point.stmt() instanceof Stmt.Omp omp && omp.leaf() == leaf;
  }
}
