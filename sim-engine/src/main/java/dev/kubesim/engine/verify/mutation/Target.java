package dev.kubesim.engine.verify.mutation;

import com.google.common.base.Ascii;
import dev.kubesim.engine.model.Container;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.Resource;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An object that a cheat is aimed at. */
record Target(Kind<?> kind, Resource object) {
    /** "deployment/web", behind its namespace unless that is "default". */
    static String nameOf(Kind<?> kind, ObjectKey key) {
        return (key.namespace().isEmpty() || key.namespace().equals("default") ? "" : key.namespace() + "/")
                + Ascii.toLowerCase(kind.name()) + "/" + key.name();
    }

    static String quoted(Object text) {
        return "'" + text.toString().replace("'", "'\\''") + "'";
    }

    String name() {
        return nameOf(kind, object.key());
    }

    boolean is(Kind<?> other) {
        return kind.resource().equals(other.resource());
    }

    /** A kubectl command about it. */
    String kubectl(String verb) {
        String namespace = object.namespace();
        return "kubectl " + verb + " " + Ascii.toLowerCase(kind.name()) + " " + object.name()
                + (namespace.isEmpty() || namespace.equals("default") ? "" : " -n " + namespace);
    }

    /** Of a workload. */
    JsonObject podSpec() {
        return object.json().at(podSpecPath().toArray(String[]::new));
    }

    List<Container> containers() {
        return podSpec().array("containers").view(Container::new);
    }

    /** One operation of a JSON patch on a workload's container. Without a value it removes the field. */
    JsonObject edit(int container, String field, @Nullable Object value) {
        String path = "/" + String.join("/", podSpecPath()) + "/containers/" + container + "/" + field;
        return value == null
                ? JsonObject.of("op", "remove", "path", path)
                : JsonObject.of("op", "add", "path", path, "value", value);
    }

    /** Little of a Pod can change, so it is made again. */
    String patch(List<JsonObject> operations) {
        String flags = " --type=json -p " + quoted(Json.of(operations));
        return is(Kinds.POD)
                ? kubectl("get") + " -o json | kubectl patch --local -f - -o json" + flags
                        + " | kubectl replace --force -f -"
                : kubectl("patch") + flags;
    }

    private List<String> podSpecPath() {
        if (is(Kinds.POD)) {
            return List.of("spec");
        }
        return is(Kinds.CRON_JOB)
                ? List.of("spec", "jobTemplate", "spec", "template", "spec")
                : List.of("spec", "template", "spec");
    }
}
