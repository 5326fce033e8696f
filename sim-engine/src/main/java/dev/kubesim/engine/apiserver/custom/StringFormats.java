package dev.kubesim.engine.apiserver.custom;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import dev.kubesim.engine.apiserver.validation.Format;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Durations;
import dev.kubesim.engine.text.IpAddress;
import dev.kubesim.engine.text.IpBlock;
import dev.kubesim.engine.text.Regexes;
import dev.kubesim.engine.text.Timestamps;
import dev.kubesim.engine.text.Work;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A schema's {@code format}. Like Kubernetes, it accepts any text for a format it does not know. */
final class StringFormats {
    private static final String UUID_FORM = "(?i)^[0-9a-f]{8}-?([0-9a-f]{4}-?){3}[0-9a-f]{12}$";

    private static final Map<String, Predicate<String>> CHECKS = ImmutableMap.<String, Predicate<String>>builder()
            .put("datetime", text -> parses(() -> Timestamps.parse(Ascii.toUpperCase(text))))
            .put("date", text -> parses(() -> Timestamps.parse(text + "T00:00:00Z")))
            .put(
                    "duration",
                    text -> parses(() -> Durations.parse(text)) || matches("\\d\\s*(ns|us|ms|s|m|h|d|w)", text))
            .put("byte", text -> matches("^([A-Za-z0-9+/]{4})*([A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?$", text))
            .put("uuid", text -> matches(UUID_FORM, text))
            .put("email", text -> matches("^([^@]*<)?[^@\\s]+@[^@\\s]+$", text))
            .put("uri", text -> matches("^(/|[A-Za-z][A-Za-z0-9+.-]*:)", text))
            .put("hostname", text -> Format.DNS_SUBDOMAIN.accepts(Ascii.toLowerCase(text)))
            .put("ipv4", text -> IpAddress.parse(text).isPresent() && text.contains("."))
            .put("ipv6", text -> IpAddress.parse(text).isPresent() && text.contains(":"))
            .put("cidr", text -> IpBlock.parse(text).isPresent())
            .put("mac", text -> matches("(?i)^[0-9a-f]{2}([:-][0-9a-f]{2}){5,19}$", text))
            .put("k8sshortname", Format.DNS_LABEL::accepts)
            .put("k8slongname", Format.DNS_SUBDOMAIN::accepts)
            .buildOrThrow();

    /** Kubernetes knows these too, so it does not warn of them. */
    private static final ImmutableSet<String> UNCHECKED = ImmutableSet.of(
            "bsonobjectid",
            "uuid3",
            "uuid4",
            "uuid5",
            "isbn",
            "isbn10",
            "isbn13",
            "creditcard",
            "ssn",
            "hexcolor",
            "rgbcolor",
            "password");

    private StringFormats() {}

    /** The formats that a definition gives its strings and that mean nothing. */
    static Set<String> unrecognizedIn(JsonObject definition) {
        Set<String> found = new TreeSet<>();
        definition
                .object("spec")
                .objects("versions")
                .forEach(version -> collect(version.at("schema", "openAPIV3Schema"), found));
        return found;
    }

    private static void collect(JsonObject schema, Set<String> found) {
        String name = schema.string("format").replace("-", "");
        if (schema.string("type").equals("string")
                && !name.isEmpty()
                && !CHECKS.containsKey(name)
                && !UNCHECKED.contains(name)) {
            found.add(schema.string("format"));
        }
        schema.object("properties").forEach((key, property) -> collect(property.asObject(), found));
        Stream.of(schema.object("items"), schema.object("additionalProperties"))
                .filter(inner -> !inner.isEmpty())
                .forEach(inner -> collect(inner, found));
    }

    static boolean accepts(String format, String text, Work work) {
        work.charge(format.isEmpty() ? 0 : 5000 + 4L * format.length() + 150L * text.length());
        return format.isEmpty()
                || CHECKS.getOrDefault(format.replace("-", ""), any -> true).test(text);
    }

    private static boolean matches(String pattern, String text) {
        return Regexes.compile(pattern, Work.UNCOUNTED).matcher(text).find();
    }

    private static boolean parses(Runnable parse) {
        try {
            parse.run();
            return true;
        } catch (BadInputException e) {
            return false;
        }
    }
}
