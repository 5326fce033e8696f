package dev.kubesim.engine.program.nettools;

import com.google.common.base.Splitter;
import dev.kubesim.engine.network.Url;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.text.NotSimulatedException;
import java.util.Optional;

/** The HTTP proxy that a client's variables name. */
final class Proxies {
    private Proxies() {}

    /** @param exceptions hosts and domains between commas, or "*" */
    static Optional<Url> forUrl(Url url, String proxy, String exceptions) {
        boolean isExempt = Splitter.on(',')
                .trimResults()
                .omitEmptyStrings()
                .splitToStream(exceptions)
                .anyMatch(entry ->
                        entry.equals("*") || ("." + url.host()).endsWith(entry.startsWith(".") ? entry : "." + entry));
        if (proxy.isEmpty() || isExempt) {
            return Optional.empty();
        } else if (url.isSecure()) {
            throw new NotSimulatedException("HTTPS through a proxy is not simulated");
        }
        return Optional.of(Url.parse(proxy));
    }

    static String variable(Context context, String name) {
        return context.environment().getOrDefault(name, "");
    }
}
