package dev.kubesim.engine.program.httpd;

import dev.kubesim.engine.model.JsonObject;
import java.util.List;

/**
 * What decides a configuration's meaning besides its files.
 *
 * @param defined the names of {@code -D}
 * @param variables those of the environment that the files name
 * @param isStatic whether the usual modules need no LoadModule
 */
record Invocation(String root, String file, List<String> defined, JsonObject variables, boolean isStatic) {
    static final String ROOT = "/usr/local/apache2";

    Invocation withVariables(JsonObject named) {
        return new Invocation(root, file, defined, named, isStatic);
    }
}
