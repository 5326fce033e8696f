package dev.kubesim.engine.apiserver.validation;

import java.util.List;

/** The rules of host names that may or may not be more than a DNS subdomain. */
public final class Hosts {
    private Hosts() {}

    /** Two labels or more, with or without a final dot. */
    public static void fullyQualified(Field host) {
        if (!host.require()) {
            return;
        }
        String name = withoutFinalDot(host.text());
        List<String> problems = Format.DNS_SUBDOMAIN.problems(name);
        if (!problems.isEmpty()) {
            host.invalid(name, String.join(",", problems));
        } else if (!name.contains(".")) {
            host.invalid(name, "should be a domain with at least two segments separated by dots");
        }
    }

    public static void possiblyWildcard(Field host) {
        host.check(host.text().contains("*") ? Format.WILDCARD_DNS_SUBDOMAIN : Format.DNS_SUBDOMAIN);
    }

    public static String withoutFinalDot(String name) {
        return name.endsWith(".") ? name.substring(0, name.length() - 1) : name;
    }
}
