package racefort.parser.syntax;

/** What a statement is, with the keywords that can start it; their blanks are optional. */
public enum StatementKind {
  PROGRAM(Role.STRUCTURE, "program"),
  MODULE(Role.STRUCTURE, "module"),
  SUBMODULE(Role.STRUCTURE, "submodule"),
  BLOCK_DATA(Role.STRUCTURE, "block data"),
  SUBROUTINE(Role.STRUCTURE),
  FUNCTION(Role.STRUCTURE),
  /** The body of a separate module procedure; in an interface block it is a PROCEDURE. */
  MODULE_PROCEDURE(Role.STRUCTURE, "module procedure"),
  CONTAINS(Role.STRUCTURE, "contains"),
  END(
      Role.STRUCTURE,
      "end,end program,end module,end submodule,end block data,end subroutine,end function,"
          + "end procedure"),

  ENTRY(Role.DECLARATION, "entry"),
  USE(Role.DECLARATION, "use"),
  IMPORT(Role.DECLARATION, "import"),
  IMPLICIT(Role.DECLARATION, "implicit"),
  PARAMETER(Role.DECLARATION, "parameter"),
  TYPE_DECLARATION(
      Role.DECLARATION,
      "integer,real,complex,logical,character,double precision,double complex,byte,type,class,"
          + "typeof,classof"),
  ATTRIBUTE(
      Role.DECLARATION,
      "allocatable,asynchronous,attributes,automatic,bind,codimension,contiguous,dimension,"
          + "external,intent,intrinsic,optional,pointer,protected,save,static,target,value,"
          + "virtual,volatile"),
  ACCESS(Role.DECLARATION, "public,private"),
  PROCEDURE(Role.DECLARATION, "procedure"),
  GENERIC(Role.DECLARATION, "generic"),
  FINAL(Role.DECLARATION, "final"),
  INTERFACE(Role.DECLARATION, "interface,abstract interface"),
  END_INTERFACE(Role.DECLARATION, "end interface"),
  TYPE_DEFINITION(Role.DECLARATION),
  END_TYPE(Role.DECLARATION, "end type"),
  ENUM(Role.DECLARATION, "enum,enumeration type"),
  ENUMERATOR(Role.DECLARATION, "enumerator"),
  COMMON(Role.DECLARATION, "common"),
  NAMELIST(Role.DECLARATION, "namelist"),
  EQUIVALENCE(Role.DECLARATION, "equivalence"),
  CRAY_POINTER(Role.DECLARATION),
  DATA(Role.DECLARATION, "data"),
  FORMAT(Role.DECLARATION, "format"),
  /** One that declares and touches nothing, such as the CONTAINS of a type. */
  MARKER(Role.DECLARATION, "sequence,end enum,end enumeration type"),
  DECLARATIVE_DIRECTIVE(Role.DECLARATION),

  ASSIGNMENT(Role.ACTION),
  CALL(Role.ACTION, "call"),
  ALLOCATE(Role.ACTION, "allocate"),
  DEALLOCATE(Role.ACTION, "deallocate"),
  NULLIFY(Role.ACTION, "nullify"),
  TRANSFER(
      Role.ACTION,
      "read,write,print,open,close,inquire,rewind,backspace,end file,flush,wait,accept,encode,"
          + "decode,rewrite,pause,sync all,sync images,sync memory,sync team,lock,unlock,"
          + "event post,event wait,notify wait,form team"),
  GO_TO(Role.ACTION, "go to"),
  ASSIGN_LABEL(Role.ACTION, "assign"),
  CYCLE(Role.ACTION, "cycle"),
  EXIT(Role.ACTION, "exit"),
  CONTINUE(Role.ACTION, "continue"),
  RETURN(Role.ACTION, "return"),
  STOP(Role.ACTION, "stop,error stop,fail image"),
  IF(Role.ACTION, "if"),
  ARITHMETIC_IF(Role.ACTION),
  WHERE(Role.ACTION, "where"),
  FORALL(Role.ACTION, "forall"),
  /** A template call or a statement past a limit, which the prescanner has reported. */
  SKIPPED(Role.ACTION),
  UNKNOWN(Role.ACTION),

  IF_THEN(Role.OPENING),
  DO(Role.OPENING, "do"),
  DO_WHILE(Role.OPENING),
  DO_CONCURRENT(Role.OPENING),
  SELECT_CASE(Role.OPENING, "select case"),
  /** Also SELECT RANK. */
  SELECT_TYPE(Role.OPENING, "select type,select rank"),
  WHERE_BLOCK(Role.OPENING),
  FORALL_BLOCK(Role.OPENING),
  ASSOCIATE(Role.OPENING, "associate"),
  BLOCK(Role.OPENING, "block"),
  IMAGE_BLOCK(Role.OPENING, "critical,change team"),
  DIRECTIVE(Role.OPENING),

  ELSE_IF(Role.CLOSING, "else if"),
  ELSE(Role.CLOSING, "else"),
  END_IF(Role.CLOSING, "end if"),
  END_DO(Role.CLOSING, "end do"),
  CASE(Role.CLOSING, "case"),
  TYPE_GUARD(Role.CLOSING, "type is,class is"),
  RANK_GUARD(Role.CLOSING, "rank"),
  DEFAULT_GUARD(Role.CLOSING, "case default,class default,rank default"),
  END_SELECT(Role.CLOSING, "end select"),
  ELSEWHERE(Role.CLOSING, "else where"),
  END_WHERE(Role.CLOSING, "end where"),
  END_FORALL(Role.CLOSING, "end forall"),
  END_ASSOCIATE(Role.CLOSING, "end associate"),
  END_BLOCK(Role.CLOSING, "end block"),
  END_IMAGE_BLOCK(Role.CLOSING, "end critical,end team");

  /** The part that a statement plays in its unit. */
  public enum Role {
    STRUCTURE,
    DECLARATION,
    ACTION,
    OPENING,
    /** Ends a block of a construct, and perhaps starts its next. */
    CLOSING
  }

  private final Role role;
  private final String keywords;

  StatementKind(Role role) {
    this(role, "");
  }

  StatementKind(Role role, String keywords) {
    this.role = role;
    this.keywords = keywords;
  }

  public Role role() {
    return role;
  }

  public boolean isExecutable() {
    return role != Role.STRUCTURE && role != Role.DECLARATION;
  }

  String[] keywords() {
    return keywords.isEmpty() ? new String[0] : keywords.split(",", -1);
  }

  /** For a closing statement, the END of the construct to which it belongs. */
  public StatementKind constructEnd() {
    return switch (this) {
      case ELSE_IF, ELSE -> END_IF;
      case CASE, TYPE_GUARD, RANK_GUARD, DEFAULT_GUARD -> END_SELECT;
      case ELSEWHERE -> END_WHERE;
      default -> this;
    };
  }
}
