package dev.kubesim.engine.model.template;

import java.util.Set;

/** The table of a template's functions, for tests that must cover every row. */
public final class TemplateTables {
    private TemplateTables() {}

    public static Set<String> functions() {
        return TemplateFunctions.FUNCTIONS.keySet();
    }
}
