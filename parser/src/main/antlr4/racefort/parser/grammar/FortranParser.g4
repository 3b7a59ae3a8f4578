/*
 * One statement of Fortran 77 to 2023.
 *
 * Fortran reserves no words, so the Classifier reads a statement's leading keywords and picks the
 * start rule, which covers what follows them. Later keywords, such as attributes, are NAMEs that
 * lowering checks. The tokens come from StatementLexer: KEY is `name =` inside parentheses, and
 * `(/` and `/)` arrive as brackets.
 *
 * No parse tree is built; lowering reads the labelled fields. Nearly every decision is LL(1).
 */
parser grammar FortranParser;

options { tokenVocab = FortranTokens; }

// Executable statements

assignment : target=designator op=('=' | '=>') value=expr EOF ;

call : target=designator (launch=chevrons list=arguments?)? EOF ;

chevrons : '<<<' items+=argument (',' items+=argument)* '>>>' ;

// IF, ELSE IF, WHERE, DO WHILE and SELECT CASE.
condition : '(' value=expr ')' EOF ;

// RETURN's selector, ASSIGN's variable, or an expression in an OpenMP clause.
expression : value=expr EOF ;

arithmeticIf : '(' value=expr ')' targets=labels EOF ;

goTo
    : ( label=INTEGER
      | '(' targets=labels ')' ','? selector=expr
      | variable=NAME (','? '(' targets=labels ')')?
      ) EOF
    ;

labels : items+=INTEGER (',' items+=INTEGER)* ;

stopCode : code=expr? (',' NAME '=' quiet=expr)? EOF ;

countedLoop : index=designator '=' bounds=loopBounds EOF ;

loopBounds : first=expr ',' last=expr (',' step=expr)? ;

// DO CONCURRENT and FORALL.
concurrentHeader
    : '(' (type=typeSpec '::')? controls+=concurrentControl (',' controls+=concurrentControl)*
      (',' mask=expr)? ')' specs+=locality* EOF
    ;

concurrentControl : index=KEY first=expr ':' last=expr (':' step=expr)? ;

locality
    : name=NAME '(' (op=('+' | '*' | AND | OR | EQUIVALENCE | NAME) ':')?
      items+=designator (',' items+=designator)* ')'
    ;

// ASSOCIATE, SELECT TYPE and SELECT RANK.
associations : '(' items+=association (',' items+=association)* ')' EOF ;

association : (name=NAME '=>')? selector=expr ;

typeGuard : '(' type=typeSpec ')' NAME? EOF ;

// CASE, RANK and ELSEWHERE: a list and the construct's name.
guard : list=arguments? NAME? EOF ;

// DEALLOCATE, NULLIFY and PARAMETER.
parenthesized : list=arguments EOF ;

// The type before `::` has the shape of an expression.
allocation : '(' first=expr ('::' typed=expr)? (',' items+=argument)* ')' EOF ;

// I/O and image control with a control list.
transfer : control=arguments (','? items+=expr (',' items+=expr)*)? EOF ;

// PRINT, `read *, x`, `rewind 5`, `sync all`.
shortTransfer : (('*' | first=expr) (',' items+=expr)*)? EOF ;

// Declarations

// What follows SUBROUTINE, FUNCTION or ENTRY; the suffixes are RESULT and BIND.
signature : name=NAME ('*' size=length)? dummies=arguments? suffixes+=suffix* EOF ;

suffix : name=NAME list=arguments ;

resultType : type=typeSpec EOF ;

typeDeclaration : type=typeSpec list=entityList EOF ;

// Attribute, PROCEDURE, FINAL, ENUMERATOR and TYPE statements; the detail is as in `intent(in)`.
declaration : detail=arguments? list=entityList? EOF ;

// Without `::`, what looks like attributes are the entities of `character*8, a, b`.
// A name after an attribute can only be a macro that is not defined.
entityList
    : (',' attributes+=entity macro=NAME?)+ ('::' entities+=entity (',' entities+=entity)*)?
    | '::'? entities+=entity (',' entities+=entity)*
    ;

