package dev.kubesim.engine.shell.utility.awk;

import dev.kubesim.engine.shell.utility.awk.Code.Expression;
import dev.kubesim.engine.shell.utility.awk.Code.Outcome;
import dev.kubesim.engine.shell.utility.awk.Code.Statement;
import dev.kubesim.engine.text.Work;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Parses rules, functions and statements. */
final class ProgramParser {
    private static final Expression ALWAYS = awk -> Value.of(true);
    private static final Statement NOTHING = awk -> Outcome.NORMAL;

    private final Tokens tokens;
    private final ExpressionParser expressions;

    ProgramParser(String text, Work work) {
        tokens = new Tokens(text, work);
        expressions = new ExpressionParser(tokens);
    }

    Code parse() {
        List<Statement> begin = new ArrayList<>();
        List<Statement> end = new ArrayList<>();
        List<Code.Rule> rules = new ArrayList<>();
        Map<String, Code.Routine> functions = new TreeMap<>();
        for (skipTerminators(); !tokens.sees(""); skipTerminators()) {
            if (tokens.sees("BEGIN", "END")) {
                (tokens.next().equals("BEGIN") ? begin : end).add(block());
            } else if (tokens.take("function")) {
                functions.put(tokens.name(), new Code.Routine(parameters(), block()));
            } else {
                Expression pattern = tokens.sees("{") ? null : expressions.expression();
                Expression rangeEnd = tokens.take(",") ? expressions.expression() : null;
                rules.add(new Code.Rule(
                        pattern,
                        rangeEnd,
                        tokens.sees("{")
                                ? block()
                                : action(awk -> awk.channels().write(awk.line(List.of()), "", ""))));
            }
        }
        return new Code(begin, rules, end, functions, expressions.readsAhead, expressions.runsCommands);
    }

    private List<String> parameters() {
        List<String> names = new ArrayList<>();
        tokens.expect("(");
        while (!tokens.take(")")) {
            names.add(tokens.name());
            tokens.take(",");
        }
        tokens.skipNewlines();
        return names;
    }

    private Statement block() {
        tokens.expect("{");
        List<Statement> statements = new ArrayList<>();
        for (skipTerminators(); !tokens.take("}"); skipTerminators()) {
            statements.add(statement());
        }
        return awk -> awk.executeAll(statements);
    }

    private Statement statement() {
        tokens.skipNewlines();
        return tokens.nested(() -> {
            if (tokens.sees("{")) {
                return block();
            } else if (tokens.take("if")) {
                return ifStatement();
            } else if (tokens.take("while")) {
                return loop(condition(), statement(), NOTHING, false);
            } else if (tokens.take("do")) {
                Statement body = statement();
                skipTerminators();
                tokens.expect("while");
                return loop(condition(), body, NOTHING, true);
            } else if (tokens.take("for")) {
                return forStatement();
            }
            Statement simple = tokens.sees(";") ? NOTHING : simpleStatement();
            if (!tokens.take(";") && !tokens.sees("\n", "}")) {
                throw tokens.error();
            }
            return simple;
        });
    }

    private Statement ifStatement() {
        Expression condition = condition();
        Statement then = statement();
        skipTerminators();
        Statement otherwise = tokens.take("else") ? statement() : NOTHING;
        return awk -> {
            int part = awk.resumedPart().orElseGet(() -> awk.isTrue(condition) ? 0 : 1);
            return awk.executePart(part, part == 0 ? then : otherwise);
        };
    }

    private Statement forStatement() {
        tokens.expect("(");
        int start = tokens.position;
        String variable = tokens.next();
        if (tokens.take("in")) {
            String array = tokens.name();
            tokens.expect(")");
            return loopOverKeys(variable, array, statement());
        }
        tokens.position = start;
        Statement first = tokens.sees(";") ? NOTHING : simpleStatement();
        tokens.expect(";");
        Expression condition = tokens.sees(";") ? ALWAYS : expressions.expression();
        tokens.expect(";");
        Statement advance = tokens.sees(")") ? NOTHING : simpleStatement();
        tokens.expect(")");
        List<Statement> both = List.of(first, loop(condition, statement(), advance, false));
        return awk -> awk.executeAll(both);
    }

