package racefort.ir;

/**
 * A variable's place in storage that other names may reach too: COMMON or EQUIVALENCE.
 *
 * @param area {@code /name/} for a COMMON block, else a key unique to the equivalence set
 * @param position the member's number in its COMMON list, from 0
 * @param offset bytes from the start of the area, or -1 if unknown
 * @param size bytes taken, or -1 if unknown
 */
public record Overlay(String area, int position, long offset, long size) {
  public boolean isCommon() {
    return area.startsWith("/");
  }
}
