package dev.kubesim.engine.model.template;

import static dev.kubesim.engine.model.template.GoNil.NIL;

import com.google.common.base.CharMatcher;
import com.google.common.primitives.Doubles;
import dev.kubesim.engine.model.template.Syntax.Definition;
import dev.kubesim.engine.model.template.Syntax.Operand;
import dev.kubesim.engine.model.template.Syntax.Pipeline;
import dev.kubesim.engine.model.template.Syntax.Statement;
import dev.kubesim.engine.model.template.TemplateLexer.Token;
import dev.kubesim.engine.model.template.TemplateLexer.TokenType;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.GoStrings;
import dev.kubesim.engine.text.NotSimulatedException;
import dev.kubesim.engine.text.Strconv;
import dev.kubesim.engine.text.Texts;
import dev.kubesim.engine.text.Work;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;

/** A recursive-descent parser of Go templates. */
final class TemplateParser {
    private static final int MAX_NESTING = 100;

    private final Syntax.Source source;
    private final Set<String> functions;
    private final Work work;
    private final TemplateLexer lexer;
    private final Deque<Token> pushedBack = new ArrayDeque<>();
    private final Map<String, Definition> definitions = new TreeMap<>();
    private List<String> variables = new ArrayList<>(List.of("$"));
    private int lastOffset;
    private int actionOffset = -1;
    private int nesting;
    private int openRanges;

    /** The keyword at which the last list of statements stopped: "end", "else", or "" at the end of the text. */
    private String stoppedAt = "";

    private TemplateParser(Syntax.Source source, Set<String> functions, Work work) {
        this.source = source;
        this.functions = functions;
        this.work = work;
        this.lexer = new TemplateLexer(source.text());
    }

    /** What it defines, and its own statements under its own name. */
    static Map<String, Definition> parse(Syntax.Source source, Set<String> functions, Work work) {
        work.charge(500L + source.text().length());
        TemplateParser parser = new TemplateParser(source, functions, work);
        List<Statement> main = parser.statements();
        if (!parser.stoppedAt.isEmpty()) {
            throw parser.error("unexpected {{" + parser.stoppedAt + "}}");
        }
        parser.define(source.name(), main);
        return parser.definitions;
    }

    private List<Statement> statements() {
        List<Statement> statements = new ArrayList<>();
        for (Token token = next(); token.type() != TokenType.END; token = next()) {
            if (token.type() == TokenType.TEXT) {
                statements.add(new Syntax.Text(token.text()));
                continue;
            } else if (token.type() != TokenType.OPEN) {
                throw unexpected(token, "input");
            }
            actionOffset = token.offset();
            Token first = nextNonSpace();
            if (first.is("end") || first.is("else")) {
                if (first.is("end")
                        || (!peekNonSpace().is("if") && !peekNonSpace().is("with"))) {
                    expectClose(first.text());
                }
                stoppedAt = first.text();
                return statements;
            }
            statements.add(statement(first));
        }
        stoppedAt = "";
        return statements;
    }

    private Statement statement(Token first) {
        if (first.is("if") || first.is("with") || first.is("range")) {
            return branch(first.text());
        } else if (first.is("template") || first.is("block") || (first.is("define") && nesting == 0)) {
            return namedTemplate(first.text());
        } else if (first.is("break") || first.is("continue")) {
            expectClose("{{" + first.text() + "}}");
            if (openRanges == 0) {
                throw error("{{" + first.text() + "}} outside {{range}}");
            }
            return first.is("break") ? Syntax.Jump.BREAK : Syntax.Jump.CONTINUE;
        }
        pushedBack.push(first);
        return new Syntax.Action(pipeline("command", false));
    }

    private Statement branch(String keyword) {
        descend();
        int scope = variables.size();
        Pipeline pipeline = pipeline(keyword, false);
        int ranges = keyword.equals("range") ? 1 : 0;
        openRanges += ranges;
        List<Statement> body = block();
        openRanges -= ranges;
        List<Statement> otherwise = List.of();
        if (stoppedAt.equals("else") && ranges == 0 && peekNonSpace().is(keyword)) {
            otherwise = List.of(branch(next().text()));
        } else if (stoppedAt.equals("else")) {
            otherwise = block();
            if (!stoppedAt.equals("end")) {
                throw error("expected end; found {{else}}");
            }
        }
        variables.subList(scope, variables.size()).clear();
        nesting--;
        return new Syntax.Branch(keyword, pipeline, body, otherwise);
    }

    private List<Statement> block() {
        List<Statement> statements = statements();
        if (stoppedAt.isEmpty()) {
            throw error("unexpected EOF");
        }
        return statements;
    }