    private static Statement loopOverKeys(String variable, String array, Statement body) {
        return awk -> {
            Deque<String> keys = awk.keysLeft(array);
            List<Statement> round = List.of(action(inner -> inner.set(variable, Value.ofInput(keys.pop()))), body);
            try {
                return loop(inner -> Value.of(!keys.isEmpty()), inner -> inner.executeAll(round), NOTHING, false)
                        .execute(awk);
            } catch (Bookmark.Pause pause) {
                pause.bookmark.keys().push(keys);
                throw pause;
            }
        };
    }

    private static Statement loop(Expression condition, Statement body, Statement advance, boolean runsAtLeastOnce) {
        return awk -> {
            boolean goesOn = awk.resumedPart().isPresent() || runsAtLeastOnce || awk.isTrue(condition);
            while (goesOn) {
                Outcome outcome = awk.executePart(0, body);
                if (outcome == Outcome.BREAK || outcome == Outcome.RETURN) {
                    return outcome == Outcome.BREAK ? Outcome.NORMAL : outcome;
                }
                awk.execute(advance);
                goesOn = awk.isTrue(condition);
                if (goesOn) {
                    awk.pauseIfDue();
                }
            }
            return Outcome.NORMAL;
        };
    }

    private Statement simpleStatement() {
        if (tokens.sees("print", "printf")) {
            return print(tokens.next().equals("printf"));
        } else if (tokens.sees("break", "continue")) {
            Outcome outcome = tokens.next().equals("break") ? Outcome.BREAK : Outcome.CONTINUE;
            return awk -> outcome;
        } else if (tokens.take("next")) {
            return awk -> {
                throw new Evaluator.Jump(false);
            };
        } else if (tokens.take("exit")) {
            Expression code = optionalExpression();
            return action(awk -> awk.exit(code));
        } else if (tokens.take("return")) {
            Expression result = optionalExpression();
            return awk -> awk.returnWith(result == null ? Value.UNSET : awk.evaluate(result));
        } else if (tokens.take("delete")) {
            String array = tokens.name();
            List<Expression> subscripts = tokens.take("[") ? expressions.enclosed("]") : List.of();
            return action(
                    subscripts.isEmpty()
                            ? awk -> awk.array(array).clear()
                            : awk -> awk.array(array).remove(awk.key(subscripts)));
        }
        Expression expression = expressions.expression();
        return action(awk -> awk.evaluate(expression));
    }

    private Statement print(boolean isFormatted) {
        List<Expression> arguments = expressions.printArguments();
        String redirection = tokens.sees(">", ">>", "|") ? tokens.next() : "";
        Expression target = redirection.isEmpty() ? awk -> Value.UNSET : expressions.concatenation();
        expressions.runsCommands |= redirection.equals("|");
        return action(awk -> awk.channels()
                .write(
                        isFormatted
                                ? new Functions(awk, "sprintf", arguments)
                                        .call()
                                        .text()
                                : awk.line(arguments),
                        redirection,
                        awk.string(target)));
    }

    private @Nullable Expression optionalExpression() {
        return tokens.sees(";", "\n", "}") ? null : expressions.expression();
    }

    private Expression condition() {
        tokens.expect("(");
        Expression condition = expressions.expression();
        tokens.expect(")");
        return condition;
    }

    private static Statement action(Consumer<Evaluator> effect) {
        return awk -> {
            effect.accept(awk);
            return Outcome.NORMAL;
        };
    }

    private void skipTerminators() {
        while (tokens.sees(";", "\n")) {
            tokens.next();
        }
    }
}
