package racefort.parser.syntax;

import org.antlr.v4.runtime.Parser;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.TokenStream;
import org.antlr.v4.runtime.atn.ParserATNSimulator;
import org.antlr.v4.runtime.atn.PredictionMode;
import org.antlr.v4.runtime.dfa.DFA;
import org.antlr.v4.runtime.dfa.DFAState;

/** SLL prediction that skips ANTLR's bookkeeping where it has learnt that one token decides. */
final class QuickPrediction extends ParserATNSimulator {
  QuickPrediction(Parser parser) {
    super(
        parser,
        parser.getATN(),
        parser.getInterpreter().decisionToDFA,
        parser.getInterpreter().getSharedContextCache());
    setPredictionMode(PredictionMode.SLL);
  }

  @Override
  public int adaptivePredict(TokenStream input, int decision, ParserRuleContext outer) {
    DFA dfa = decisionToDFA[decision];
    DFAState start =
        dfa.isPrecedenceDfa() ? dfa.getPrecedenceStartState(parser.getPrecedence()) : dfa.s0;
    DFAState next = start == null ? null : getExistingTargetState(start, input.LA(1));
    return next != null && next.isAcceptState && next.predicates == null
        ? next.prediction
        : super.adaptivePredict(input, decision, outer);
  }
}
