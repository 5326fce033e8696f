package dev.kubesim.engine.program.sprig;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableTable;
import dev.kubesim.engine.model.template.GoTemplate;
import dev.kubesim.engine.model.template.TemplateFunction;
import dev.kubesim.engine.text.NotSimulatedException;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/** The functions and methods that templates get, as they are being listed. */
public final class FunctionTable {
    private final Map<String, TemplateFunction> functions = new TreeMap<>();
    private final ImmutableTable.Builder<String, String, TemplateFunction> methods = ImmutableTable.builder();

    /** @param names one, or several with spaces between them. A name that is there already is replaced. */
    public void add(String names, String signature, TemplateFunction.Body body) {
        add(names, TemplateFunction.of(signature, body));
    }

    /** @param nanosPerCharacter what each character of its strings costs */
    public void add(String names, String signature, int nanosPerCharacter, TemplateFunction.Body body) {
        add(names, TemplateFunction.of(signature, body).costing(nanosPerCharacter));
    }

    public void add(String names, TemplateFunction function) {
        Splitter.on(' ').split(names).forEach(name -> functions.put(name, function));
    }

    public void addMethod(String type, String name, String signature, TemplateFunction.Body body) {
        methods.put(type, name, TemplateFunction.of(signature, body));
    }

    /** One that the real library has and a lab does not. A template that calls it gets a notice. */
    public void addUnsimulated(String name) {
        add(name, "any...", call -> {
            throw new NotSimulatedException("the template function " + name + " is not simulated");
        });
    }

    public Map<String, TemplateFunction> functions() {
        return Collections.unmodifiableMap(functions);
    }

    public GoTemplate toTemplate(String name) {
        return GoTemplate.empty(name, functions, methods.buildOrThrow());
    }
}
