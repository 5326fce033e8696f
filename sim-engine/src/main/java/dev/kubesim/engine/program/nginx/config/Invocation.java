package dev.kubesim.engine.program.nginx.config;

/**
 * What decides a configuration's meaning besides its files.
 *
 * @param prefix where relative paths start, with its last slash
 * @param globals the directives of {@code -g}
 */
public record Invocation(String file, String prefix, String globals, boolean isRoot) {
    public static final String FILE = "/etc/nginx/nginx.conf";
    public static final String PREFIX = "/etc/nginx/";

    /** For roots, logs and the like. */
    public String underPrefix(String path) {
        return path.startsWith("/") ? path : prefix + path;
    }

    /** For what the configuration is made of: includes, certificates and passwords. */
    public String besideFile(String path) {
        return path.startsWith("/") ? path : file.substring(0, file.lastIndexOf('/') + 1) + path;
    }
}
