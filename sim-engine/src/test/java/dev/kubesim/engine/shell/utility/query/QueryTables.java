package dev.kubesim.engine.shell.utility.query;

import java.util.Set;

/** The table of jq's functions, for tests that must cover every row. */
public final class QueryTables {
    private QueryTables() {}

    /** Each as {@code name/arity}. */
    public static Set<String> functions() {
        return Library.BUILTINS.keySet();
    }
}
