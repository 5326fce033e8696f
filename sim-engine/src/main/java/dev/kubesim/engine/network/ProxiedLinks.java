package dev.kubesim.engine.network;

import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.Work;
import java.nio.charset.StandardCharsets;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Makes what a Pod says of its own paths lead back through the API server's proxy.
 *
 * @param prefix the proxy's path, which ends in "/proxy"
 */
record ProxiedLinks(String prefix, Work work) {
    /** The name by which the Pod is asked, since the proxy passes on the client's. */
    static final String HOST = "kubernetes.default.svc";

    private static final com.google.re2j.Pattern OWN_HOST =
            com.google.re2j.Pattern.compile("^https?://" + HOST.replace(".", "\\.") + "(:\\d+)?/");
    private static final Pattern TAG = Pattern.compile("<[a-zA-Z][^<>]*+>");
    private static final Pattern LINK =
            Pattern.compile("(?i)(\\s(?:href|src|action|formaction|poster|cite|background)=[\"']?)(?=/(?!/))");

    String rewrite(String link) {
        String path = OWN_HOST.matcher(link).replaceFirst("/");
        return path.startsWith("/") && !path.startsWith("//") && !path.startsWith(prefix) ? prefix + path : path;
    }

    Bytes inPage(Bytes page) {
        work.charge(60L * page.size());
        String text = TAG.matcher(new String(page.toArray(), StandardCharsets.ISO_8859_1))
                .replaceAll(tag ->
                        Matcher.quoteReplacement(LINK.matcher(tag.group()).replaceAll(link -> {
                            work.charge(100L * prefix.length());
                            return Matcher.quoteReplacement(
                                    link.group() + (tag.group().startsWith(prefix, link.end()) ? "" : prefix));
                        })));
        return Bytes.copyOf(text.getBytes(StandardCharsets.ISO_8859_1));
    }
}
