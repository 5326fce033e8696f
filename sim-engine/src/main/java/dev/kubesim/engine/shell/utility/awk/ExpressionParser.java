package dev.kubesim.engine.shell.utility.awk;

import com.google.common.collect.ImmutableSet;
import dev.kubesim.engine.shell.syntax.Names;
import dev.kubesim.engine.shell.text.Escapes;
import dev.kubesim.engine.shell.text.Numbers;
import dev.kubesim.engine.shell.utility.awk.Code.Assignable;
import dev.kubesim.engine.shell.utility.awk.Code.Expression;
import dev.kubesim.engine.text.BadInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Parses expressions, from the loosest operator to the tightest. */
final class ExpressionParser {
    private static final ImmutableSet<String> KEYWORDS = ImmutableSet.of(
            "BEGIN",
            "END",
            "break",
            "continue",
            "delete",
            "do",
            "else",
            "exit",
            "for",
            "function",
            "if",
            "in",
            "next",
            "print",
            "printf",
            "return",
            "while");

    private final Tokens tokens;

    /** Among the arguments of {@code print}, {@code >} and {@code |} redirect. */
    private boolean isInPrint;

    boolean readsAhead;
    boolean runsCommands;

    ExpressionParser(Tokens tokens) {
        this.tokens = tokens;
    }

    Expression expression() {
        return tokens.nested(this::assignment);
    }

    List<Expression> printArguments() {
        isInPrint = true;
        List<Expression> arguments = tokens.sees(";", "\n", "}", ">", ">>", "|", "") ? List.of() : list();
        isInPrint = false;
        return arguments.size() == 1 && arguments.get(0) instanceof Code.Grouped grouped ? grouped.items() : arguments;
    }

    /** A list up to and including its closing bracket. */
    List<Expression> enclosed(String closer) {
        boolean wasInPrint = isInPrint;
        isInPrint = false;
        List<Expression> items = tokens.sees(closer) ? List.of() : list();
        tokens.expect(closer);
        isInPrint = wasInPrint;
        return items;
    }

    private List<Expression> list() {
        List<Expression> items = new ArrayList<>(List.of(expression()));
        while (tokens.take(",")) {
            tokens.skipNewlines();
            items.add(expression());
        }
        return items;
    }

    private Expression assignment() {
        Expression left = logical("||", () -> logical("&&", this::membership));
        if (tokens.take("?")) {
            Expression ifTrue = expression();
            tokens.expect(":");
            Expression ifFalse = expression();
            return awk -> awk.evaluate(awk.isTrue(left) ? ifTrue : ifFalse);
        } else if (left instanceof Assignable target && tokens.sees("=", "+=", "-=", "*=", "/=", "%=", "^=", "**=")) {
            String operator = tokens.next().replace("=", "");
            tokens.skipNewlines();
            Expression right = expression();
            return awk -> {
                Value operand = awk.evaluate(right);
                Code.Place place = target.locate(awk);
                Value result = operator.isEmpty()
                        ? operand
                        : calculate(awk.charged(place.reader().get()), operator, operand);
                place.writer().accept(result);
                return result;
            };
        }
        return left;
    }

    private Expression logical(String operator, Supplier<Expression> operand) {
        List<Expression> operands = new ArrayList<>(List.of(operand.get()));
        while (tokens.take(operator)) {
            tokens.skipNewlines();
            operands.add(operand.get());
        }
        return operands.size() == 1
                ? operands.get(0)
                : awk -> Value.of(
                        operator.equals("||")
                                ? operands.stream().anyMatch(awk::isTrue)
                                : operands.stream().allMatch(awk::isTrue));
    }

    private Expression membership() {
        Expression key = match();
        if (!tokens.take("in")) {
            return key;
        }
        String array = tokens.name();
        return awk -> Value.of(awk.array(array).containsKey(awk.string(key)));
    }

    private Expression match() {
        Expression subject = comparison();
        if (!tokens.sees("~", "!~")) {
            return subject;
        }
        boolean wanted = tokens.next().equals("~");
        Expression pattern = comparison();
        return awk -> Value.of(awk.regex(pattern).isFoundIn(awk.string(subject)) == wanted);
    }

    private Expression comparison() {
        Expression left = commandInput(concatenation());
        if (!tokens.sees("<", "<=", "==", "!=", ">=") && (isInPrint || !tokens.sees(">"))) {
            return left;
        }
        String operator = tokens.next();
        Expression right = concatenation();
        return awk -> {
            int order = awk.evaluate(left).compare(awk.evaluate(right), awk.context());
            return Value.of(
                    operator.equals("!=") ? order != 0 : operator.contains(order < 0 ? "<" : order > 0 ? ">" : "="));
        };
    }

    private Expression commandInput(Expression command) {
        if (isInPrint || !tokens.take("|")) {
            return command;
        }
        tokens.expect("getline");
        runsCommands = true;
        Assignable target = optionalTarget();
        return awk -> awk.accept(awk.channels().readFromCommand(awk.string(command)), target);
    }

