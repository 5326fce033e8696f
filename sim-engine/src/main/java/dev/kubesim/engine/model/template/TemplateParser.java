package dev.kubesim.engine.model.template;

import com.google.common.base.CharMatcher;
import com.google.common.primitives.Doubles;
import com.google.common.primitives.Longs;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonNull;
import dev.kubesim.engine.model.JsonString;
import dev.kubesim.engine.model.template.Syntax.Operand;
import dev.kubesim.engine.model.template.Syntax.Pipeline;
import dev.kubesim.engine.model.template.Syntax.Statement;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.GoStrings;
import dev.kubesim.engine.text.NotSimulatedException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** A recursive-descent parser of Go templates. */
final class TemplateParser {
    private static final int MAX_NESTING = 100;
    private static final CharMatcher SPACE = CharMatcher.anyOf(" \t\r\n");

    private final String templateName;
    private final String text;
    private final Set<String> functions;
    private final Map<String, List<Statement>> definitions = new TreeMap<>();
    private final Set<String> variables = new TreeSet<>(List.of("$"));
    private int at;
    private int nesting;
    private int openRanges;

    /** The keyword at which the last list of statements stopped: "end", "else", or "" at the end of the text. */
    private String stoppedAt = "";

    private TemplateParser(String templateName, String text, Set<String> functions) {
        this.templateName = templateName;
        this.functions = functions;
        this.text = text;
    }

    /** The template's own statements are under the name "". */
    static Map<String, List<Statement>> parse(String templateName, String text, Set<String> functions) {
        TemplateParser parser = new TemplateParser(templateName, text, functions);
        List<Statement> main = parser.statements();
        if (!parser.stoppedAt.isEmpty()) {
            throw parser.error("unexpected {{" + parser.stoppedAt + "}}");
        }
        parser.definitions.put("", main);
        return parser.definitions;
    }

    private List<Statement> statements() {
        List<Statement> statements = new ArrayList<>();
        while (readText(statements)) {
            if (skip("/*")) {
                skipComment();
                continue;
            }
            skipSpace();
            int start = at;
            String keyword = word();
            if (keyword.equals("end") || keyword.equals("else")) {
                stoppedAt = keyword;
                return statements;
            }
            statements.add(statement(keyword, start));
        }
        stoppedAt = "";
        return statements;
    }

    /** Reads up to and over the next opening braces, if there are any. */
    private boolean readText(List<Statement> statements) {
        int open = text.indexOf("{{", at);
        String plain = text.substring(at, open < 0 ? text.length() : open);
        at = open < 0 ? text.length() : open + 2;
        if (at + 1 < text.length() && text.charAt(at) == '-' && SPACE.matches(text.charAt(at + 1))) {
            plain = SPACE.trimTrailingFrom(plain);
            at += 2;
        }
        statements.add(new Syntax.Text(plain));
        return open >= 0;
    }

    private void skipComment() {
        int end = text.indexOf("*/", at);
        if (end < 0) {
            throw error("unclosed comment");
        }
        at = end + 2;
        close();
    }

    private Statement statement(String keyword, int start) {
        switch (keyword) {
            case "if", "with", "range" -> {
                return branch(keyword);
            }
            case "define", "block", "template" -> {
                return namedTemplate(keyword);
            }
            case "break", "continue" -> {
                if (openRanges == 0) {
                    throw error("{{" + keyword + "}} outside {{range}}");
                }
                close();
                return keyword.equals("break") ? Syntax.Jump.BREAK : Syntax.Jump.CONTINUE;
            }
            default -> {
                at = start;
                Pipeline pipeline = pipeline("command");
                close();
                return new Syntax.Action(pipeline);
            }
        }
    }

    private Statement branch(String keyword) {
        descend();
        Pipeline pipeline = pipeline(keyword);
        close();
        int ranges = keyword.equals("range") ? 1 : 0;
        openRanges += ranges;
        List<Statement> body = statements();
        openRanges -= ranges;
        List<Statement> otherwise = List.of();
        skipSpace();
        if (!stoppedAt.equals("else")) {
            closeEnd();
        } else if (ranges == 0 && skip(keyword)) {
            otherwise = List.of(branch(keyword));
        } else {
            close();
            otherwise = statements();
            closeEnd();
        }
        nesting--;
        return new Syntax.Branch(keyword, pipeline, body, otherwise);
    }

    private Statement namedTemplate(String keyword) {
        skipSpace();
        if (!(term() instanceof Syntax.Literal literal)
                || literal.value().asText().isEmpty()) {
            throw error("a " + keyword + " clause needs a name in quotes");
        }
        String name = literal.value().asText();
        Pipeline pipeline = atClose() ? null : pipeline(keyword + " clause");
        close();
        if (!keyword.equals("template")) {
            descend();
            definitions.put(name, statements());
            closeEnd();
            nesting--;
        }
        return keyword.equals("define") ? new Syntax.Text("") : new Syntax.Include(name, pipeline);
    }