    private Statement namedTemplate(String keyword) {
        String context = keyword + " clause";
        Token quoted = nextNonSpace();
        if (quoted.type() != TokenType.STRING) {
            throw unexpected(quoted, context);
        }
        String name = unquote(quoted);
        Pipeline pipeline = null;
        if (keyword.equals("define")
                || (keyword.equals("template") && peekNonSpace().type() == TokenType.CLOSE)) {
            expectClose(context);
        } else {
            pipeline = pipeline(context, false);
        }
        if (!keyword.equals("template")) {
            define(name, ownBlock(context));
        }
        return keyword.equals("define") ? new Syntax.Text("") : new Syntax.Include(quoted.offset(), name, pipeline);
    }

    /** The body of a definition, which sees no variable or loop around it. */
    private List<Statement> ownBlock(String context) {
        descend();
        List<String> outerVariables = variables;
        int outerRanges = openRanges;
        variables = new ArrayList<>(List.of("$"));
        openRanges = 0;
        List<Statement> body = block();
        if (!stoppedAt.equals("end")) {
            throw error("unexpected {{else}} in " + context);
        }
        variables = outerVariables;
        openRanges = outerRanges;
        nesting--;
        return body;
    }

    private void define(String name, List<Statement> body) {
        Definition definition = new Definition(name, source, body);
        Definition earlier = definitions.get(name);
        work.charge(200L + (earlier == null ? 0 : source.text().length()));
        if (earlier == null || earlier.isEmpty()) {
            definitions.put(name, definition);
        } else if (!definition.isEmpty()) {
            throw error("template: multiple definition of template " + GoStrings.quote(name));
        }
    }

    private Pipeline pipeline(String context, boolean isParenthesized) {
        int offset = peekNonSpace().offset();
        List<String> targets = new ArrayList<>();
        boolean declares = readTargets(context, targets);
        List<Syntax.Command> commands = new ArrayList<>();
        while (!(isParenthesized ? peekNonSpace().is(")") : peekNonSpace().type() == TokenType.CLOSE)) {
            if (!startsOperand(peekNonSpace())) {
                throw unexpected(next(), context);
            }
            commands.add(command());
        }
        next();
        if (commands.isEmpty()) {
            throw error("missing value for " + context);
        }
        for (int stage = 1; stage < commands.size(); stage++) {
            if (isConstant(commands.get(stage).operands().get(0))) {
                throw error("non executable command in pipeline stage " + (stage + 1));
            }
        }
        return new Pipeline(offset, targets, declares, commands);
    }

    /** Reads "$a, $b :=" if it is there. False if it assigns to variables that exist. */
    private boolean readTargets(String context, List<String> targets) {
        while (peekNonSpace().type() == TokenType.VARIABLE) {
            Token variable = next();
            Token adjacent = peek();
            Token after = peekNonSpace();
            if (!after.is(":=") && !after.is("=") && !after.is(",")) {
                if (adjacent.type() == TokenType.SPACE) {
                    pushedBack.push(adjacent);
                }
                pushedBack.push(variable);
                break;
            }
            next();
            targets.add(variable.text());
            variables.add(variable.text());
            if (!after.is(",")) {
                return after.is(":=");
            } else if (!context.equals("range") || targets.size() > 1) {
                throw error("too many declarations in " + context);
            } else if (peekNonSpace().type() != TokenType.VARIABLE) {
                throw error("range can only initialize variables");
            }
        }
        return true;
    }

    private Syntax.Command command() {
        int offset = peekNonSpace().offset();
        List<Operand> operands = new ArrayList<>();
        while (true) {
            if (startsOperand(peekNonSpace())) {
                operands.add(operand());
            }
            Token token = next();
            if (token.type() == TokenType.CLOSE || token.is(")")) {
                pushedBack.push(token);
                return new Syntax.Command(offset, operands);
            } else if (token.is("|")) {
                return new Syntax.Command(offset, operands);
            } else if (token.type() != TokenType.SPACE) {
                throw unexpected(token, "operand");
            }
        }
    }

    private static boolean startsOperand(Token token) {
        return switch (token.type()) {
            case IDENTIFIER, FIELD, VARIABLE, STRING, CHARACTER, NUMBER -> true;
            default -> token.is(".") || token.is("(") || token.is("nil");
        };
    }

    private static boolean isConstant(Operand operand) {
        return operand instanceof Syntax.Literal || (operand instanceof Syntax.Variable variable && variable.isDot());
    }

