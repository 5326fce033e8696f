package dev.kubesim.engine.model.cel;

import static dev.kubesim.engine.model.cel.Library.STRING;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import com.google.common.collect.Iterables;
import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import dev.cel.common.types.MapType;
import dev.cel.common.types.OpaqueType;
import dev.cel.common.types.SimpleType;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.GoStrings;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;

/** Kubernetes' functions on URLs: absolute ones, or absolute paths. */
final class UrlLibrary {
    private static final Pattern SYNTAX = Pattern.compile(
            "(?:([A-Za-z][A-Za-z0-9+.-]*):)?(?://(?:[^/?#@]*@)?((\\[[0-9A-Fa-f:.]+\\]|[^/?#:\\s]*)(?::([0-9]*))?))?(/[^?#]*)?(?:\\?([^#]*))?(?:#.*)?");

    private record Url(String scheme, String host, String hostname, String port, String path, String query) {}

    private UrlLibrary() {}

    static void declare(Library library) {
        Library.Type<Url> url = new Library.Type<>(OpaqueType.create("kubernetes.URL"), Url.class);
        Library.Type<Map<String, List<String>>> parameters =
                new Library.Type<>(MapType.create(SimpleType.STRING, Library.STRINGS.cel()), Map.class);
        library.parser("url", "isURL", url, UrlLibrary::parse);
        library.method("getScheme", url, STRING, Url::scheme);
        library.method("getHost", url, STRING, Url::host);
        library.method("getHostname", url, STRING, Url::hostname);
        library.method("getPort", url, STRING, Url::port);
        library.method("getEscapedPath", url, STRING, value -> value.path().replace(" ", "%20"));
        library.method("getQuery", url, parameters, UrlLibrary::parameters);
    }

    private static Url parse(String text) {
        Matcher parts = SYNTAX.matcher(text);
        if (!parts.matches() || (parts.group(1) == null && !text.startsWith("/"))) {
            throw new BadInputException("URL parse error during conversion from string: parse " + GoStrings.quote(text)
                    + ": invalid URI for request");
        }
        IntFunction<String> part = group -> Strings.nullToEmpty(parts.group(group));
        return new Url(
                part.apply(1).toLowerCase(Locale.ROOT),
                part.apply(2),
                part.apply(3).replace("[", "").replace("]", ""),
                part.apply(4),
                part.apply(5),
                part.apply(6));
    }

    private static Map<String, List<String>> parameters(Url url) {
        Map<String, List<String>> parameters = new TreeMap<>();
        for (String pair : Splitter.on('&').omitEmptyStrings().split(url.query())) {
            List<String> sides = Splitter.on('=').limit(2).splitToList(pair);
            parameters
                    .computeIfAbsent(URLDecoder.decode(sides.get(0), UTF_8), name -> new ArrayList<>())
                    .add(URLDecoder.decode(Iterables.get(sides, 1, ""), UTF_8));
        }
        return parameters;
    }
}
