package dev.kubesim.engine.model.template;

import static java.util.Objects.requireNonNull;

import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableMap;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.text.Work;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A parsed template. Failures to parse or to run are {@link BadInputException}s in Go's words. */
public final class GoTemplate {
    /** The most actions and calls in one run. */
    static final int MAX_STEPS = 5_000_000;

    /** The most characters that one run may print or build. */
    static final int MAX_OUTPUT = 16 * 1024 * 1024;

    private final String name;
    private final String source;
    private final ImmutableMap<String, TemplateFunction> functions;
    private final Map<String, List<Syntax.Statement>> templates;

    private GoTemplate(String name, String source, ImmutableMap<String, TemplateFunction> functions) {
        this.name = name;
        this.source = source;
        this.functions = functions;
        this.templates = TemplateParser.parse(name, source, functions.keySet());
    }

    /**
     * @param name what errors call it
     * @param added functions beside Go's own; as in Go, one of the same name takes its place
     */
    public static GoTemplate parse(String name, String source, Map<String, TemplateFunction> added) {
        return new GoTemplate(
                name,
                source,
                ImmutableMap.<String, TemplateFunction>builder()
                        .putAll(TemplateFunctions.BUILT_IN)
                        .putAll(added)
                        .buildKeepingLast());
    }

    /** Appends as it goes, so what came before a failure is there to be shown. */
    public void run(Json data, boolean allowsMissingKeys, StringBuilder out, Work work) {
        new TemplateRun(this, allowsMissingKeys, out, work).include("", data);
    }

    String name() {
        return name;
    }

    String source() {
        return source;
    }

    /** The parser has refused any other name. */
    TemplateFunction function(String functionName) {
        return requireNonNull(functions.get(functionName));
    }

    @Nullable
    List<Syntax.Statement> definition(String templateName) {
        return templates.get(templateName);
    }

    static int lineAt(String source, int offset) {
        return 1 + CharMatcher.is('\n').countIn(source.substring(0, Math.min(offset, source.length())));
    }
}
