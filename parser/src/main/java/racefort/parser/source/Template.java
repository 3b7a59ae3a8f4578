package racefort.parser.source;

import java.util.List;
import racefort.ir.Span;
import racefort.parser.python.Term;

/** A piece of a fypp template. */
sealed interface Template {
  Span span();

  /** Plain text, with its line ends. */
  record Text(Span span) implements Template {}

  /** {@code ${value}$}, or with {@code wholeLine} set {@code $: value}. */
  record Substitution(Term value, String source, boolean wholeLine, Span span)
      implements Template {}

  /** {@code @{name(arguments)}@}, or with {@code wholeLine} set {@code @:name(arguments)}. */
  record DirectCall(String source, boolean wholeLine, Span span) implements Template {}

  /** One branch of a Choice; the condition of {@code #:else} is {@code True}. */
  record Branch(Term condition, List<Template> body) {}

  /** {@code #:if}. */
  record Choice(List<Branch> branches, Span span) implements Template {}

  /** {@code #:for}. */
  record Loop(Term target, Term source, List<Template> body, Span span) implements Template {}

  /** {@code #:def}; the signature is read as a call. */
  record Definition(Term signature, List<Template> body, Span span) implements Template {}

  /** {@code #:call} or {@code #:block}. */
  record BlockCall(Term call, List<Template> body, Span span) implements Template {}

  /** {@code #:mute}. */
  record Mute(List<Template> body, Span span) implements Template {}

  /** {@code #:set}. */
  record Assignment(Term target, Term value, Span span) implements Template {}

  /** {@code #:del}. */
  record Deletion(Term target, Span span) implements Template {}

  /** {@code #:include}. */
  record Include(String name, Span span) implements Template {}
}
