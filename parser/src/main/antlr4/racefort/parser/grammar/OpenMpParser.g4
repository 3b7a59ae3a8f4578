/*
 * One OpenMP 5.2 directive, after its sentinel. A caller takes one head and then one clause at a
 * time, so that a fault costs neither the directive's name nor the clauses before it. Every choice
 * needs one token of lookahead.
 *
 * DirectiveTokens makes the tokens. Clauses with the same syntax share a token type, and an ITEM is
 * all the text between a clause's own commas and colons: a Fortran expression or a modifier.
 */
parser grammar OpenMpParser;

tokens {
  ALLOCATE, ALLOCATORS, ASSUME, ASSUMES, ATOMIC, BARRIER, BEGIN, CANCEL, CANCELLATION, CRITICAL,
  DATA, DECLARE, DEPOBJ, DISPATCH, DISTRIBUTE, DO, END, ENTER, ERROR, EXIT, FLUSH, INTEROP, LOOP,
  MAPPER, MASKED, MASTER, METADIRECTIVE, NOTHING, ORDERED, PARALLEL, POINT, REDUCTION, REQUIRES,
  SCAN, SCOPE, SECTION, SECTIONS, SIMD, SINGLE, TARGET, TASK, TASKGROUP, TASKLOOP, TASKWAIT,
  TASKYIELD, TEAMS, THREADPRIVATE, TILE, UNROLL, UPDATE, VARIANT, WORKSHARE,
  FLAG_CLAUSE, LIST_CLAUSE, STEP_CLAUSE, VALUE_CLAUSE, WORD_CLAUSE, SCHEDULE_CLAUSE, OPAQUE_CLAUSE,
  UNKNOWN_WORD, OPEN, CLOSE, COMMA, COLON, ITEM, STRAY
}

head
  : (BEGIN | END)? (executable | inert | variable | declarative)
  ;

executable
  : TARGET (DATA | (ENTER | EXIT) DATA | UPDATE | teams | parallel | SIMD | LOOP)?
  | teams
  | distribute
  | parallel
  | masked
  | taskloop
  | DO SIMD?
  | SIMD | LOOP | SECTIONS | SECTION | SINGLE | WORKSHARE | SCOPE | TASK | TASKGROUP
  | CRITICAL | ATOMIC | ORDERED | BARRIER | TASKWAIT | FLUSH | SCAN
  ;

teams      : TEAMS (distribute | LOOP)? ;
distribute : DISTRIBUTE (PARALLEL DO)? SIMD? ;
parallel   : PARALLEL (DO SIMD? | LOOP | SECTIONS | WORKSHARE | SINGLE | masked)? ;
masked     : (MASKED | MASTER) taskloop? ;
taskloop   : TASKLOOP SIMD? ;

// Executable, but they neither share work nor order it.
inert
  : (CANCEL | CANCELLATION POINT) (PARALLEL | DO | SECTIONS | TASKGROUP)
  | TASKYIELD | DEPOBJ | INTEROP
  ;

// What they do is chosen by the compiler or at run time.
variable
  : METADIRECTIVE | DISPATCH
  ;

declarative
  : DECLARE (TARGET | SIMD | REDUCTION anyArguments | MAPPER anyArguments | VARIANT anyArguments?)
  | THREADPRIVATE | REQUIRES | ALLOCATE | ALLOCATORS | ASSUME | ASSUMES | NOTHING | ERROR
  | TILE | UNROLL
  ;

clause
  : COMMA? clauseBody
  ;

clauseBody
  : (FLAG_CLAUSE | UPDATE | SIMD)                                               # flagClause
  | (LIST_CLAUSE | REDUCTION | ALLOCATE | ENTER) OPEN items (COLON items?)? CLOSE # listClause
  | STEP_CLAUSE OPEN items (COLON items)? CLOSE                                 # stepClause
  | VALUE_CLAUSE OPEN items (COLON items)? CLOSE                                # valueClause
  | ORDERED (OPEN items CLOSE)?                                                 # orderedClause
  | WORD_CLAUSE OPEN items (COLON items)? CLOSE                                 # wordClause
  | SCHEDULE_CLAUSE OPEN items (COLON items)? CLOSE                             # scheduleClause
  | OPAQUE_CLAUSE anyArguments                                                  # opaqueClause
  | UNKNOWN_WORD anyArguments?                                                  # unknownClause
  | OPEN items CLOSE                                                            # bareArguments
  ;

items        : ITEM (COMMA ITEM)* ;
anyArguments : OPEN (ITEM | COMMA | COLON)* CLOSE ;
