package racefort.parser.syntax;

import racefort.ir.Inventory;

/** Gives up on one statement. It is expected, so it has no stack trace. */
public final class SyntaxFailure extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final String reason;
  private final Inventory.Problem.Kind kind;

  public SyntaxFailure(String reason) {
    this(reason, Inventory.Problem.Kind.UNPARSED);
  }

  public SyntaxFailure(String reason, Inventory.Problem.Kind kind) {
    super(reason, null, false, false);
    this.reason = reason;
    this.kind = kind;
  }

  public static SyntaxFailure limit(String what, int limit) {
    return new SyntaxFailure(what + " past the limit of " + limit, Inventory.Problem.Kind.LIMIT);
  }

  public String reason() {
    return reason;
  }

  public Inventory.Problem.Kind kind() {
    return kind;
  }
}
