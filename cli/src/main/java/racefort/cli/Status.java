package racefort.cli;

/** How a run ends. */
enum Status {
  CLEAN(0),
  FOUND(1),
  FAILED(2);

  final int code;

  Status(int code) {
    this.code = code;
  }
}
