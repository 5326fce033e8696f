package dev.kubesim.engine.shell.syntax;

import dev.kubesim.engine.shell.syntax.Dialect.Feature;
import dev.kubesim.engine.text.NotSimulatedException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/** Parses the commands that start with a keyword or a bracket. */
final class CompoundParser {
    private static final Word ALL_ARGUMENTS =
            new Word(List.of(new Word.DoubleQuoted(List.of(Word.Parameter.named("@")))));

    private final Source in;
    private final Parser parser;
    private final WordParser words;

    CompoundParser(Source in, Parser parser, WordParser words) {
        this.in = in;
        this.parser = parser;
        this.words = words;
    }

    Optional<Command> compound() {
        if (in.has(Feature.ARITHMETIC_COMMANDS) && in.take("((")) {
            Optional<Word> expression = words.arithmetic();
            if (expression.isPresent()) {
                return expression.map(Command.Calculation::new);
            }
            in.position -= 2;
        }
        if (in.take("(")) {
            Command body = commands(")");
            expect(in.take(")"), ")");
            return Optional.of(new Command.Subshell(body));
        }
        String keyword = in.peekBareWord();
        Supplier<Command> rest = switch (keyword) {
            case "{" -> () -> commandsUntil("}");
            case "if" -> this::ifCommand;
            case "while", "until" ->
                () -> new Command.While(commandsUntil("do"), keyword.equals("until"), commandsUntil("done"));
            case "for" -> this::forCommand;
            case "case" -> this::caseCommand;
            case "[[" -> in.has(Feature.KEYWORDS) ? this::check : null;
            case "select", "coproc" -> in.has(Feature.KEYWORDS) ? () -> notSimulated(keyword) : null;
            default -> null;
        };
        return rest != null && in.take(keyword) ? Optional.of(rest.get()) : Optional.empty();
    }

    private static Command notSimulated(String keyword) {
        throw new NotSimulatedException(keyword + " is not simulated");
    }

    private Command commands(String closer) {
        Command body = parser.list(closer);
        expect(!body.equals(Command.NOTHING), in.isAtEnd() ? closer : "");
        return body;
    }

    private Command commandsUntil(String keyword) {
        Command body = commands(keyword);
        expect(parser.takeKeyword(keyword), keyword);
        return body;
    }

    private Command ifCommand() {
        List<Command.Branch> branches = new ArrayList<>();
        do {
            branches.add(new Command.Branch(commandsUntil("then"), commands("fi")));
        } while (parser.takeKeyword("elif"));
        Command otherwise = parser.takeKeyword("else") ? commands("fi") : Command.NOTHING;
        expect(parser.takeKeyword("fi"), "fi");
        return new Command.If(branches, otherwise);
    }

    private Command forCommand() {
        in.skipBlanks();
        if (in.has(Feature.ARITHMETIC_COMMANDS) && in.take("((")) {
            return new Command.CountingFor(loopExpression(";"), loopExpression(";"), loopExpression("))"), loopBody());
        }
        String variable = in.peekBareWord();
        if (!Names.isName(variable) || !in.take(variable)) {
            throw in.dialect.isBash() ? in.unexpected() : in.error("", "Bad for loop variable", false);
        }
        parser.skipNewlines();
        return new Command.For(variable, parser.takeKeyword("in") ? wordList() : List.of(ALL_ARGUMENTS), loopBody());
    }

    private Word loopExpression(String closer) {
        Word expression = words.arithmeticUntil(closer.charAt(0));
        expect(in.take(closer));
        return expression;
    }

    private List<Word> wordList() {
        List<Word> list = new ArrayList<>();
        for (in.skipBlanks(); words.seesWord(); in.skipBlanks()) {
            list.add(words.word());
        }
        return list;
    }

    private Command loopBody() {
        in.skipBlanks();
        in.take(";");
        parser.skipNewlines();
        if (in.dialect.isBash() && parser.takeKeyword("{")) {
            return commandsUntil("}");
        }
        expect(parser.takeKeyword("do"), "do");
        return commandsUntil("done");
    }

    private Command caseCommand() {
        Word subject = words.word();
        parser.skipNewlines();
        expect(parser.takeKeyword("in"), "in");
        List<Command.Clause> clauses = new ArrayList<>();
        for (parser.skipNewlines(); !parser.takeKeyword("esac"); parser.skipNewlines()) {
            in.take("(");
            List<Word> patterns = new ArrayList<>();
            do {
                patterns.add(words.word());
                in.skipBlanks();
            } while (in.take("|"));
            expect(in.take(")"), ")");
            Command body = parser.list(";;");
            String terminator =
                    in.takeAny(in.has(Feature.CASE_FALL_THROUGH) ? List.of(";;&", ";;", ";&") : List.of(";;"));
            expect(!terminator.isEmpty() || in.peekBareWord().equals("esac"), ";;");
            clauses.add(new Command.Clause(patterns, body, terminator.isEmpty() ? ";;" : terminator));
        }
        return new Command.Case(subject, clauses);
    }

    private Command check() {
        Conditional expression = disjunction();
        expect(parser.takeKeyword("]]"));
        return new Command.Check(expression);
    }

    private Conditional disjunction() {
        return in.nested(
                () -> joined("||", () -> joined("&&", this::primary, Conditional.All::new), Conditional.Any::new));
    }

    private Conditional joined(
            String operator, Supplier<Conditional> operand, Function<List<Conditional>, Conditional> join) {
        List<Conditional> operands = new ArrayList<>();
        do {
            operands.add(operand.get());
            parser.skipNewlines();
        } while (in.take(operator));
        return operands.size() == 1 ? operands.get(0) : join.apply(operands);
    }

    private Conditional primary() {
        parser.skipNewlines();
        if (parser.takeKeyword("!")) {
            return new Conditional.Not(in.nested(this::primary));
        } else if (in.take("(")) {
            Conditional inner = disjunction();
            expect(in.take(")"));
            return inner;
        }
        Word left = operand();
        in.skipBlanks();
        String operator = in.peek() == '<' || in.peek() == '>' ? String.valueOf(in.peek()) : in.peekBareWord();
        if (operator.equals("=~") && in.take(operator)) {
            return new Conditional.Binary(left, operator, words.regularExpression());
        } else if (Conditional.BINARY_OPERATORS.contains(operator) && in.take(operator)) {
            return new Conditional.Binary(left, operator, operand());
        }
        return left.plainText()
                .filter(Conditional.UNARY_OPERATORS::contains)
                .map(unary -> new Conditional.Unary(unary, operand()))
                .orElse(new Conditional.Unary("-n", left));
    }

    private Word operand() {
        in.skipBlanks();
        expect(!in.peekBareWord().equals("]]"));
        return words.word();
    }

    private void expect(boolean found) {
        expect(found, "");
    }

    private void expect(boolean found, String token) {
        if (!found) {
            throw in.unexpected(token);
        }
    }
}
