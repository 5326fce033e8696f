package dev.kubesim.engine.shell.syntax;

import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableMap;
import dev.kubesim.engine.shell.syntax.Dialect.Feature;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;

/** Parses redirections, and reads here-documents when their line has ended. */
final class RedirectParser {
    private static final ImmutableMap<String, Redirect.Type> OPERATORS = ImmutableMap.<String, Redirect.Type>builder()
            .put("<<<", Redirect.Type.HERE_STRING)
            .put("<>", Redirect.Type.READ_WRITE)
            .put("<<-", Redirect.Type.HERE_DOCUMENT)
            .put("<<", Redirect.Type.HERE_DOCUMENT)
            .put("<&", Redirect.Type.DUPLICATE)
            .put("<", Redirect.Type.READ)
            .put("&>>", Redirect.Type.APPEND_BOTH)
            .put("&>", Redirect.Type.WRITE_BOTH)
            .put(">>", Redirect.Type.APPEND)
            .put(">&", Redirect.Type.DUPLICATE)
            .put(">|", Redirect.Type.OVERWRITE)
            .put(">", Redirect.Type.WRITE)
            .buildOrThrow();

    private record Unread(
            Redirect.Target target, String delimiter, boolean isLiteral, boolean stripsTabs, int operatorAt) {}

    private final Source in;
    private final Parser parser;
    private final WordParser words;
    private final Deque<Unread> unread = new ArrayDeque<>();
    private boolean hasUnterminatedDocument;

    RedirectParser(Source in, Parser parser, WordParser words) {
        this.in = in;
        this.parser = parser;
        this.words = words;
    }

    Optional<Redirect> redirect() {
        in.skipBlanks();
        int start = in.position;
        String number = in.takeWhile(Names::isDigit);
        String operator = words.seesProcessSubstitution() ? "" : operator();
        Redirect.Type type = OPERATORS.get(operator);
        if (type == null
                || number.length() > (in.dialect.isDash() ? 1 : 2)
                || (!number.isEmpty() && operator.startsWith("&"))) {
            in.position = start;
            return Optional.empty();
        }
        in.skipBlanks();
        if (in.isAtEnd()) {
            String dash = in.dialect.isDash() ? "end of file unexpected" : "unexpected end of file";
            throw in.error("syntax error near unexpected token `newline'", dash, false);
        }
        int wordStart = in.position;
        Redirect.Target target = new Redirect.Target();
        target.word = words.word();
        if (type == Redirect.Type.HERE_DOCUMENT) {
            String written = in.text.substring(wordStart, in.position);
            String delimiter = CharMatcher.anyOf("'\"\\").removeFrom(written);
            unread.add(new Unread(target, delimiter, !delimiter.equals(written), operator.equals("<<-"), start));
        } else if (type == Redirect.Type.DUPLICATE
                && !in.has(Feature.REDIRECT_BOTH)
                && target.word
                        .plainText()
                        .filter(text -> !text.matches("[0-9-]"))
                        .isPresent()) {
            throw in.error("", "Bad fd number", false);
        }
        int descriptor = !number.isEmpty() ? Integer.parseInt(number) : operator.startsWith("<") ? 0 : 1;
        return Optional.of(new Redirect(descriptor, type, target));
    }

    private String operator() {
        if (in.sees("<<<") && !in.has(Feature.HERE_STRINGS)) {
            return in.takeAny(List.of("<<"));
        }
        return in.peek() == '&' && !in.has(Feature.REDIRECT_BOTH)
                ? ""
                : in.takeAny(OPERATORS.keySet().asList());
    }

    /** Call it just after a newline, or at the end. */
    void readHereDocuments() {
        while (!unread.isEmpty()) {
            Unread document = unread.removeFirst();
            int start = in.position;
            String body = readBody(document);
            if (in.outline != null) {
                int lastLine = in.text.lastIndexOf('\n', in.position - 2) + 1;
                in.outline.addDocument(
                        document.operatorAt(),
                        new ScriptOutline.Document(
                                new ScriptOutline.Span(start, Math.max(start, lastLine)),
                                new ScriptOutline.Span(start, in.position)));
            }
            document.target().word = document.isLiteral()
                    ? new Word(List.of(new Word.Literal(body, true)))
                    : in.nested(() -> parser.within(body).hereDocument());
        }
    }

    boolean hasUnterminatedDocument() {
        return hasUnterminatedDocument;
    }

    private String readBody(Unread document) {
        StringBuilder body = new StringBuilder();
        while (!in.isAtEnd()) {
            in.takeWhile(c -> c == '\t' && document.stripsTabs());
            String line = in.takeWhile(c -> c != '\n');
            in.next();
            if (line.equals(document.delimiter())) {
                return body.toString();
            }
            body.append(line).append('\n');
        }
        hasUnterminatedDocument = true;
        return body.toString();
    }
}
