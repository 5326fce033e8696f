package dev.kubesim.engine.kubectl.manifest;

import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.cli.Failure;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.kubectl.client.Client;
import dev.kubesim.engine.kubectl.client.Item;
import dev.kubesim.engine.kubectl.client.PatchType;
import dev.kubesim.engine.kubectl.command.Flags;
import dev.kubesim.engine.kubectl.command.Invocation;
import dev.kubesim.engine.kubectl.command.Manifests;
import dev.kubesim.engine.kubectl.command.Unavailable;
import dev.kubesim.engine.kubectl.command.Verb;
import dev.kubesim.engine.kubectl.command.Writes;
import dev.kubesim.engine.kubectl.printers.ObjectPrinter;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.WellKnown;
import dev.kubesim.engine.model.YamlText;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.text.NotSimulatedException;
import dev.kubesim.engine.text.UnifiedDiff;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** {@code kubectl diff}. As with diff itself, exit code 1 means a difference and 2 trouble. */
public final class Diff implements Verb {
    private static final int TROUBLE = 2;

    private static final CommandUsage USAGE = CommandUsage.of(
                    "diff", "(-f FILE | -k FOLDER)", "Show what applying manifests would change")
            .withExamples("-f web.yaml")
            .with(Flags.FILES)
            .with(Applier.FLAGS)
            .with(Pruner.FLAGS)
            .with(
                    Flags.SELECTOR,
                    Flags.FIELD_MANAGER.byDefault(Applier.CLIENT_SIDE_MANAGER),
                    ObjectPrinter.SHOW_MANAGED_FIELDS,
                    Flag.lacking("concurrency", "objects are compared one after another"));

    @Override
    public CommandUsage usage() {
        return USAGE;
    }

    @Override
    public Step run(Invocation invocation) {
        StringBuilder differences = new StringBuilder();
        invocation.forEach(List.of(differences), out -> compareAll(invocation, out));
        if (!invocation.errors().isEmpty()) {
            List<RuntimeException> errors = new ArrayList<>(invocation.takeErrors());
            errors.removeIf(error -> Unavailable.giveNotice(invocation.context(), error));
            if (errors.isEmpty()) {
                return Step.exit(TROUBLE);
            }
            throw new Failure(String.valueOf(Failure.of(errors).getMessage()), TROUBLE);
        }
        invocation.context().stdout().print(differences);
        return Step.exit(differences.isEmpty() ? 0 : 1);
    }

    private static void compareAll(Invocation invocation, StringBuilder out) {
        invocation.requireNoOperands();
        Applier.checkFlags(invocation);
        if (invocation.context().environment().containsKey("KUBECTL_EXTERNAL_DIFF")) {
            throw new NotSimulatedException("KUBECTL_EXTERNAL_DIFF is not simulated");
        }
        List<Item> manifests = Manifests.read(invocation);
        List<Json> files = new ArrayList<>(invocation.stages().run(manifests, (manifest, results) -> {
            JsonObject live = new Applier(invocation).live(manifest).orElse(JsonObject.EMPTY);
            results.add(JsonArray.of(
                    fileName(manifest), compare(invocation, manifest, live, merged(invocation, manifest, live))));
        }));
        if (invocation.isOn(Pruner.PRUNE)) {
            files.addAll(invocation
                    .stages()
                    .run(
                            Pruner.leftOver(invocation, manifests),
                            (item, results) -> results.add(JsonArray.of(
                                    fileName(item), compare(invocation, item, item.json(), JsonObject.EMPTY)))));
        }
        SortedMap<String, String> byFile = new TreeMap<>();
        files.forEach(file ->
                byFile.put(file.asArray().get(0).asText(), file.asArray().get(1).asText()));
        byFile.values().forEach(out::append);
    }

    /** What the server would store. The last-applied annotation stays as it is, or it would repeat every change. */
    private static JsonObject merged(Invocation invocation, Item manifest, JsonObject live) {
        Writes writes = invocation.writes();
        if (invocation.isOn(Applier.SERVER_SIDE)) {
            return new Applier(invocation)
                    .onServer(
                            manifest, writes.patching(manifest, PatchType.APPLY).withQuery("dryRun", "All"));
        } else if (live.isEmpty()) {
            return invocation
                    .client()
                    .send(writes.request("POST", Client.path(manifest.type(), manifest.namespace()))
                            .withQuery("dryRun", "All")
                            .withBody(manifest.json()));
        }
        JsonObject patch =
                Applier.patch(manifest.with(live), Writes.annotated(manifest.json(), WellKnown.LAST_APPLIED, null));
        return invocation
                .client()
                .send(writes.patching(manifest, PatchType.bestFor(manifest))
                        .withQuery("dryRun", "All")
                        .withBody(patch));
    }

    private static String fileName(Item item) {
        String group = item.type().group().isEmpty() ? "" : item.type().group() + ".";
        return group + item.type().version() + "." + item.kind() + "." + item.namespace() + "." + item.name();
    }

    private static String compare(Invocation invocation, Item item, JsonObject live, JsonObject merged) {
        boolean isSecret = item.type().equals(Kinds.SECRET);
        String before = "/tmp/LIVE/" + fileName(item);
        String after = "/tmp/MERGED/" + fileName(item);
        String hunks = UnifiedDiff.of(
                before,
                text(invocation, isSecret ? masked(live, merged, "before") : live),
                after,
                text(invocation, isSecret ? masked(merged, live, "after") : merged),
                invocation.context());
        return hunks.isEmpty() ? "" : "diff -u -N " + before + " " + after + "\n" + hunks;
    }

    private static JsonObject masked(JsonObject secret, JsonObject other, String side) {
        JsonObject otherData = other.object("data");
        return secret.updateIfPresent(
                "data",
                data -> data.mapValues((key, value) -> Json.of(
                        otherData.has(key) && !otherData.get(key).equals(value) ? "*** (" + side + ")" : "***")));
    }

    private static String text(Invocation invocation, JsonObject object) {
        return object.isEmpty()
                ? ""
                : YamlText.write(
                        invocation.isOn(ObjectPrinter.SHOW_MANAGED_FIELDS)
                                ? object
                                : ObjectPrinter.withoutManagedFields(object),
                        invocation.context());
    }
}
