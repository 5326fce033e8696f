package dev.kubesim.engine.program.kustomize;

import com.google.common.collect.ImmutableList;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.kubectl.kustomize.Kustomizer;
import dev.kubesim.engine.kubectl.manifest.Kustomize;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.program.kustomize.Subcommand.Call;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.text.BadInputException;
import java.util.List;

/** {@code kustomize build}, and {@code edit fix}, which builds before and after. */
final class Building {
    static final ImmutableList<Subcommand> COMMANDS = ImmutableList.of(
            new Subcommand(
                    "build",
                    "[FOLDER]",
                    "Print the objects that a kustomization builds",
                    call -> Kustomize.build(call.context(), call.arguments()),
                    Kustomize.FLAGS),
            new Subcommand(
                    "edit fix",
                    "",
                    "Put today's fields in place of deprecated ones",
                    Building::fix,
                    Flag.lacking("vars", "write the replacements yourself")));

    private static final String REPORT = """

            Fixed fields:
              patchesJson6902 -> patches
              patchesStrategicMerge -> patches
              commonLabels -> labels

            To convert vars -> replacements, run the command `kustomize edit fix --vars`

            WARNING: Converting vars to replacements will potentially overwrite many resource files
            and the resulting files may not produce the same output when `kustomize build` is run.
            We recommend doing this in a clean git repository where the change is easy to undo.
            """;

    private Building() {}

    private static void fix(Call call) {
        Context context = call.context();
        List<JsonObject> before;
        try {
            before = Kustomizer.build(context, ".");
        } catch (BadInputException broken) {
            before = List.of();
        }
        call.file().update(json -> withLabels(withPatches(json, context)));
        context.stdout().print(REPORT);
        String warning = "Warning: 'Fixed' kustomization now produces ";
        try {
            List<JsonObject> after = Kustomizer.build(context, ".");
            if (!after.equals(before)) {
                context.stdout()
                        .println(warning + "different output when running `kustomize build`:\n..."
                                + Kustomize.textOf(after, context) + "...");
            }
        } catch (BadInputException broken) {
            context.stdout().println(warning + "the error when running `kustomize build`: " + broken.getMessage());
        }
    }

    private static JsonObject withPatches(JsonObject json, Context context) {
        return KustomizationFile.appended(
                KustomizationFile.moved(json, "patchesJson6902", "patches").without("patchesStrategicMerge"),
                "patches",
                json.strings("patchesStrategicMerge").stream()
                        .map(patch -> JsonObject.of(
                                !patch.contains("\n") && context.files().exists(patch) ? "path" : "patch", patch))
                        .toList());
    }

    private static JsonObject withLabels(JsonObject json) {
        JsonObject common = json.object("commonLabels");
        for (JsonObject entry : json.objects("labels")) {
            for (String key : entry.object("pairs").keys()) {
                Subcommand.require(!common.has(key), "label name '" + key + "' exists in both commonLabels and labels");
            }
        }
        return KustomizationFile.appended(
                json.without("commonLabels"),
                "labels",
                common.isEmpty() ? List.of() : List.of(JsonObject.of("pairs", common, "includeSelectors", true)));
    }
}
