package dev.kubesim.engine.model.template;

import com.google.common.collect.Sets;
import dev.kubesim.engine.kubectl.printers.KubectlFunctions;
import java.util.Set;

/** The table of a template's functions, for tests that must cover every row. */
public final class TemplateTables {
    private TemplateTables() {}

    public static Set<String> functions() {
        return Sets.union(TemplateFunctions.BUILT_IN.keySet(), KubectlFunctions.ALL.keySet());
    }
}
