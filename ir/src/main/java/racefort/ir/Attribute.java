package racefort.ir;

/** What a declaration or a declarative directive says of a variable. */
public enum Attribute {
  ALLOCATABLE,
  POINTER,
  TARGET,
  PARAMETER,
  OPTIONAL,
  VALUE,
  VOLATILE,
  CONTIGUOUS,
  INTENT_IN,
  INTENT_OUT,
  INTENT_INOUT,
  ASSUMED_SIZE,
  ASSUMED_RANK,
  COARRAY,
  CRAY_POINTEE,
  /** Named by a SAVE attribute or statement, or covered by a bare SAVE. */
  SAVE,
  /** Given a first value by a DATA statement. */
  DATA,
  THREADPRIVATE,
  DECLARE_TARGET,
  /** Named in the link clause of DECLARE TARGET. */
  DECLARE_TARGET_LINK,
  /** Its declaration is not understood, so it may have any other attribute. */
  UNREAD
}
