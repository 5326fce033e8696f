package dev.kubesim.engine.apiserver.tables;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import dev.kubesim.engine.model.Event;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.KubeObject;
import dev.kubesim.engine.model.LabelSelector;
import dev.kubesim.engine.text.Timestamps;
import java.util.List;
import java.util.OptionalLong;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Ways of writing a value that tables and {@code kubectl describe} share. */
public final class Cells {
    public static final String NONE = "<none>";
    public static final String UNSET = "<unset>";
    public static final String UNKNOWN = "<unknown>";

    private static final ImmutableMap<String, String> ACCESS_MODES = ImmutableMap.of(
            "ReadWriteOnce", "RWO", "ReadOnlyMany", "ROX", "ReadWriteMany", "RWX", "ReadWriteOncePod", "RWOP");

    private Cells() {}

    public static String orNone(String text) {
        return or(text, NONE);
    }

    public static String or(String text, String ifEmpty) {
        return text.isEmpty() ? ifEmpty : text;
    }

    /** How long ago a timestamp field was. */
    public static String since(JsonObject holder, String field, long nowMillis) {
        return since(holder.time(field), nowMillis);
    }

    public static String since(OptionalLong time, long nowMillis) {
        return time.isEmpty() ? UNKNOWN : Timestamps.humanDuration(nowMillis - time.getAsLong());
    }

    /** "a=1,b=2". */
    public static String labels(JsonObject labels) {
        return orNone(LabelSelector.fromLabels(labels).toString());
    }

    /** A {@code {matchLabels, matchExpressions}} selector. */
    public static String selector(Json selector) {
        return orNone(LabelSelector.from(selector).toString());
    }

    public static String accessModes(List<String> modes) {
        return String.join(",", Maps.filterKeys(ACCESS_MODES, modes::contains).values());
    }

    public static String join(List<JsonObject> objects, String field) {
        return objects.stream().map(object -> object.get(field).asText()).collect(Collectors.joining(","));
    }

    /** The first three, then "+ 2 more...". */
    public static String firstThree(List<String> items) {
        String shown = String.join(",", items.subList(0, Math.min(3, items.size())));
        return items.size() > 3 ? shown + " + " + (items.size() - 3) + " more..." : shown;
    }

    /** The addresses in a Service's or an Ingress's status. */
    public static List<String> loadBalancerAddresses(KubeObject object) {
        return object.status().object("loadBalancer").objects("ingress").stream()
                .map(ingress -> or(ingress.string("ip"), ingress.string("hostname")))
                .filter(address -> !address.isEmpty())
                .distinct()
                .sorted()
                .toList();
    }

    public static String nodeRoles(KubeObject node) {
        String prefix = "node-role.kubernetes.io/";
        SortedSet<String> roles = new TreeSet<>();
        node.labels().forEach((key, value) -> {
            if (key.startsWith(prefix)) {
                roles.add(key.substring(prefix.length()));
            } else if (key.equals("kubernetes.io/role")) {
                roles.add(value.asText());
            }
        });
        roles.remove("");
        return orNone(String.join(",", roles));
    }

    /** "Approved,Issued", for a CertificateSigningRequest. */
    public static String signingStatus(KubeObject request) {
        String verdict = request.condition("Denied").isPresent()
                ? "Denied"
                : request.condition("Approved").isPresent() ? "Approved" : "Pending";
        return verdict
                + (request.condition("Failed").isPresent() ? ",Failed" : "")
                + (request.status().has("certificate") ? ",Issued" : "");
    }

    /** "5s (x3 over 2m)". */
    public static String eventAge(Event event, long nowMillis) {
        String first = since(event.firstSeenMillis(), nowMillis);
        return event.isSeries() || event.count() > 1
                ? since(event.lastSeenMillis(), nowMillis) + " (x" + event.count() + " over " + first + ")"
                : first;
    }
}
