package dev.kubesim.engine.apiserver.validation;

import com.google.common.base.Splitter;
import java.util.List;
import java.util.regex.Pattern;

/** The rules of file paths, and of names shaped like paths. */
public final class Paths {
    private static final Pattern HTTP_PATH = Pattern.compile("[A-Za-z0-9/\\-._~%!$&'()*+,;=:]+");

    private Paths() {}

    public static void noBacksteps(Field path) {
        if (path.text().contains("..")
                && Splitter.on('/').splitToList(path.text()).contains("..")) {
            path.invalid("must not contain '..'");
        }
    }

    /** One that stays below the place where it starts. */
    public static void descending(Field path) {
        if (path.text().startsWith("/")) {
            path.invalid("must be a relative path");
        }
        noBacksteps(path);
    }

    /** The kubelet keeps names that start with two dots for itself. */
    public static void inVolume(Field path) {
        descending(path);
        if (path.text().startsWith("..") && !path.text().startsWith("../")) {
            path.invalid("must not start with '..'");
        }
    }

    /** Such as "example.com/controller". */
    public static void domainPrefixed(Field name) {
        if (!name.require()) {
            return;
        }
        List<String> parts = Splitter.on('/').limit(2).splitToList(name.text());
        if (parts.size() != 2 || parts.contains("")) {
            name.invalid("must be a domain-prefixed path (such as \"acme.io/foo\")");
            return;
        }
        name.holding(parts.get(0)).check(Format.DNS_SUBDOMAIN);
        if (!HTTP_PATH.matcher(parts.get(1)).matches()) {
            name.invalid(parts.get(1), "Invalid path (regex used for validation is '" + HTTP_PATH + "')");
        }
    }
}
