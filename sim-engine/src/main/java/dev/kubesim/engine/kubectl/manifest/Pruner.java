package dev.kubesim.engine.kubectl.manifest;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableSet;
import dev.kubesim.engine.apiserver.schema.ApiResource;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.kubectl.client.Item;
import dev.kubesim.engine.kubectl.command.Flags;
import dev.kubesim.engine.kubectl.command.Invocation;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.WellKnown;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.GoStrings;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Finds what was applied before and is no longer among the manifests. */
final class Pruner {
    static final Flag PRUNE =
            Flag.bool("prune", "Also remove objects that were applied before and are no longer in the manifests.");
    private static final Flag ALLOWLIST =
            Flag.repeated("prune-allowlist", "A GROUP/VERSION/KIND to prune, instead of the usual kinds.");
    static final List<Flag> FLAGS = List.of(PRUNE, ALLOWLIST);

    private static final List<Kind<?>> USUAL_KINDS = List.of(
            Kinds.CONFIG_MAP,
            Kinds.ENDPOINTS,
            Kinds.PERSISTENT_VOLUME_CLAIM,
            Kinds.POD,
            Kinds.REPLICATION_CONTROLLER,
            Kinds.SECRET,
            Kinds.SERVICE,
            Kinds.JOB,
            Kinds.CRON_JOB,
            Kinds.INGRESS,
            Kinds.DAEMON_SET,
            Kinds.DEPLOYMENT,
            Kinds.REPLICA_SET,
            Kinds.STATEFUL_SET,
            Kinds.NAMESPACE,
            Kinds.PERSISTENT_VOLUME);

    private Pruner() {}

    static List<Item> leftOver(Invocation invocation, List<Item> manifests) {
        return invocation.stages().once(() -> find(invocation, manifests));
    }

    private static List<Item> find(Invocation invocation, List<Item> manifests) {
        Set<String> kept = manifests.stream().map(Pruner::identity).collect(ImmutableSet.toImmutableSet());
        Set<String> namespaces = manifests.stream()
                .map(Item::namespace)
                .filter(namespace -> !namespace.isEmpty())
                .collect(ImmutableSet.toImmutableSet());
        List<Item> leftOver = new ArrayList<>();
        for (ApiResource type : types(invocation)) {
            for (String namespace : type.kind().isNamespaced() ? namespaces : List.of("")) {
                invocation.client().list(type.kind(), namespace, invocation.text(Flags.SELECTOR), "").stream()
                        .map(object -> new Item(type, "", object))
                        .filter(item ->
                                item.annotations().has(WellKnown.LAST_APPLIED) && !kept.contains(identity(item)))
                        .forEach(leftOver::add);
            }
        }
        return leftOver;
    }

    private static String identity(Item item) {
        return item.type().resource() + " " + item.key();
    }

    private static List<ApiResource> types(Invocation invocation) {
        if (!invocation.has(ALLOWLIST)) {
            return USUAL_KINDS.stream().map(invocation.discovery()::of).toList();
        }
        return invocation.list(ALLOWLIST).stream()
                .map(entry -> {
                    List<String> parts = Splitter.on('/').splitToList(entry);
                    if (parts.size() != 3) {
                        throw new BadInputException(
                                "invalid GroupVersionKind format: " + entry + ", please follow <group/version/kind>");
                    }
                    String apiVersion = (parts.get(0).equals("core") ? "" : parts.get(0) + "/") + parts.get(1);
                    return invocation
                            .discovery()
                            .find(apiVersion, parts.get(2))
                            .orElseThrow(() -> new BadInputException("no matches for kind "
                                    + GoStrings.quote(parts.get(2)) + " in version " + GoStrings.quote(apiVersion)));
                })
                .toList();
    }
}
