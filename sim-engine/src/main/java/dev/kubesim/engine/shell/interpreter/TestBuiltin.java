package dev.kubesim.engine.shell.interpreter;

import dev.kubesim.engine.shell.syntax.Conditional;
import dev.kubesim.engine.shell.text.Numbers;
import dev.kubesim.engine.shell.text.Options;
import java.util.List;

/** {@code test} and {@code [}. */
final class TestBuiltin implements Builtin {
    private static final int MAX_WORDS = 500;

    @Override
    public int run(Interpreter shell, BuiltinFrame call) {
        List<String> words = call.arguments();
        if (call.name().equals("[")) {
            if (words.isEmpty() || !words.get(words.size() - 1).equals("]")) {
                throw new Options.UsageException("missing `]'");
            }
            words = words.subList(0, words.size() - 1);
        }
        Evaluation evaluation = new Evaluation(new Conditionals(shell), words);
        boolean holds = !words.isEmpty() && words.size() <= MAX_WORDS && evaluation.any();
        if (evaluation.next < words.size()) {
            throw new Options.UsageException(
                    switch (words.size()) {
                        case 2 -> words.get(0) + ": unary operator expected";
                        case 3 -> words.get(1) + ": binary operator expected";
                        default -> "too many arguments";
                    });
        }
        return holds ? 0 : 1;
    }

    private static final class Evaluation {
        private final Conditionals tests;
        private final List<String> words;
        private int next;

        Evaluation(Conditionals tests, List<String> words) {
            this.tests = tests;
            this.words = words;
        }

        boolean any() {
            boolean holds = all();
            while (take("-o")) {
                holds |= all();
            }
            return holds;
        }

        private boolean all() {
            boolean holds = primary();
            while (take("-a")) {
                holds &= primary();
            }
            return holds;
        }

        private boolean primary() {
            int left = words.size() - next;
            if (left == 0) {
                throw new Options.UsageException("argument expected");
            } else if (left >= 3 && Conditional.BINARY_OPERATORS.contains(words.get(next + 1))) {
                next += 3;
                return tests.binary(words.get(next - 3), words.get(next - 2), words.get(next - 1), Evaluation::integer);
            } else if (left >= 2 && take("!")) {
                return !primary();
            } else if (left >= 3 && take("(")) {
                boolean holds = any();
                if (!take(")")) {
                    throw new Options.UsageException("`)' expected");
                }
                return holds;
            } else if (left >= 2 && Conditional.UNARY_OPERATORS.contains(words.get(next))) {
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

        private static long integer(String text) {
            return Numbers.integer(text)
                    .orElseThrow(() -> new Options.UsageException(text + ": integer expression expected"));
        }
    }
}
