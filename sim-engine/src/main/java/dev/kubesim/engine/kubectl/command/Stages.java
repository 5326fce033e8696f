package dev.kubesim.engine.kubectl.command;

import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.engine.apiserver.schema.ApiResource;
import dev.kubesim.engine.apiserver.schema.Schema;
import dev.kubesim.engine.kubectl.cli.Failure;
import dev.kubesim.engine.kubectl.client.Item;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.text.BadInputException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Lets a command on many objects take many steps. After a pause the verb is run again from its start, in silence: the
 * stages that it has been through give their results again, and the last goes on where it stopped. So before its last
 * stage, a verb may change the cluster only within stages.
 */
public final class Stages {
    /** Enough for a few dozen objects, which therefore reach the cluster before any controller acts. */
    private static final long STEP_NANOS = 20_000_000;

    /** Unwinds the verb. */
    public static final class Pause extends RuntimeException {
        private Pause() {
            super(null, null, false, false);
        }
    }

    private final Invocation invocation;
    private final List<Progress.Stage> stages;
    private final boolean mayPause;
    private final Map<JsonObject, ApiResource> types = new LinkedHashMap<>();
    private int begun;
    private long sinceNanos;
    private boolean isInAction;
    private boolean hasActed;
    private boolean isPausing;

    /** @param mayPause false once the verb has a phase of its own */
    Stages(Invocation invocation, List<Progress.Stage> stages, boolean mayPause) {
        this.invocation = invocation;
        this.stages = new ArrayList<>(stages);
        this.mayPause = mayPause;
    }

    /** The action adds to the results. What it throws ends the command. */
    public <T> List<Json> run(List<T> inputs, BiConsumer<T, List<Json>> action) {
        if (isInAction || !mayPause) {
            List<Json> results = new ArrayList<>();
            inputs.forEach(input -> action.accept(input, results));
            return results;
        } else if (begun == stages.size()) {
            stages.add(new Progress.Stage());
        }
        Progress.Stage stage = stages.get(begun++);
        invocation.context().charge(500L * stage.results.size());
        stage.errors.forEach(error -> invocation.defer(errorOf(error.asObject())));
        while (!stage.isFinished && stage.done < inputs.size()) {
            if (!hasActed) {
                hasActed = true;
                sinceNanos = invocation.context().chargedNanos();
            } else if (inputs.size() > 1 && mustPause()) {
                throw new Pause();
            }
            int known = invocation.errors().size();
            isInAction = true;
            try {
                action.accept(inputs.get(stage.done++), stage.results);
            } finally {
                isInAction = false;
            }
            invocation
                    .errors()
                    .subList(known, invocation.errors().size())
                    .forEach(error -> stage.errors.add(toJson(error)));
        }
        stage.isFinished = true;
        return Collections.unmodifiableList(stage.results);
    }

    /** As {@link #run}, but an error is deferred and the other inputs still have their turn. */
    public <T> List<Json> collect(List<T> inputs, BiConsumer<T, List<Json>> action) {
        return run(inputs, (input, results) -> invocation.forEach(List.of(input), one -> action.accept(one, results)));
    }

    public <T> void forEach(List<T> inputs, Consumer<T> action) {
        collect(inputs, (input, results) -> action.accept(input));
    }

    /** As {@link #collect}, for results that are items. */
    public <T> List<Item> items(List<T> inputs, BiConsumer<T, Consumer<Item>> action) {
        return itemsOf(collect(inputs, (input, results) -> action.accept(input, item -> results.add(toJson(item)))));
    }

    /** Reads something once, so that later stages go on with what the first step saw. */
    public List<Item> once(Supplier<List<Item>> read) {
        return itemsOf(run(
                List.of(read), (supplier, results) -> supplier.get().forEach(item -> results.add(toJson(item)))));
    }

    /** Whether a verb that can pause in a phase of its own now should. */
    public boolean mustPause() {
        isPausing = invocation.context().chargedNanos() - sinceNanos > STEP_NANOS;
        return isPausing;
    }

    /** What {@link #mustPause} last said. */
    boolean isPausing() {
        return isPausing;
    }

    /** Whether an earlier step has been here. */
    boolean isRepeating() {
        return begun < stages.size();
    }

    List<Progress.Stage> all() {
        return stages;
    }

    Json toJson(Item item) {
        JsonObject type = JsonObject.of(
                "apiVersion",
                item.type().apiVersion(),
                "kind",
                item.type().name(),
                "name",
                item.type().plural(),
                "namespaced",
                item.type().isNamespaced());
        types.putIfAbsent(type, item.resource());
        return JsonArray.of(type, item.source(), item.json());
    }

    List<Item> itemsOf(List<Json> results) {
        return results.stream()
                .map(Json::asArray)
                .map(stored -> new Item(
                        types.computeIfAbsent(stored.get(0).asObject(), this::resourceOf),
                        stored.get(1).asText(),
                        stored.get(2).asObject()))
                .toList();
    }

    /** The command may have deleted the definition of the kind. */
    private ApiResource resourceOf(JsonObject type) {
        return invocation
                .discovery()
                .find(type.string("apiVersion"), type.string("kind"))
                .orElseGet(() -> ApiResource.fromDiscovery(type.string("apiVersion"), List.of(type), kind -> Schema.ANY)
                        .get(0));
    }

    private static Json toJson(RuntimeException error) {
        return JsonObject.of(
                "message",
                String.valueOf(error.getMessage()),
                "status",
                error instanceof ApiException refusal ? refusal.status() : null,
                "exitCode",
                error instanceof Failure failure ? failure.exitCode() : null);
    }

    private static RuntimeException errorOf(JsonObject error) {
        if (error.has("status")) {
            return new ApiException(error.object("status"));
        }
        return error.has("exitCode")
                ? new Failure(error.string("message"), error.integer("exitCode"))
                : new BadInputException(error.string("message"));
    }
}
