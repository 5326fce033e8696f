package dev.kubesim.engine.kernel;

import static dev.kubesim.engine.kernel.Snapshots.require;

import com.google.common.collect.ImmutableList;
import dev.kubesim.engine.kernel.upgrade.StoredTree;
import dev.kubesim.engine.kernel.upgrade.UnnamedPrograms;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.JsonString;
import java.io.IOException;
import java.io.InputStream;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.POJONode;

/**
 * Reads formats 1 and 2, as version 1. They hold a tree as a plain number, so only these paths tell it from a count,
 * and they hold timers' wakeups and programs' states as trees too.
 */
final class UnversionedSnapshots {
    private static final ImmutableList<String> TREES = ImmutableList.of(
            "chaos/active/*/request/json",
            "kube-proxy/rules/*/serviceJson",
            "kube-proxy/rules/*/slices/*",
            "kubelets/nodes/*/labels",
            "kubelets/nodes/*/taints",
            "kubelets/workers/*/claims/nodeFiles",
            "kubelets/workers/*/claims/variables",
            "kubelets/workers/*/containers/*/allocated",
            "kubelets/workers/*/containers/*/frozenProjections",
            "kubelets/workers/*/projections",
            "kubelets/workers/*/resizePending/json",
            "kubelets/workers/*/seen",
            "registry/added/*",
            "runtime/sandboxes/*/runs/*/resources",
            "runtime/sandboxes/*/runs/*/tasks/*/parameters",
            "runtime/sandboxes/*/runs/*/tasks/*/routes",
            "scenario-conversation/commands/*",
            "store/shelves/*/history/revisions/*/after",
            "store/shelves/*/history/revisions/*/before",
            "store/shelves/*/objects/*");

    private static final ImmutableList<String> PROCESSES = ImmutableList.of(
            "shell.containers/machines/*/processes/*", "shell.terminalMachines/machines/*/processes/*");

    private UnversionedSnapshots() {}

    /** Returns the sections by name. */
    static ObjectNode read(SnapshotFormat format, InputStream unzipped, Expansion expansion) throws IOException {
        if (format == SnapshotFormat.NUMBERED_TREES) {
            PackedInput in = new PackedInput(unzipped);
            ObjectNode sections = Snapshots.treeOf(Snapshots.readSections(in, expansion));
            TreeTable trees = PackedTrees.readTable(in, expansion);
            require(in.isAtEnd());
            return withTrees(sections, trees, expansion);
        }
        try (JsonParser in = StateCodec.MAPPER.createParser(unzipped)) {
            require(in.nextToken() == JsonToken.START_OBJECT && "format".equals(in.nextName()));
            int number = in.nextIntValue(0);
            if (number != format.number) {
                throw new NewerStateException(
                        "the snapshot has format " + number + ", and this KubeSim reads formats 1 to "
                                + SnapshotFormat.VERSIONED.number + ". It may be from a newer one");
            }
            require("state".equals(in.nextName()) && in.nextToken() == JsonToken.START_OBJECT);
            ObjectNode sections = in.readValueAsTree();
            require("trees".equals(in.nextName()) && in.nextToken() == JsonToken.START_ARRAY);
            TreeTable trees = TreeTable.read(in, expansion);
            require(in.nextToken() == JsonToken.END_OBJECT && in.nextToken() == null);
            return withTrees(sections, trees, expansion);
        }
    }

    private static ObjectNode withTrees(ObjectNode sections, TreeTable trees, Expansion expansion) {
        StoredTree stored = new StoredTree(sections);
        TREES.forEach(path -> stored.replace(path, number -> new POJONode(trees.get(number.intValue()))));
        stored.replace("timeline/pending/*/wakeup", number -> spelledOut(trees.get(number.intValue()), expansion));
        for (String path : PROCESSES) {
            stored.replace(path + "/state", number -> spelledOut(trees.get(number.intValue()), expansion));
            stored.each(path, UnnamedPrograms::name);
        }
        // The earliest snapshots have the quota here. The host sets it again.
        stored.remove("store", "quota");
        return sections;
    }

    private static JsonNode spelledOut(Json tree, Expansion expansion) {
        charge(tree, expansion);
        return StateCodec.toNode(tree);
    }

    private static void charge(Json tree, Expansion expansion) {
        if (tree instanceof JsonObject object) {
            expansion.add(Footprint.BYTES_PER_CONTAINER);
            object.forEach((key, value) -> {
                expansion.add(Footprint.BYTES_PER_VALUE + key.length());
                charge(value, expansion);
            });
        } else if (tree instanceof JsonArray array) {
            expansion.add(Footprint.BYTES_PER_CONTAINER);
            array.forEach(item -> charge(item, expansion));
        } else {
            expansion.add(Footprint.BYTES_PER_VALUE
                    + (tree instanceof JsonString text ? text.value().length() : 0));
        }
    }
}