    /** Go places a chain of fields at its second part. */
    private Operand operand() {
        Token first = next();
        List<String> names = new ArrayList<>();
        boolean isField = first.type() == TokenType.FIELD;
        Operand start = isField ? new Syntax.Variable(first.offset(), ".") : term(first);
        if (isField) {
            names.add(first.text().substring(1));
        } else if (peek().type() == TokenType.FIELD && isConstant(start)) {
            throw error("unexpected . after term " + GoStrings.quote(start.toString()));
        }
        int offset = peek().type() == TokenType.FIELD ? peek().offset() : first.offset();
        while (peek().type() == TokenType.FIELD) {
            names.add(next().text().substring(1));
        }
        return names.isEmpty() ? start : new Syntax.Fields(offset, start, names);
    }

    private Operand term(Token token) {
        String text = token.text();
        if (token.is("(")) {
            descend();
            Pipeline inner = pipeline("parenthesized pipeline", true);
            nesting--;
            return inner;
        } else if (token.is(".") || token.type() == TokenType.VARIABLE) {
            work.charge(variables.size() * (5 + text.length() / 8L));
            if (!token.is(".") && !variables.contains(text)) {
                throw error("undefined variable " + GoStrings.quote(text));
            }
            return new Syntax.Variable(token.offset(), text);
        } else if (token.type() != TokenType.IDENTIFIER || text.equals("true") || text.equals("false")) {
            return new Syntax.Literal(token.offset(), constant(token), text);
        } else if (text.equals("call") && !functions.contains(text)) {
            throw new NotSimulatedException("the template function call is not simulated");
        } else if (!functions.contains(text)) {
            throw error("function " + GoStrings.quote(text) + " not defined");
        }
        return new Syntax.Identifier(token.offset(), text);
    }

    private Object constant(Token token) {
        return switch (token.type()) {
            case STRING -> unquote(token);
            case NUMBER -> number(token.text());
            case CHARACTER -> {
                String character = unquote(token);
                if (Texts.length(character) != 1) {
                    throw error("malformed character constant: " + token.text());
                }
                yield GoInteger.of(character.codePointAt(0));
            }
            default -> token.is("nil") ? NIL : (Object) token.text().equals("true");
        };
    }

    private Object number(String text) {
        work.charge(500 + 50L * text.length());
        OptionalLong integer = Strconv.tryParseIntInAnyBase(text);
        if (integer.isPresent()) {
            return GoInteger.of(integer.getAsLong());
        }
        Double number = Doubles.tryParse(text.replace("_", ""));
        if (number == null || number.isInfinite()) {
            throw error("illegal number syntax: " + GoStrings.quote(text));
        } else if (CharMatcher.anyOf(".eEpP").matchesNoneOf(text)) {
            throw error("integer overflow: " + GoStrings.quote(text));
        }
        return number;
    }

    private String unquote(Token token) {
        String inner = token.text().substring(1, token.text().length() - 1);
        try {
            return token.text().startsWith("`") ? inner.replace("\r", "") : GoStrings.unescape(inner);
        } catch (BadInputException e) {
            throw error("invalid syntax");
        }
    }

    private void expectClose(String context) {
        Token token = nextNonSpace();
        if (token.type() != TokenType.CLOSE) {
            throw unexpected(token, context);
        }
    }

    private Token next() {
        if (!pushedBack.isEmpty()) {
            return pushedBack.pop();
        }
        Token token = lexer.next();
        work.charge(60 + (token.type() == TokenType.TEXT ? 0 : 5L * token.text().length()));
        lastOffset = token.offset();
        actionOffset = token.type() == TokenType.CLOSE ? -1 : actionOffset;
        return token;
    }

    private Token nextNonSpace() {
        Token token = next();
        return token.type() == TokenType.SPACE ? next() : token;
    }

    private Token peek() {
        Token token = next();
        pushedBack.push(token);
        return token;
    }

    private Token peekNonSpace() {
        Token token = nextNonSpace();
        pushedBack.push(token);
        return token;
    }

    private void descend() {
        if (++nesting > MAX_NESTING) {
            throw error("nested deeper than the limit of " + MAX_NESTING);
        }
    }

    private BadInputException unexpected(Token token, String context) {
        if (token.type() != TokenType.ERROR) {
            return error("unexpected " + token + " in " + context);
        } else if (actionOffset < 0 || source.lineAt(actionOffset) == source.lineAt(token.offset())) {
            return error(token.text());
        }
        return error(token.text() + (token.text().endsWith(" action") ? "" : " in action") + " started at "
                + source.name() + ":" + source.lineAt(actionOffset));
    }

    private BadInputException error(String problem) {
        return new BadInputException("template: " + source.name() + ":" + source.lineAt(lastOffset) + ": " + problem);
    }
}
