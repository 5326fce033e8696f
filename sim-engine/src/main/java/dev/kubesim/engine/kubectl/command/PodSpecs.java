package dev.kubesim.engine.kubectl.command;

import com.google.common.collect.ImmutableMap;
import dev.kubesim.engine.kubectl.client.Item;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.text.BadInputException;
import java.util.List;
import java.util.function.UnaryOperator;

/** Where each kind keeps the spec of its Pods. */
public final class PodSpecs {
    private static final List<String> IN_TEMPLATE = List.of("spec", "template", "spec");
    private static final ImmutableMap<Kind<?>, List<String>> PATHS = ImmutableMap.of(
            Kinds.POD, List.of("spec"),
            Kinds.REPLICATION_CONTROLLER, IN_TEMPLATE,
            Kinds.DEPLOYMENT, IN_TEMPLATE,
            Kinds.REPLICA_SET, IN_TEMPLATE,
            Kinds.STATEFUL_SET, IN_TEMPLATE,
            Kinds.DAEMON_SET, IN_TEMPLATE,
            Kinds.JOB, IN_TEMPLATE,
            Kinds.CRON_JOB, List.of("spec", "jobTemplate", "spec", "template", "spec"));

    private PodSpecs() {}

    public static JsonObject of(Item item) {
        return item.json().at(path(item).toArray(String[]::new));
    }

    public static JsonObject update(Item item, UnaryOperator<JsonObject> change) {
        return update(item.json(), path(item), change);
    }

    private static JsonObject update(JsonObject object, List<String> path, UnaryOperator<JsonObject> change) {
        return path.isEmpty()
                ? change.apply(object)
                : object.update(path.get(0), inner -> update(inner, path.subList(1, path.size()), change));
    }

    private static List<String> path(Item item) {
        List<String> path = PATHS.get(item.type());
        if (path == null) {
            throw new BadInputException(item.reference() + " the object is not a pod or does not have a pod template: *"
                    + item.type().version() + "." + item.type().name());
        }
        return path;
    }
}