    Expression concatenation() {
        List<Expression> pieces = new ArrayList<>(List.of(sum()));
        while (tokens.sees("\"", "$", "(", "++", "--") || Numbers.isDecimal(tokens.peek()) || seesName()) {
            pieces.add(sum());
        }
        return pieces.size() == 1
                ? pieces.get(0)
                : awk -> Value.of(awk.join(pieces, "", value -> value.string(awk.context())));
    }

    private Expression sum() {
        return arithmetic(() -> arithmetic(this::unary, "*", "/", "%"), "+", "-");
    }

    private Expression arithmetic(Supplier<Expression> operand, String... operators) {
        Expression result = operand.get();
        while (tokens.sees(operators)) {
            result = binary(result, tokens.next(), operand.get());
        }
        return result;
    }

    private Expression unary() {
        if (tokens.sees("!", "-", "+")) {
            String operator = tokens.next();
            Expression operand = tokens.nested(this::unary);
            return operator.equals("!")
                    ? awk -> Value.of(!awk.isTrue(operand))
                    : binary(awk -> Value.UNSET, operator, operand);
        }
        Expression base = postfix();
        return tokens.sees("^", "**") ? binary(base, tokens.next(), tokens.nested(this::unary)) : base;
    }

    private Expression postfix() {
        Expression operand = primary();
        return operand instanceof Assignable target && tokens.sees("++", "--")
                ? increment(target, tokens.next(), true)
                : operand;
    }

    private Expression primary() {
        if (tokens.sees("\"")) {
            Value text = Value.of(
                    Escapes.FORMAT.apply(tokens.quoted().replace("\\/", "/")).text());
            return awk -> text;
        } else if (tokens.sees("/", "/=")) {
            return new Code.Pattern(tokens.quoted());
        } else if (Numbers.isDecimal(tokens.peek())) {
            Value number = Value.of(Numbers.leading(tokens.next()));
            return awk -> number;
        } else if (tokens.take("(")) {
            return new Code.Grouped(enclosed(")"));
        } else if (tokens.take("$")) {
            Expression index = tokens.nested(tokens.sees("-") ? this::unary : this::primary);
            return (Assignable)
                    awk -> awk.record().field((int) awk.evaluate(index).number());
        } else if (tokens.sees("++", "--")) {
            String operator = tokens.next();
            return increment(Optional.ofNullable(optionalTarget()).orElseThrow(tokens::error), operator, false);
        } else if (tokens.take("getline")) {
            return getline();
        } else if (!seesName()) {
            throw tokens.error();
        }
        return named(tokens.next());
    }

    private Expression named(String name) {
        if (Functions.exists(name)) {
            runsCommands |= name.equals("system");
            List<Expression> arguments = tokens.take("(") ? enclosed(")") : List.of();
            return awk -> new Functions(awk, name, arguments).call();
        } else if (tokens.touches('(') && tokens.take("(")) {
            List<Expression> arguments = enclosed(")");
            return awk -> awk.call(name, arguments);
        } else if (tokens.take("[")) {
            List<Expression> subscripts = enclosed("]");
            return (Assignable) awk -> awk.element(name, awk.key(subscripts));
        }
        return new Code.Name(name);
    }

    private Expression getline() {
        Assignable target = optionalTarget();
        if (tokens.take("<")) {
            Expression file = tokens.nested(this::primary);
            return awk -> awk.accept(awk.channels().readFromFile(awk.string(file)), target);
        }
        readsAhead = true;
        return awk -> awk.readNext(target);
    }

    private @Nullable Assignable optionalTarget() {
        if (!tokens.sees("$") && !seesName()) {
            return null;
        } else if (tokens.nested(this::primary) instanceof Assignable target) {
            return target;
        }
        throw tokens.error();
    }

    private boolean seesName() {
        return Names.isName(tokens.peek()) && !KEYWORDS.contains(tokens.peek());
    }

    private static Expression increment(Assignable target, String operator, boolean givesOld) {
        return awk -> {
            Code.Place place = target.locate(awk);
            double old = awk.charged(place.reader().get()).number();
            Value changed = Value.of(old + (operator.equals("++") ? 1 : -1));
            place.writer().accept(changed);
            return givesOld ? Value.of(old) : changed;
        };
    }

    private static Expression binary(Expression left, String operator, Expression right) {
        return awk -> calculate(awk.evaluate(left), operator, awk.evaluate(right));
    }

    private static Value calculate(Value leftValue, String operator, Value rightValue) {
        double left = leftValue.number();
        double right = rightValue.number();
        if (right == 0 && (operator.equals("/") || operator.equals("%"))) {
            throw new BadInputException("division by zero");
        }
        return Value.of(
                switch (operator) {
                    case "+" -> left + right;
                    case "-" -> left - right;
                    case "*" -> left * right;
                    case "/" -> left / right;
                    case "%" -> left % right;
                    default -> StrictMath.pow(left, right);
                });
    }
}
