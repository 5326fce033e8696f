package dev.kubesim.engine.program.postgres;

import dev.kubesim.engine.program.sql.Dialect;
import dev.kubesim.engine.program.sql.Lexer;
import dev.kubesim.engine.program.sql.Token;
import dev.kubesim.engine.text.NotSimulatedException;
import dev.kubesim.engine.text.Work;
import java.util.SortedMap;
import java.util.TreeMap;

/** What -v and \set have named, for :name, :'name' and :"name". */
final class PsqlVariables {
    private static final int MAX_VARIABLES = 100;
    private static final int MAX_ASSIGNMENT_LENGTH = 4096;
    private static final int MAX_EXPANDED_LENGTH = 1 << 20;

    private final SortedMap<String, String> values = new TreeMap<>();

    void set(String name, String value) {
        if (name.length() + value.length() > MAX_ASSIGNMENT_LENGTH
                || (values.size() == MAX_VARIABLES && !values.containsKey(name))) {
            throw new NotSimulatedException("more than " + MAX_VARIABLES + " variables, or one of more than "
                    + MAX_ASSIGNMENT_LENGTH + " characters, is not simulated");
        }
        values.put(name, value);
    }

    void unset(String name) {
        values.remove(name);
    }

    /** Outside quotes and comments. One that is not set stays as it is written. */
    String expand(String text, Work work) {
        if (values.isEmpty()) {
            return text;
        }
        StringBuilder result = new StringBuilder();
        int copied = 0;
        Lexer lexer = new Lexer(text, Dialect.POSTGRES, work);
        Token before = lexer.next();
        while (before.kind() != Token.Kind.END) {
            Token token = lexer.next();
            String name = token.kind() == Token.Kind.WORD ? text.substring(token.start(), token.end()) : token.text();
            String value = before.is(":") && token.start() == before.end() ? values.get(name) : null;
            if (value != null) {
                work.charge(10L * value.length());
                result.append(text, copied, before.start()).append(quoted(value, token.kind()));
                copied = token.end();
            }
            if (result.length() > MAX_EXPANDED_LENGTH) {
                throw new NotSimulatedException("a statement of more than 1 MiB is not simulated");
            }
            before = token;
        }
        return result.append(text, copied, text.length()).toString();
    }

    private static String quoted(String value, Token.Kind kind) {
        return switch (kind) {
            case STRING -> "'" + value.replace("'", "''") + "'";
            case QUOTED_NAME -> "\"" + value.replace("\"", "\"\"") + "\"";
            default -> value;
        };
    }
}