    private Pipeline pipeline(String context) {
        int start = at;
        List<String> targets = new ArrayList<>();
        do {
            skipSpace();
            targets.add(skip("$") ? "$" + word() : "");
            skipSpace();
        } while (skip(","));
        boolean declares = !targets.contains("") && skip(":=");
        if (!declares && (targets.contains("") || !skip("="))) {
            targets.clear();
            at = start;
        }
        variables.addAll(targets);
        List<Syntax.Command> commands = new ArrayList<>();
        do {
            commands.add(command(context));
        } while (skip("|"));
        return new Pipeline(targets, declares, commands);
    }

    private Syntax.Command command(String context) {
        skipSpace();
        int start = at;
        List<Operand> operands = new ArrayList<>();
        while (!atClose() && peek() != '|' && peek() != ')') {
            operands.add(operand());
        }
        if (operands.isEmpty()) {
            throw error("missing value for " + context);
        }
        return new Syntax.Command(operands, text.substring(start, at).strip(), start);
    }

    private Operand operand() {
        Operand start = atField() ? new Syntax.Variable(".") : term();
        List<String> names = new ArrayList<>();
        while (atField()) {
            at++;
            names.add(word());
        }
        char next = peek();
        if (!SPACE.matches(next) && next != '|' && next != ')' && !text.startsWith("}}", at)) {
            throw error(String.format(Locale.ROOT, "bad character U+%04X '%c'", (int) next, next));
        }
        return names.isEmpty() ? start : new Syntax.Fields(start, names);
    }

    private Operand term() {
        char first = peek();
        if (skip("(")) {
            descend();
            Pipeline inner = pipeline("parenthesized pipeline");
            nesting--;
            if (!skip(")")) {
                throw error("unclosed left paren");
            }
            return inner;
        } else if (skip(".")) {
            return new Syntax.Variable(".");
        } else if (skip("$")) {
            String name = "$" + word();
            if (!variables.contains(name)) {
                throw error("undefined variable " + GoStrings.quote(name));
            }
            return new Syntax.Variable(name);
        } else if (first == '"' || first == '`' || first == '\'') {
            return new Syntax.Literal(quoted(first));
        }
        return first == '-' || first == '+' || Character.isDigit(first) ? number() : identifier();
    }

    private Operand identifier() {
        String name = word();
        if (name.equals("true") || name.equals("false") || name.equals("nil")) {
            return new Syntax.Literal(name.equals("nil") ? JsonNull.NULL : Json.of(name.equals("true")));
        } else if (name.isEmpty()) {
            throw error("unexpected " + GoStrings.quote(String.valueOf(peek())) + " in command");
        } else if (!functions.contains(name)) {
            if (name.equals("js") || name.equals("call")) {
                throw new NotSimulatedException("the template function " + name + " is not simulated");
            }
            throw error("function " + GoStrings.quote(name) + " not defined");
        }
        return new Syntax.Function(name);
    }

    private Operand number() {
        int start = at++;
        do {
            word();
        } while (skip("."));
        String digits = text.substring(start, at);
        Number value = Longs.tryParse(digits);
        value = value != null ? value : Doubles.tryParse(digits);
        if (value == null) {
            throw error("bad number syntax: " + GoStrings.quote(digits));
        }
        return new Syntax.Literal(Json.of(value));
    }

    private Json quoted(char quote) {
        int start = ++at;
        while (at < text.length() && text.charAt(at) != quote) {
            at += text.charAt(at) == '\\' && quote != '`' ? 2 : 1;
        }
        if (at >= text.length()) {
            throw error("unterminated quoted string");
        }
        String raw = text.substring(start, at++);
        String value = quote == '`' ? raw : GoStrings.unescape(raw);
        return quote == '\'' && !value.isEmpty() ? Json.of(value.codePointAt(0)) : new JsonString(value);
    }

    private void closeEnd() {
        if (!stoppedAt.equals("end")) {
            throw error(stoppedAt.isEmpty() ? "unexpected EOF" : "expected end; found {{else}}");
        }
        close();
    }

    private void close() {
        if (!atClose()) {
            throw error("unexpected " + GoStrings.quote(String.valueOf(peek())) + " in action");
        }
        boolean trims = skip("-");
        at += 2;
        if (trims) {
            skipSpace();
        }
    }

    private boolean atClose() {
        skipSpace();
        return text.startsWith(peek() == '-' ? "-}}" : "}}", at);
    }

    private boolean atField() {
        return peek() == '.' && at + 1 < text.length() && isWordCharacter(text.charAt(at + 1));
    }

    private char peek() {
        if (at >= text.length()) {
            throw error("unclosed action");
        }
        return text.charAt(at);
    }

    private String word() {
        int start = at;
        while (at < text.length() && isWordCharacter(text.charAt(at))) {
            at++;
        }
        return text.substring(start, at);
    }

    private static boolean isWordCharacter(char c) {
        return c == '_' || Character.isLetterOrDigit(c);
    }

    private boolean skip(String expected) {
        boolean found = text.startsWith(expected, at);
        at += found ? expected.length() : 0;
        return found;
    }

    private void skipSpace() {
        while (at < text.length() && SPACE.matches(text.charAt(at))) {
            at++;
        }
    }

    private void descend() {
        if (++nesting > MAX_NESTING) {
            throw error("nested deeper than the limit of " + MAX_NESTING);
        }
    }

    private BadInputException error(String problem) {
        return new BadInputException("template: " + templateName + ":" + GoTemplate.lineAt(text, at) + ": " + problem);
    }
}
