package dev.kubesim.engine.shell.interpreter;

import dev.kubesim.engine.shell.syntax.Conditional;
import dev.kubesim.engine.shell.syntax.Dialect;
import dev.kubesim.engine.shell.text.Glob;
import dev.kubesim.engine.shell.text.Numbers;
import dev.kubesim.engine.shell.text.Options;
import java.util.List;

/** {@code test} and {@code [}, and ash's {@code [[}. */
final class TestBuiltin implements Builtin {
    private static final int MAX_WORDS = 500;

    @Override
    public int run(Interpreter shell, BuiltinFrame call) {
        List<String> words = call.arguments();
        Dialect dialect = shell.dialect();
        if (call.name().startsWith("[")) {
            String closer = call.name().replace('[', ']');
            if (words.isEmpty() || !words.get(words.size() - 1).equals(closer)) {
                throw new Options.UsageException(dialect.isBash() ? "missing `]'" : "missing " + closer);
            }
            words = words.subList(0, words.size() - 1);
        }
        Evaluation evaluation = new Evaluation(shell, words, call.name().equals("[["));
        boolean holds = !words.isEmpty() && words.size() <= MAX_WORDS && evaluation.any();
        if (evaluation.next < words.size() && !dialect.isBash()) {
            String word = words.get(evaluation.next);
            throw new Options.UsageException(
                    evaluation.isBinary(word) && evaluation.next == words.size() - 1
                            ? word + ": argument expected"
                            : dialect.isDash()
                                    ? labelled(words.get(evaluation.lastOperand)) + "unexpected operator"
                                    : labelled(word) + "unknown operand");
        } else if (evaluation.next < words.size()) {
            throw new Options.UsageException(
                    switch (words.size()) {
                        case 2 -> words.get(0) + ": unary operator expected";
                        case 3 -> words.get(1) + ": binary operator expected";
                        default -> "too many arguments";
                    });
        }
        return holds ? 0 : 1;
    }

    private static String labelled(String word) {
        return word.isEmpty() ? "" : word + ": ";
    }

    private static final class Evaluation {
        private final Conditionals tests;
        private final List<String> words;
        private final Interpreter shell;
        private final boolean isDoubled;
        private int next;
        private int lastOperand;

        Evaluation(Interpreter shell, List<String> words, boolean isDoubled) {
            this.shell = shell;
            this.tests = new Conditionals(shell);
            this.words = words;
            this.isDoubled = isDoubled;
        }

        boolean isBinary(String word) {
            return (isDoubled && word.equals("=~"))
                    || (Conditional.BINARY_OPERATORS.contains(word)
                            && !(word.equals("==") && shell.dialect().isDash()));
        }

        private boolean isUnary(String word) {
            return Conditional.UNARY_OPERATORS.contains(word)
                    && (shell.dialect().isBash() || !List.of("-a", "-o", "-v").contains(word));
        }

        private boolean binary(String left, String operator, String right) {
            if (isDoubled && operator.equals("=~")) {
                return tests.matches(left, right);
            } else if (isDoubled && operator.endsWith("=")) {
                return new Glob(right, shell.context).matches(left) != operator.equals("!=");
            }
            return tests.binary(left, operator, right, this::integer);
        }

        boolean any() {
            boolean holds = all();
            while (take(isDoubled ? "||" : "-o")) {
                holds |= all();
            }
            return holds;
        }

        private boolean all() {
            boolean holds = primary();
            while (take(isDoubled ? "&&" : "-a")) {
                holds &= primary();
            }
            return holds;
        }

        private boolean primary() {
            int left = words.size() - next;
            lastOperand = Math.min(next, words.size() - 1);
            if (left == 0 && shell.dialect().isDash()) {
                return false;
            } else if (left == 0) {
                throw new Options.UsageException("argument expected");
            } else if (left >= 3 && isBinary(words.get(next + 1))) {
                next += 3;
                return binary(words.get(next - 3), words.get(next - 2), words.get(next - 1));
            } else if (left >= 2 && take("!")) {
                return !primary();
            } else if (left >= 3 && take("(")) {
                boolean holds = any();
                if (!take(")")) {
                    throw new Options.UsageException("`)' expected");
                }
                return holds;
            } else if (left >= 2 && isUnary(words.get(next))) {
                next += 2;
                return tests.unary(words.get(next - 2), words.get(next - 1));
            }
            return !words.get(next++).isEmpty();
        }

        private boolean take(String word) {
            boolean found = next < words.size() && words.get(next).equals(word);
            next += found ? 1 : 0;
            return found;
        }

        private long integer(String text) {
            return Numbers.integer(text)
                    .orElseThrow(() -> new Options.UsageException(shell.dialect()
                            .choose(
                                    text + ": integer expression expected",
                                    labelled(text) + "bad number",
                                    "Illegal number: " + text)));
        }
    }
}
