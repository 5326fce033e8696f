package dev.kubesim.engine.apiserver.admission;

import com.google.common.collect.Maps;
import dev.kubesim.engine.apiserver.rules.AdmissionPlugin;
import dev.kubesim.engine.apiserver.rules.Write;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.model.PodResources;
import dev.kubesim.engine.model.Quantity;
import dev.kubesim.engine.model.Resource;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Applies a namespace's LimitRanges: default requests and limits, then minimums, maximums and ratios. */
final class LimitRanger implements AdmissionPlugin {
    @Override
    public boolean handles(Write write) {
        boolean ofClaim = Writes.creates(Kinds.PERSISTENT_VOLUME_CLAIM, write)
                || Writes.updates(Kinds.PERSISTENT_VOLUME_CLAIM, write);
        return (ofClaim
                        || Writes.creates(Kinds.POD, write)
                        || write.subresource().equals("resize"))
                && write.store().count(Kinds.LIMIT_RANGE) > 0;
    }

    @Override
    public JsonObject mutate(JsonObject object, Write write) {
        JsonObject pod = object;
        for (Resource range : write.kind().equals(Kinds.POD) ? ranges(write) : List.<Resource>of()) {
            charge(range, object, write);
            pod = withDefaults(pod, range);
        }
        return pod;
    }

    @Override
    public void validate(JsonObject object, Write write) {
        if (write.old() != null && new Resource(write.old()).isTerminating()) {
            return;
        }
        for (Resource range : ranges(write)) {
            charge(range, object, write);
            List<String> breaches = new ArrayList<>();
            for (JsonObject limit : range.spec().objects("limits")) {
                subjects(limit.string("type"), object, write)
                        .forEach(resources -> new Bounds(limit, resources, breaches).check());
            }
            if (!breaches.isEmpty()) {
                throw Writes.forbidden(object, write, Writes.aggregate(breaches));
            }
        }
    }

    private static List<Resource> ranges(Write write) {
        return write.store().list(Kinds.LIMIT_RANGE, write.key().namespace());
    }

    private static JsonObject withDefaults(JsonObject pod, Resource range) {
        List<JsonObject> limits = range.spec().objects("limits").stream()
                .filter(limit -> limit.string("type").equals("Container"))
                .toList();
        List<String> notes = new ArrayList<>();
        JsonObject spec = pod.object("spec");
        for (JsonObject limit : limits) {
            spec = spec.updateEach("containers", container -> withDefaults(container, "container", limit, notes))
                    .updateEach("initContainers", container -> withDefaults(container, "init container", limit, notes));
        }
        return notes.isEmpty()
                ? pod
                : pod.with("spec", spec)
                        .update(
                                "metadata",
                                metadata -> metadata.update(
                                        "annotations",
                                        annotations -> annotations.with(
                                                "kubernetes.io/limit-ranger",
                                                "LimitRanger plugin set: " + String.join("; ", notes))));
    }

    private static JsonObject withDefaults(JsonObject container, String role, JsonObject limit, List<String> notes) {
        JsonObject resources = container.object("resources");
        for (String side : List.of("request", "limit")) {
            JsonObject given = resources.object(side + "s");
            JsonObject defaults = limit.object(side.equals("limit") ? "default" : "defaultRequest");
            List<String> added =
                    defaults.keys().stream().filter(name -> !given.has(name)).toList();
            if (!added.isEmpty()) {
                notes.add(String.join(", ", added) + " " + side + " for " + role + " " + container.string("name"));
                resources = resources.with(side + "s", defaults.withAll(given));
            }
        }
        return container.with("resources", resources);
    }

    /** The {@code {requests, limits}} that a limit of this type applies to. */
    private static List<JsonObject> subjects(String type, JsonObject object, Write write) {
        if (!write.kind().equals(Kinds.POD)) {
            return type.equals("PersistentVolumeClaim")
                    ? List.of(object.at("spec", "resources").without("limits"))
                    : List.of();
        }
        Pod pod = new Pod(object.update("spec", spec -> spec.without("overhead")));
        return switch (type) {
            case "Container" ->
                Stream.concat(pod.containers().stream(), pod.initContainers().stream())
                        .map(container -> container.json().object("resources"))
                        .toList();
            case "Pod" ->
                List.of(JsonObject.of(
                        "requests",
                        Maps.transformValues(PodResources.requests(pod), String::valueOf),
                        "limits",
                        Maps.transformValues(PodResources.limits(pod), String::valueOf)));
            default -> List.of();
        };
    }

    /** One item of a LimitRange, held against one container, Pod or claim. */
    private record Bounds(JsonObject item, JsonObject resources, List<String> breaches) {
        void check() {
            item.object("min").forEach(this::minimum);
            item.object("max").forEach(this::maximum);
            item.object("maxLimitRequestRatio").forEach(this::ratio);
        }

        private void minimum(String name, Json bound) {
            String rule = "minimum " + name + " usage per " + item.string("type") + " is " + bound.asText();
            if (amount("request", name).isNull()) {
                breaches.add(rule + ".  No request is specified");
            } else {
                firstBeyond(rule, name, amount -> amount.compareTo(Quantity.from(bound)) < 0, "request", "limit");
            }
        }

        private void maximum(String name, Json bound) {
            String rule = "maximum " + name + " usage per " + item.string("type") + " is " + bound.asText();
            String needed = item.string("type").equals("PersistentVolumeClaim") ? "request" : "limit";
            if (amount(needed, name).isNull()) {
                breaches.add(rule + ".  No " + needed + " is specified");
            } else {
                firstBeyond(rule, name, amount -> amount.compareTo(Quantity.from(bound)) > 0, "limit", "request");
            }
        }

        private void ratio(String name, Json bound) {
            String rule = name + " max limit to request ratio per " + item.string("type") + " is " + bound.asText();
            long request = Quantity.from(amount("request", name)).millis();
            long limit = Quantity.from(amount("limit", name)).millis();
            if (request == 0 || limit == 0) {
                String side = request == 0 ? "request" : "limit";
                breaches.add(rule + ", but no " + side + " is specified or " + side + " is 0");
            } else if ((double) limit / (double) request * 1000
                    > (double) Quantity.from(bound).millis()) {
                breaches.add(rule + ", but provided ratio is "
                        + String.format(Locale.ROOT, "%f", (double) limit / (double) request));
            }
        }

        private void firstBeyond(String rule, String name, Predicate<Quantity> beyond, String... sides) {
            Stream.of(sides)
                    .filter(side -> !amount(side, name).isNull() && beyond.test(Quantity.from(amount(side, name))))
                    .findFirst()
                    .ifPresent(side -> breaches.add(
                            rule + ", but " + side + " is " + amount(side, name).asText()));
        }

        private Json amount(String side, String name) {
            return resources.object(side + "s").get(name);
        }
    }

    private static void charge(Resource range, JsonObject object, Write write) {
        JsonObject spec = object.object("spec");
        write.store()
                .meter()
                .charge(200
                        * range.spec().valueCount()
                        * (1
                                + spec.array("containers").size()
                                + spec.array("initContainers").size()));
    }
}
