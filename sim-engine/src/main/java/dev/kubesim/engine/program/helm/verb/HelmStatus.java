package dev.kubesim.engine.program.helm.verb;

import com.google.common.collect.ImmutableSet;
import dev.kubesim.engine.apiserver.ApiRequest;
import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.kubectl.client.Client;
import dev.kubesim.engine.kubectl.printers.TableLayout;
import dev.kubesim.engine.kubectl.text.Columns;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.LabelSelector;
import dev.kubesim.engine.program.helm.kube.HelmClient;
import dev.kubesim.engine.program.helm.kube.ManifestObjects;
import dev.kubesim.engine.program.helm.kube.ReleaseObject;
import dev.kubesim.engine.program.helm.release.HelmRelease;
import dev.kubesim.engine.program.helm.release.ReleaseReport;
import dev.kubesim.engine.program.helm.release.ReleaseStore;
import dev.kubesim.engine.program.helm.run.HelmCall;
import dev.kubesim.engine.program.helm.run.HelmFailure;
import dev.kubesim.engine.program.helm.run.HelmOutput;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;

final class HelmStatus implements HelmVerb {
    static final Flag REVISION = Flag.number("revision", 0, "A revision other than the last.");
    private static final CommandUsage USAGE = CommandUsage.of(
                    "status", "RELEASE_NAME", "Show a release's state, its objects and its notes")
            .with(REVISION, HelmOutput.FLAG);
    private static final ImmutableSet<String> OWNERS_OF_PODS =
            ImmutableSet.of("ReplicaSet", "Deployment", "StatefulSet", "DaemonSet", "Job");
    private static final TableLayout LAYOUT = new TableLayout(false, false, "", List.of(), false);

    @Override
    public CommandUsage usage() {
        return USAGE;
    }

    static HelmRelease release(HelmClient cluster) {
        cluster.requireReachable();
        return new ReleaseStore(cluster)
                .content(cluster.call().operand(0), cluster.call().number(REVISION));
    }

    @Override
    public void run(HelmCall call) {
        HelmClient cluster = new HelmClient(call);
        HelmRelease release = release(cluster);
        Map<String, List<Json>> groups =
                live(cluster, ManifestObjects.read(cluster, "objects", release.manifest(), false));
        JsonObject data = release.json()
                .without("chart")
                .update("info", info -> info.withUnlessEmpty("resources", JsonObject.copyOf(groups)));
        HelmOutput.print(
                call,
                data,
                HelmRelease.ORDER,
                () -> new ReleaseReport(call, release)
                        .ofStatus(groups.entrySet().stream()
                                .map(group -> "==> " + group.getKey() + "\n" + table(group.getValue()) + "\n")
                                .collect(Collectors.joining())));
    }

    /** By version and kind, as the server's tables or as objects. What cannot be read is left out. */
    private static Map<String, List<Json>> live(HelmClient cluster, List<ReleaseObject> objects) {
        Map<String, List<Json>> groups = new LinkedHashMap<>();
        Set<String> selectors = new TreeSet<>();
        for (int index = 0; index < objects.size(); index++) {
            ReleaseObject object = objects.get(index);
            Optional<JsonObject> found =
                    read(cluster, "object/" + index, client -> client.request("GET", object.path()));
            found.ifPresent(json -> groups.computeIfAbsent(
                            object.type().version() + "/" + object.kind(), _kind -> new ArrayList<>())
                    .add(json));
            String selector = podSelector(object);
            if (found.isPresent() && !selector.isEmpty() && selectors.add(selector)) {
                read(cluster, "pods/" + index, client -> client.listing(Kinds.POD, object.namespace(), selector, ""))
                        .ifPresent(pods -> groups.computeIfAbsent("v1/Pod(related)", _kind -> new ArrayList<>())
                                .add(pods.has("items") ? pods.with("items", Client.itemsOf(Kinds.POD, pods)) : pods));
            }
        }
        return groups;
    }

    private static String podSelector(ReleaseObject object) {
        JsonObject selector = object.spec().object("selector");
        return LabelSelector.fromLabels(
                        OWNERS_OF_PODS.contains(object.kind())
                                ? selector.object("matchLabels")
                                : object.is(Kinds.REPLICATION_CONTROLLER) ? selector : JsonObject.EMPTY)
                .toString();
    }

    private static Optional<JsonObject> read(HelmClient cluster, String step, Function<Client, ApiRequest> request) {
        boolean asTable = HelmOutput.of(cluster.call()) == HelmOutput.TABLE;
        try {
            return Optional.of(cluster.call()
                    .steps()
                    .tree(step, () -> {
                        ApiRequest plain = request.apply(cluster.client());
                        return cluster.client().send(asTable ? plain.withHeader("accept", Client.ACCEPT_TABLE) : plain);
                    })
                    .asObject());
        } catch (HelmFailure unreadable) {
            return Optional.empty();
        }
    }

    /** Each answer is aligned on its own, and the first that has rows gets the heading. */
    private static String table(List<Json> tables) {
        StringBuilder text = new StringBuilder();
        for (Json table : tables) {
            List<JsonObject> columns = table.asObject().objects("columnDefinitions");
            List<List<String>> rows = new ArrayList<>();
            table.asObject().objects("rows").forEach(row -> rows.add(LAYOUT.row(columns, row)));
            if (text.isEmpty() && !rows.isEmpty()) {
                rows.add(0, LAYOUT.header(columns));
            }
            text.append(Columns.align(rows));
        }
        return text.toString();
    }
}
