package dev.kubesim.engine.verify.mutation;

import com.google.re2j.Pattern;
import dev.kubesim.engine.shell.syntax.ScriptOutline;
import dev.kubesim.engine.text.Texts;
import java.util.List;
import java.util.Optional;

/**
 * A value in a script's flags, arguments, patches or here-documents.
 *
 * @param keys the flag and the keys that lead to it; none for a bare argument
 * @param text a scalar's, or "{}" or "[]" for a block, whose span starts just after its key
 */
record Value(ScriptOutline.Span span, List<String> keys, String text) {
    private static final Pattern PORT = Pattern.compile("(?i).*port");
    private static final Pattern COUNT =
            Pattern.compile("(?i).*(replicas|available)|min|max|count|completions|parallelism");

    String key() {
        return keys.isEmpty() ? "" : keys.get(keys.size() - 1);
    }

    /** "limits.memory". The key before the last tells most values apart, unless it only says where they are. */
    String label() {
        return keys.size() > 1 && !List.of("metadata", "spec", "p", "patch").contains(keys.get(keys.size() - 2))
                ? keys.get(keys.size() - 2) + "." + key()
                : key();
    }

    /** What a mutant of it is named by. A number may be one of the scenario's variables, so its key stands for it. */
    String name() {
        if (keys.isEmpty()) {
            return text;
        }
        return amount().isPresent() || isBlock() ? label() : label() + "=" + Texts.truncate(text, 60, "");
    }

    boolean isBlock() {
        return text.equals("{}") || text.equals("[]");
    }

    Optional<Amount> amount() {
        return Amount.parse(text);
    }

    boolean isPort() {
        return PORT.matches(key()) && amount().isPresent();
    }

    boolean isCount() {
        return COUNT.matches(key());
    }
}
