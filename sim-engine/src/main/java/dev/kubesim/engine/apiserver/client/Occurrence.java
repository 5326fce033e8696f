package dev.kubesim.engine.apiserver.client;

import dev.kubesim.engine.apiserver.Component;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonNull;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.KubeObject;
import dev.kubesim.engine.model.Trees;
import dev.kubesim.engine.text.Memo;
import dev.kubesim.engine.text.Timestamps;

/** Something that a component reports about an object, before it is an Event. */
record Occurrence(Component source, KubeObject about, String fieldPath, String type, String reason, String message) {
    /** A cluster holds thousands of Events from few origins, and those of one origin share these fields. */
    private static final Memo<Origin, JsonObject> BLANKS =
            new Memo<>(4093, Origin::blankEvent, (origin, event) -> Trees.isSmall(event));

    private record Origin(String component, String host, String type, String reason) {
        JsonObject blankEvent() {
            return Kinds.EVENT
                    .newObject(JsonObject.EMPTY)
                    .withAll(JsonObject.of("type", type, "reason", reason, "count", 1, "eventTime", JsonNull.NULL))
                    .with("source", JsonObject.of("component", component).withUnlessEmpty("host", host))
                    .with("reportingComponent", component)
                    .with("reportingInstance", host);
        }
    }

    /** Events about cluster-scoped objects go to the default namespace. */
    String namespace() {
        return about.namespace().isEmpty() ? "default" : about.namespace();
    }

    /** What the spam filter counts by. */
    String stream() {
        return source.name() + " " + source.host() + " " + about.kind() + " " + about.key() + " " + about.uid() + " "
                + type;
    }

    boolean isInSameStream(JsonObject event) {
        JsonObject involved = event.object("involvedObject");
        return involved.string("uid").equals(about.uid())
                && involved.string("kind").equals(about.kind())
                && involved.string("namespace").equals(about.namespace())
                && event.string("type").equals(type)
                && event.object("source").string("component").equals(source.name())
                && event.object("source").string("host").equals(source.host());
    }

    boolean isRepeatOf(JsonObject event) {
        return event.string("reason").equals(reason)
                && event.string("message").equals(message)
                && event.object("involvedObject").string("fieldPath").equals(fieldPath);
    }

    Occurrence withMessage(String other) {
        return new Occurrence(source, about, fieldPath, type, reason, other);
    }

    JsonObject toEvent(String name, long nowMillis) {
        Json time = Json.of(Timestamps.format(nowMillis));
        JsonObject metadata = about.metadata();
        JsonObject involved = JsonObject.of(
                        "apiVersion",
                        about.json().get("apiVersion"),
                        "kind",
                        about.json().get("kind"),
                        "name",
                        metadata.get("name"),
                        "namespace",
                        metadata.get("namespace"),
                        "uid",
                        metadata.get("uid"),
                        "resourceVersion",
                        metadata.get("resourceVersion"))
                .withUnlessEmpty("fieldPath", fieldPath);
        return BLANKS.apply(new Origin(source.name(), source.host(), type, reason))
                .with("metadata", JsonObject.of("name", name, "namespace", namespace()))
                .withAll(JsonObject.of(
                        "involvedObject", involved, "message", message, "firstTimestamp", time, "lastTimestamp", time));
    }
}
