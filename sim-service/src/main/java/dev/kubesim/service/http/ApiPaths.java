package dev.kubesim.service.http;

import com.google.common.collect.ImmutableList;
import java.util.stream.Stream;
import org.springframework.http.server.PathContainer;
import org.springframework.web.util.pattern.PathPattern;
import org.springframework.web.util.pattern.PathPatternParser;

/** Groups of routes, for filters. They match as the routes themselves do, however a path is encoded. */
public enum ApiPaths {
    STREAM(
            "/simulations/*/events/stream",
            "/simulations/*/exec/stream",
            "/simulations/*/commands/*/stream",
            "/classes/*/events/stream"),
    ADMINISTRATION("/tenants/**", "/tokens/**", "/webhooks/**", "/scenarios/*", "/classes/**", "/simulations/*"),
    BACKUP("/backup");

    @SuppressWarnings("ImmutableEnumChecker") // A PathPattern does not change once parsed.
    private final ImmutableList<PathPattern> patterns;

    ApiPaths(String... paths) {
        patterns = Stream.of(paths)
                .map(path -> PathPatternParser.defaultInstance.parse("/api/v1" + path))
                .collect(ImmutableList.toImmutableList());
    }

    public boolean matches(PathContainer path) {
        return patterns.stream().anyMatch(pattern -> pattern.matches(path));
    }
}
