package dev.kubesim.engine.network;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.net.InternetDomainName;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.GoStrings;
import dev.kubesim.engine.text.Texts;
import java.net.URLDecoder;
import java.text.Normalizer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;

/**
 * The one spelling under which mirrors know a URL, such as "k8s.io/examples/pods/a b.yaml": no scheme and no query, with
 * escapes decoded and accents composed. That of a prefix ends with a slash.
 */
public final class MirrorAddress {
    public static final int MAX_PREFIX_BYTES = 500;
    public static final int MAX_PATH_BYTES = 500;

    private static final CharMatcher CONTROL = CharMatcher.javaIsoControl();

    private MirrorAddress() {}

    /** @throws BadInputException unless it is the URL of a folder on a host outside the cluster */
    public static String ofPrefix(String prefix) {
        if (!prefix.startsWith("https://") && !prefix.startsWith("http://")) {
            throw new BadInputException("must be a URL that starts with https:// or http://");
        } else if (prefix.getBytes(UTF_8).length > MAX_PREFIX_BYTES) {
            throw new BadInputException("may have at most " + MAX_PREFIX_BYTES + " bytes");
        }
        Url url = Url.parse(prefix);
        if (CharMatcher.anyOf("?#").matchesAnyOf(prefix) || !url.credentials().isEmpty()) {
            throw new BadInputException("may have no user, query or fragment");
        } else if (!url.authority().equals(url.host())) {
            throw new BadInputException("may name no port: a mirror answers on 80 and 443");
        } else if (!isOutsideName(url.host())) {
            throw new BadInputException("must name a host outside the cluster, such as files.example.org");
        }
        return of(url.host(), url.path() + "/")
                .orElseThrow(() -> new BadInputException("has a % that is no escape, or a control character"));
    }

    /** What follows a prefix in the address of a file that has this path in its folder. */
    public static String ofPath(String path) {
        List<String> steps = Splitter.on('/').splitToList(path);
        String quoted = GoStrings.quote(Texts.truncate(path, 200, "..."));
        if (path.startsWith("/") || steps.contains("..")) {
            throw new BadInputException("the path " + quoted + " leads out of the folder");
        } else if (path.getBytes(UTF_8).length > MAX_PATH_BYTES) {
            throw new BadInputException("the path " + quoted + " has more than " + MAX_PATH_BYTES + " bytes");
        }
        String clean = clean(path).substring(1);
        if (clean.isEmpty() || clean.endsWith("/") || CONTROL.matchesAnyOf(clean)) {
            throw new BadInputException(quoted + " is not the path of a file");
        }
        return clean;
    }

    /** Of the file that answers a request. Empty if no file could have it. */
    static Optional<String> ofRequest(String host, String target) {
        return of(host, target).map(address -> address.endsWith("/") ? address + "index.html" : address);
    }

    static boolean isSound(String address) {
        return address.contains("/")
                && address.length() <= MAX_PREFIX_BYTES + MAX_PATH_BYTES
                && CONTROL.matchesNoneOf(address);
    }

    static String hostOf(String address) {
        return address.substring(0, address.indexOf('/'));
    }

    /** Whether a resolver could find it somewhere else than in the cluster. */
    static boolean isOutsideName(String host) {
        return host.contains(".")
                && CharMatcher.ascii().matchesAllOf(host)
                && InternetDomainName.isValid(host)
                && !host.endsWith(".")
                && !host.endsWith(".svc")
                && !("." + host).endsWith(".cluster.local");
    }

    private static Optional<String> of(String host, String target) {
        String path = target.substring(0, (target + "?").indexOf('?'));
        if (path.length() > 3 * (MAX_PREFIX_BYTES + MAX_PATH_BYTES)) {
            return Optional.empty();
        }
        try {
            // Only in a query does a plus stand for a space.
            String address = Ascii.toLowerCase(host) + clean(URLDecoder.decode(path.replace("+", "%2B"), UTF_8));
            return Optional.of(address).filter(MirrorAddress::isSound);
        } catch (IllegalArgumentException badEscape) {
            return Optional.empty();
        }
    }

    /** It starts with a slash. macOS stores an accent apart from its letter, and nobody types it so. */
    private static String clean(String path) {
        Deque<String> steps = new ArrayDeque<>();
        for (String step : Splitter.on('/').omitEmptyStrings().split(path)) {
            if (step.equals("..")) {
                steps.pollLast();
            } else if (!step.equals(".")) {
                steps.addLast(step);
            }
        }
        String end = path.endsWith("/") && !steps.isEmpty() ? "/" : "";
        return Normalizer.normalize("/" + String.join("/", steps) + end, Normalizer.Form.NFC);
    }
}
