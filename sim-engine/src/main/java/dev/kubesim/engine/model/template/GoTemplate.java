package dev.kubesim.engine.model.template;

import com.google.common.base.CharMatcher;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.text.Work;
import java.util.List;
import java.util.Map;

/** A parsed template. Failures to parse or to run are {@link BadInputException}s in Go's words. */
public final class GoTemplate {
    /** The most actions and calls in one run. */
    static final int MAX_STEPS = 5_000_000;

    /** The most characters that one run may print or build. */
    static final int MAX_OUTPUT = 16 * 1024 * 1024;

    private final String source;
    private final Map<String, List<Syntax.Statement>> templates;

    private GoTemplate(String source) {
        this.source = source;
        this.templates = TemplateParser.parse(source);
    }

    public static GoTemplate parse(String source) {
        return new GoTemplate(source);
    }

    /** Appends as it goes, so what came before a failure is there to be shown. */
    public void run(Json data, boolean allowsMissingKeys, StringBuilder out, Work work) {
        new TemplateRun(source, templates, allowsMissingKeys, out, work).include("", data);
    }

    static int lineAt(String source, int offset) {
        return 1 + CharMatcher.is('\n').countIn(source.substring(0, Math.min(offset, source.length())));
    }
}
