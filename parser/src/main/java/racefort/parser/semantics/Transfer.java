package racefort.parser.semantics;

import java.util.ArrayList;
import java.util.List;
import racefort.ir.Expr;
import racefort.ir.Seq;
import racefort.ir.Span;
import racefort.ir.Stmt;
import racefort.ir.Type;
import racefort.parser.grammar.FortranParser;
import racefort.parser.grammar.FortranParser.ArgumentContext;
import racefort.parser.grammar.FortranParser.ExprContext;
import racefort.parser.grammar.FortranParser.GroupContext;
import racefort.parser.grammar.FortranParser.ShortTransferContext;
import racefort.parser.grammar.FortranParser.TransferContext;
import racefort.parser.syntax.Head;
import racefort.parser.syntax.Lexeme;
import racefort.parser.syntax.SyntaxFailure;

/** Lowers one I/O or image control statement to what it reads, defines and may jump to. */
final class Transfer {
  private final Head head;
  private final BodyReader reader;
  private final Expressions expressions;
  private final String keyword;
  private final boolean readsItems;
  private final List<Expr> inputs = new ArrayList<>();
  private final List<Expr> outputs = new ArrayList<>(0);
  private final List<Integer> labels = new ArrayList<>(0);
  private boolean formatted;

  Transfer(Head head, BodyReader reader, Expressions expressions) {
    this.head = head;
    this.reader = reader;
    this.expressions = expressions;
    this.keyword = head.keyword().equals("type") ? "print" : head.keyword();
    this.readsItems =
        keyword.equals("read") || keyword.equals("accept") || keyword.equals("decode");
  }

  void read(List<Stmt> out) {
    List<ExprContext> items;
    if (head.restStartsWith('(') && !keyword.equals("print")) {
      TransferContext tree = reader.parser.after(head).transfer();
      for (int at = 0; at < tree.control.items.size(); at++) {
        control(tree.control.items.get(at), at);
      }
      items = tree.items;
    } else {
      formatted = true;
      ShortTransferContext tree = reader.parser.after(head).shortTransfer();
      if (tree.first != null) {
        formatOrGroup(tree.first);
      }
      items = tree.items;
    }
    for (ExprContext item : items) {
      if (readsItems) {
        define(item, outputs);
      } else {
        inputs.add(expressions.value(item));
      }
    }
    Span span = head.span();
    out.add(new Stmt.Transfer(keyword, Seq.copyOf(inputs), Seq.copyOf(outputs), span));
    if (!items.isEmpty()) {
      String generic =
          (readsItems ? "read" : "write") + (formatted ? "(formatted)" : "(unformatted)");
      DefinedIo.add(generic, readsItems ? outputs : inputs, expressions.names, out);
    }
    if (!labels.isEmpty()) {
      out.add(new Stmt.Jump(Seq.copyOf(labels), null, true, span));
    }
  }

  private void control(ArgumentContext item, int position) {
    String key = item.key != null ? item.key.getText() : positionalKey(position);
    formatted |= key.equals("fmt");
    if (item.star != null) {
      return;
    }
    ExprContext value = Expressions.only(item);
    switch (key) {
      case "unit" -> {
        Expr unit = expressions.value(value);
        boolean internal = keyword.equals("write") && unit.type() instanceof Type.Text;
        (internal && unit instanceof Expr.Ref ? outputs : inputs).add(unit);
      }
      case "fmt", "nml" -> formatOrGroup(value);
      case "err", "end", "eor" -> {
        if (value.literal == null || value.literal.getType() != FortranParser.INTEGER) {
          throw new SyntaxFailure("expected a label");
        }
        labels.add(reader.jumps.target(value.literal));
      }
      case "iostat", "iomsg", "size", "newunit", "stat", "errmsg", "acquired_lock" ->
          define(value, outputs);
      case "id" -> add(value, keyword.equals("read") || keyword.equals("write"));
      case "file", "directory", "" -> add(value, false);
      default -> add(value, keyword.equals("inquire"));
    }
  }

  private String positionalKey(int position) {
    boolean defined =
        (position == 2 && keyword.equals("encode"))
            || (position == 1 && keyword.equals("form team"));
    if (defined) {
      return "stat";
    }
    return position == 0 ? "unit" : position == 1 ? "fmt" : "";
  }

  private void add(ExprContext value, boolean defined) {
    if (defined) {
      define(value, outputs);
    } else {
      inputs.add(expressions.value(value));
    }
  }

  private void formatOrGroup(ExprContext value) {
    String name = Expressions.plainName(value);
    if (name != null && expressions.names.find(name) instanceof Symbol.Namelist group) {
      for (String member : group.members()) {
        (readsItems ? outputs : inputs)
            .add(Designator.whole(member, Lexeme.span(value), group.scope()));
      }
    } else {
      inputs.add(expressions.value(value));
    }
  }

  private void define(ExprContext item, List<Expr> defined) {
    GroupContext group = item.inner;
    if (group == null) {
      defined.add(expressions.target(Expressions.designator(item)));
      return;
    }
    List<Expr> items = group.index == null ? defined : new ArrayList<>();
    for (ExprContext inner : group.items) {
      define(inner, items);
    }
    if (group.index != null) {
      Expr.Ref index = expressions.variable(group.index);
      defined.add(expressions.impliedDo(group, index, Seq.copyOf(items)));
    }
  }
}
