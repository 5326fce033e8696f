package dev.kubesim.engine.program.kustomize;

import com.google.common.base.Splitter;
import dev.kubesim.engine.kubectl.cli.Arguments;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.kubectl.client.LocalFiles;
import dev.kubesim.engine.model.Resource;
import dev.kubesim.engine.model.YamlText;
import dev.kubesim.engine.program.kustomize.Subcommand.Call;
import dev.kubesim.engine.shell.files.FileAccess;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.text.BadInputException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** {@code kustomize create}. */
final class Creation {
    private static final Flag RESOURCES = Flag.text("resources", "Files, folders or patterns, set apart by commas.");
    private static final Flag NAMESPACE = Flag.text("namespace", "For all the objects.");
    private static final Flag PREFIX = Flag.text("nameprefix", "For all the objects' names.");
    private static final Flag SUFFIX = Flag.text("namesuffix", "For all the objects' names.");
    private static final Flag LABELS = Flag.text("labels", "KEY:VALUE pairs, set apart by commas.");
    private static final Flag ANNOTATIONS = Flag.text("annotations", "KEY:VALUE pairs, set apart by commas.");
    private static final Flag DETECT = Flag.bool("autodetect", "Add the manifests of this folder.");
    private static final Flag RECURSIVE = Flag.bool("recursive", "Look for them in its folders too.");

    static final Subcommand COMMAND = new Subcommand(
            "create",
            "",
            "Start a kustomization in this folder",
            Creation::create,
            List.of(RESOURCES, NAMESPACE, PREFIX, SUFFIX, LABELS, ANNOTATIONS, DETECT, RECURSIVE));

    private Creation() {}

    private static void create(Call call) {
        Arguments arguments = call.arguments();
        Set<String> resources = new LinkedHashSet<>(ListEdits.found(items(arguments.text(RESOURCES)), call));
        Subcommand.require(
                KustomizationFile.namesIn(".", call.context()).isEmpty(), "kustomization file already exists");
        if (arguments.isOn(DETECT)) {
            detect("", arguments.isOn(RECURSIVE), resources, call.context());
        }
        new KustomizationFile(call.context(), KustomizationFile.USUAL_NAME, "")
                .update(json -> json.with("resources", List.copyOf(resources))
                        .with("namespace", arguments.text(NAMESPACE))
                        .with("namePrefix", arguments.text(PREFIX))
                        .with("nameSuffix", arguments.text(SUFFIX))
                        .with(
                                "commonAnnotations",
                                MetadataEdits.pairs(items(arguments.text(ANNOTATIONS)), "annotation"))
                        .with("commonLabels", MetadataEdits.pairs(items(arguments.text(LABELS)), "label")));
    }

    /** @param folder "", or with its slash */
    private static void detect(String folder, boolean isRecursive, Set<String> found, Context context) {
        FileAccess files = context.files();
        for (String name : files.list(folder + ".")) {
            String path = folder + name;
            context.charge(2000);
            if (!files.statLink(path).isDirectory()) {
                found.addAll(holdsObjects(LocalFiles.readText(context, path), context) ? List.of(path) : List.of());
            } else if (isRecursive && KustomizationFile.namesIn(path, context).isEmpty()) {
                detect(path + "/", true, found, context);
            } else if (isRecursive) {
                found.add(path);
            }
        }
    }

    private static boolean holdsObjects(String text, Context context) {
        try {
            return YamlText.parseAll(text, context).stream()
                    .filter(document -> !document.isNull())
                    .map(document -> new Resource(document.asObject()))
                    .allMatch(object -> object.kind().endsWith("List")
                            || (!object.kind().isEmpty() && !object.name().isEmpty()));
        } catch (BadInputException notYaml) {
            return false;
        }
    }

    private static List<String> items(String text) {
        return text.isEmpty() ? List.of() : Splitter.on(',').splitToList(text);
    }
}
