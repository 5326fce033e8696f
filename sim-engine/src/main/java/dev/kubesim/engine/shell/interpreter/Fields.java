package dev.kubesim.engine.shell.interpreter;

import dev.kubesim.engine.shell.process.Text;
import dev.kubesim.engine.shell.text.Glob;
import dev.kubesim.engine.text.Work;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Collects what a word expands to, splitting it into fields. Each is kept as a pattern: quoted parts are escaped. */
final class Fields {
    static final String DEFAULT_SEPARATORS = " \t\n";

    private final @Nullable String separators;
    private final Work work;
    private final List<String> patterns = new ArrayList<>();
    private final StringBuilder current = new StringBuilder();
    private boolean isStarted;
    private boolean endedAtBlank;

    /** Without separators, nothing is split. */
    Fields(@Nullable String separators, Work work) {
        this.work = work;
        this.separators = separators;
    }

    boolean splits() {
        return separators != null;
    }

    void addQuoted(String text) {
        int before = current.length();
        work.charge(20 + 3L * text.length());
        Glob.appendQuoted(text, current);
        work.charge(20L * (current.length() - before - text.length()));
        isStarted = true;
        Text.checkLength(current.length() / 2);
    }

    /** Unquoted text of the script: it may hold wildcards, but is not split. */
    void addPattern(String text) {
        work.charge(20 + 3L * text.length());
        current.append(text.replace("\\", "\\\\"));
        isStarted |= !text.isEmpty();
    }

    /** The result of an unquoted expansion. */
    void addExpanded(String text) {
        Text.checkLength((long) current.length() + text.length());
        if (separators == null) {
            addPattern(text);
            return;
        }
        work.charge(text.length() * (10L + separators.length() / 4));
        for (int index = 0; index < text.length(); index++) {
            char c = text.charAt(index);
            if (separators.indexOf(c) < 0) {
                current.append(c == '\\' ? "\\" : "").append(c);
                isStarted = true;
            } else if (DEFAULT_SEPARATORS.indexOf(c) >= 0) {
                endedAtBlank |= isStarted;
                endField();
            } else {
                // "a , b" has two fields, and "a,,b" three.
                isStarted |= !endedAtBlank;
                endedAtBlank = false;
                endField();
            }
        }
    }

    void endField() {
        if (isStarted) {
            work.charge(60);
            patterns.add(current.toString());
            current.setLength(0);
            isStarted = false;
        }
    }

    List<String> patterns() {
        endField();
        return patterns;
    }
}
