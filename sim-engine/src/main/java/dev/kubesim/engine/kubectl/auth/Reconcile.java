package dev.kubesim.engine.kubectl.auth;

import com.google.common.collect.Iterables;
import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.kubectl.client.Item;
import dev.kubesim.engine.kubectl.command.Deletion;
import dev.kubesim.engine.kubectl.command.Flags;
import dev.kubesim.engine.kubectl.command.Invocation;
import dev.kubesim.engine.kubectl.command.Manifests;
import dev.kubesim.engine.kubectl.command.Verb;
import dev.kubesim.engine.kubectl.printers.ObjectPrinter;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.shell.process.Step;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** {@code kubectl auth reconcile}: adds what roles and bindings lack, and takes away only when asked. */
public final class Reconcile implements Verb {
    private static final Flag REMOVE_PERMISSIONS =
            Flag.bool("remove-extra-permissions", "Also remove the rules that the manifest lacks.");
    private static final Flag REMOVE_SUBJECTS =
            Flag.bool("remove-extra-subjects", "Also remove the subjects that the manifest lacks.");

    private static final CommandUsage USAGE = CommandUsage.of(
                    "reconcile", "-f FILE", "Give roles and bindings the rules and subjects of their manifests")
            .withExamples("-f rbac.yaml")
            .with(Flags.FILES)
            .with(ObjectPrinter.FLAGS)
            .with(REMOVE_PERMISSIONS, REMOVE_SUBJECTS, Flags.DRY_RUN);

    @Override
    public CommandUsage usage() {
        return USAGE;
    }

    @Override
    public Step run(Invocation invocation) {
        invocation.requireNoOperands();
        List<Item> manifests = Manifests.read(invocation).stream()
                .filter(item -> item.type().group().equals(Kinds.ROLE.group()))
                .toList();
        invocation.stages().forEach(manifests, manifest -> reconcile(invocation, manifest.normalized()));
        return invocation.done();
    }

    private static void reconcile(Invocation invocation, Item manifest) {
        Optional<Item> live = invocation.client().find(manifest.path()).map(manifest::with);
        boolean recreates = live.isPresent()
                && !live.get().json().object("roleRef").equals(manifest.json().object("roleRef"));
        Item base = live.isEmpty() || recreates
                ? manifest.with(manifest.json().without("rules").without("subjects"))
                : live.get();
        List<String> notes = new ArrayList<>();
        JsonObject wanted = (manifest.json().has("roleRef")
                        ? subjects(invocation, base, manifest, notes)
                        : rules(invocation, base, manifest, notes))
                .with(
                        "metadata",
                        base.metadata()
                                .withUnlessEmpty("labels", manifest.labels().withAll(base.labels()))
                                .withUnlessEmpty(
                                        "annotations", manifest.annotations().withAll(base.annotations())));
        String operation =
                live.isEmpty() ? "create" : recreates ? "recreate" : wanted.equals(base.json()) ? "" : "update";
        if (recreates) {
            Deletion.delete(invocation, manifest, Deletion.options(invocation, -1));
        }
        invocation.reportTyped(
                operation.endsWith("create")
                        ? invocation.writes().create(base.with(wanted))
                        : invocation.writes().replace(base.with(wanted)),
                "reconciled");
        if (!operation.isEmpty()) {
            invocation.remark("\treconciliation required " + operation);
            notes.forEach(invocation::remark);
        }
    }

    private static JsonObject rules(Invocation invocation, Item base, Item manifest, List<String> notes) {
        List<Permission> present = Permission.of(base.json().objects("rules"));
        List<Permission> wanted = Permission.of(manifest.json().objects("rules"));
        List<Permission> missing = Permission.compact(lacking(wanted, present));
        note(notes, "missing rules added", missing);
        if (invocation.isOn(REMOVE_PERMISSIONS) || present.isEmpty()) {
            note(notes, "extra rules removed", Permission.compact(lacking(present, wanted)));
            return base.json().with("rules", manifest.json().get("rules"));
        }
        return base.json()
                .with(
                        "rules",
                        Iterables.concat(
                                base.json().objects("rules"),
                                missing.stream().map(Permission::toRule).toList()));
    }

    private static JsonObject subjects(Invocation invocation, Item base, Item manifest, List<String> notes) {
        List<JsonObject> present = base.json().objects("subjects");
        List<JsonObject> wanted = manifest.json().objects("subjects");
        List<JsonObject> missing = lacking(wanted, present);
        List<JsonObject> extra = invocation.isOn(REMOVE_SUBJECTS) ? lacking(present, wanted) : List.of();
        note(
                notes,
                "missing subjects added",
                missing.stream().map(Reconcile::describe).toList());
        note(
                notes,
                "extra subjects removed",
                extra.stream().map(Reconcile::describe).toList());
        return base.json().withUnlessEmpty("subjects", Iterables.concat(lacking(present, extra), missing));
    }

    private static String describe(JsonObject subject) {
        return "{Kind:" + subject.string("kind") + " APIGroup:" + subject.string("apiGroup") + " Name:"
                + subject.string("name") + " Namespace:" + subject.string("namespace") + "}";
    }

    private static <T> List<T> lacking(List<T> wanted, List<T> present) {
        Set<T> known = new LinkedHashSet<>(present);
        return wanted.stream().filter(entry -> !known.contains(entry)).toList();
    }

    private static void note(List<String> notes, String title, List<?> entries) {
        if (!entries.isEmpty()) {
            notes.add("\t" + title + ":");
            entries.forEach(entry -> notes.add("\t\t" + entry));
        }
    }
}
