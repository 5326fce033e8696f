package dev.kubesim.engine.model.template;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableTable;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.template.Syntax.Definition;
import dev.kubesim.engine.text.Work;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Templates that can call one another. Failures to parse or to run are {@link BadInputException}s in Go's words. */
public final class GoTemplate {
    /** The most that a run over one object may print and build. */
    private static final int MAX_BYTES = 16 * 1024 * 1024;

    /** What a key that a map lacks gives. */
    enum MissingKey {
        /** Nothing, of which every field is nothing too. */
        NOTHING,
        /** The zero of the map's values, which is mostly a nil that has no fields. */
        ZERO,
        ERROR
    }

    private final String name;
    private final ImmutableMap<String, TemplateFunction> functions;
    private final ImmutableTable<String, String, TemplateFunction> methods;
    private final @Nullable GoTemplate outer;
    private final Map<String, Definition> definitions = new TreeMap<>();

    private GoTemplate(
            String name,
            ImmutableMap<String, TemplateFunction> functions,
            ImmutableTable<String, String, TemplateFunction> methods,
            @Nullable GoTemplate outer) {
        this.name = name;
        this.functions = functions;
        this.methods = methods;
        this.outer = outer;
    }

    /**
     * @param name what errors call it
     * @param added functions beside Go's own; as in Go, one of the same name takes its place
     * @param methods by the receiver's type, then by name
     */
    public static GoTemplate empty(
            String name,
            Map<String, TemplateFunction> added,
            ImmutableTable<String, String, TemplateFunction> methods) {
        return new GoTemplate(
                name,
                ImmutableMap.<String, TemplateFunction>builder()
                        .putAll(TemplateFunctions.BUILT_IN)
                        .putAll(added)
                        .buildKeepingLast(),
                methods,
                null);
    }

    /** One text, which the caller has paid for. */
    public static GoTemplate parse(String name, String source, Map<String, TemplateFunction> added) {
        GoTemplate template = empty(name, added, ImmutableTable.of());
        template.add(name, source, Work.UNCOUNTED);
        return template;
    }

    /** Adds a text under a name. What it defines replaces earlier definitions. */
    public void add(String sourceName, String text, Work work) {
        TemplateParser.parse(new Syntax.Source(sourceName, text), functions.keySet(), work)
                .forEach((defined, definition) -> {
                    if (defined.equals(name) || !definition.isEmpty() || definition(defined, work) == null) {
                        definitions.put(defined, definition);
                    }
                });
    }

    /** Runs it over an object. Appends as it goes, so what came before a failure is there to be shown. */
    public void run(Json data, boolean allowsMissingKeys, StringBuilder out, Work work) {
        MissingKey missingKey = allowsMissingKeys ? MissingKey.NOTHING : MissingKey.ERROR;
        TemplateRun.start(this, name, GoJson.lazily(data), missingKey, new TemplateBudget(work, MAX_BYTES), out);
    }

    /** What one of its templates prints, with Go's option {@code missingkey=zero}. */
    public String execute(String templateName, Object dot, TemplateBudget budget) {
        StringBuilder out = new StringBuilder();
        TemplateRun.start(this, templateName, dot, MissingKey.ZERO, budget, out);
        return out.toString();
    }

    GoTemplate extendedBy(String text, Work work) {
        GoTemplate inner = new GoTemplate(name, functions, methods, this);
        inner.add(name, text, work);
        return inner;
    }

    String name() {
        return name;
    }

    /** The parser has refused any other name. */
    TemplateFunction function(String functionName) {
        return requireNonNull(functions.get(functionName));
    }

    @Nullable
    TemplateFunction method(String type, String methodName) {
        return methods.get(type, methodName);
    }

    @Nullable
    Definition definition(String templateName, Work work) {
        work.charge(100 + 2L * templateName.length());
        Definition own = definitions.get(templateName);
        return own != null || outer == null ? own : outer.definition(templateName, work);
    }
}