entity
    : name=NAME shape=arguments? coshape=coindex? ('*' size=length shape=arguments?)?
      ('=' value=expr | '=>' target=expr | data=dataValues)?
    | '/' block=NAME '/'
    ;

typeSpec : name=NAME (parameters=arguments | '*' size=length)? ;

length : digits=INTEGER | list=arguments ;

implicitRules : items+=implicitRule (',' items+=implicitRule)* EOF ;

// The last list holds the letters, as in `a-h`; one before it holds type parameters.
implicitRule : name=NAME ('*' size=length)? lists+=arguments* ;

use
    : (',' nature=NAME)? '::'? module=NAME
      (',' (only=NAME ':' list=useItems? | list=useItems))? EOF
    ;

useItems : items+=useItem (',' items+=useItem)* ;

useItem : local=genericSpec ('=>' original=genericSpec)? ;

// PUBLIC, PRIVATE, IMPORT and INTERFACE.
genericSpecs : (',' NAME ':'?)? '::'? (items+=genericSpec (',' items+=genericSpec)*)? EOF ;

generic : (',' access=NAME)? '::' spec=genericSpec '=>' names+=NAME (',' names+=NAME)* EOF ;

genericSpec
    : name=NAME
      ( '(' op=( '=' | '+' | '-' | '*' | '/' | '**' | '//' | RELATION | NOT | AND | OR
               | EQUIVALENCE | DEFINED | NAME ) ')' )?
    ;

// COMMON and NAMELIST.
namedGroups : items+=groupItem (','? items+=groupItem)* EOF ;

groupItem : name=NAME shape=arguments? | '/' block=NAME? '/' | '//' ;

// EQUIVALENCE and Cray pointers.
tuples : items+=arguments (','? items+=arguments)* EOF ;

dataSets : sets+=dataSet (','? sets+=dataSet)* EOF ;

dataSet : objects+=dataObject (',' objects+=dataObject)* dataValues ;

dataObject : variable=designator | loop=group ;

dataValues : '/' dataValue (',' dataValue)* '/' ;

dataValue : dataConstant ('*' dataConstant)? ;

dataConstant : ('+' | '-')? (INTEGER | REAL | STRING | BOZ | LOGICAL | designator | group) ;

// Expressions

expr
    : variable=designator
    | literal=(INTEGER | REAL | BOZ | LOGICAL)
    | literal=STRING substring=arguments?
    | inner=group
    | array=arrayConstructor
    | op=DEFINED right=expr
    | <assoc=right> left=expr op='**' right=expr
    | left=expr op=('*' | '/') right=expr
    | op=('+' | '-') right=expr
    | left=expr op=('+' | '-') right=expr
    | left=expr op='//' right=expr
    | left=expr op=RELATION right=expr
    | op=NOT right=expr
    | left=expr op=AND right=expr
    | left=expr op=OR right=expr
    | left=expr op=EQUIVALENCE right=expr
    | left=expr op=DEFINED right=expr
    ;

// A variable, a function reference or a structure constructor: only resolution can tell.
designator : name=NAME parts+=part* ;

part : list=arguments | '%' component=NAME | image=coindex ;

coindex : '[' items+=argument (',' items+=argument)* ']' ;

// Subscripts, actual arguments, bounds, type parameters and control lists.
arguments : '(' (items+=argument (',' items+=argument)*)? ')' ;

argument
    : key=KEY?
      ( value=expr rest=range?
      | rest=range
      | star='*' label=INTEGER?
      | anyRank='..'
      | '%' passing=NAME '(' value=expr ')'
      )
    ;

range : ':' (upper=expr | star='*')? (':' stride=expr)? | '::' stride=expr ;

// Parentheses, a complex constant, an implied DO or a conditional expression.
group
    : '(' items+=expr
      ( (',' items+=expr)* ((',' | typed='::') index=KEY bounds=loopBounds)?
      | ('?' choices+=expr ':' choices+=expr)+
      ) ')'
    ;

arrayConstructor
    : '[' (items+=expr (typed='::' items+=expr?)? (',' items+=expr)*)? ']'
    ;
