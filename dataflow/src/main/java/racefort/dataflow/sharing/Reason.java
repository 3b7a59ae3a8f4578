package racefort.dataflow.sharing;

/** Why a variable has its data-sharing attribute. */
public enum Reason {
  LISTED("listed in a clause"),
  OTHER_LEAF("left to another part of the combined construct"),
  DEFAULT_CLAUSE("by the default clause"),
  IMPLICIT("listed in no clause"),
  INHERITED("as in the enclosing context"),
  LOOP_INDEX("the index of the construct's loop"),
  SEQUENTIAL_INDEX("the index of a sequential loop inside"),
  DECLARED_INSIDE("declared inside the construct"),
  SAVED_INSIDE("declared inside the construct, but saved"),
  THREADPRIVATE("named in a threadprivate directive"),
  ASSOCIATE_NAME("an associate name, which keeps the storage of its selector"),
  ASSUMED_SIZE("an assumed-size array"),
  CRAY_POINTEE("a Cray pointee, which is shared like what it points at"),
  CONSTANT("not a variable that can change"),
  TASK_SHARED_OUTSIDE("shared by the team that creates the task"),
  TASK_PRIVATE_OUTSIDE("private where the task is created"),
  TASK_DUMMY("a dummy argument in an orphaned task"),
  TASK_LOCAL("a local variable in an orphaned task"),
  TARGET_SCALAR("a scalar on a target construct"),
  TARGET_MAPPED("mapped implicitly"),
  TARGET_RESULT("a result of the combined construct"),
  DEFAULTMAP("by the defaultmap clause"),
  DECLARE_TARGET("named in a declare target directive");

  private final String text;

  Reason(String text) {
    this.text = text;
  }

  public String text() {
    return text;
  }
}
