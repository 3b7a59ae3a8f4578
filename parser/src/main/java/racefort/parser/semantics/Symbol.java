package racefort.parser.semantics;

import java.util.List;
import racefort.ir.Variable;
import racefort.parser.grammar.FortranParser.ExprContext;

/** What a name stands for in a scope. */
interface Symbol {
  /** A ready-made variable: an associate name, a construct's index or a built-in constant. */
  record Named(Variable variable) implements Symbol {}

  /** A name imported from a module that is missing, or that is not seen to have it. */
  record Missing(String original, Variable variable) implements Symbol {}

  /** A procedure of an intrinsic module. */
  record BuiltIn(String name) implements Symbol {}

  /** A NAMELIST group; its members are looked up in its own scope. */
  record Namelist(Scope scope, List<String> members) implements Symbol {}

  /** A statement function's dummy argument, while one reference is being inlined. */
  record Substitute(ExprContext actual, Expressions caller) implements Symbol {}
}
