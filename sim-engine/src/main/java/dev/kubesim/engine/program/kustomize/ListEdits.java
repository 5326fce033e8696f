package dev.kubesim.engine.program.kustomize;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.kubectl.kustomize.Kustomizer;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.program.kustomize.Subcommand.Call;
import dev.kubesim.engine.shell.text.Glob;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The edits of a kustomization's resources, components and patches. */
final class ListEdits {
    private static final Flag UNCHECKED = Flag.bool("no-verify", "Add the paths as they are typed.");
    private static final Flag PATH = Flag.text("path", "The patch's file.");
    private static final Flag PATCH = Flag.text("patch", "The patch itself.");
    private static final ImmutableMap<String, Flag> TARGET = ImmutableMap.of(
            "group", Flag.text("group", "Of the target."),
            "version", Flag.text("version", "Of the target."),
            "kind", Flag.text("kind", "Of the target."),
            "name", Flag.text("name", "Of the target."),
            "namespace", Flag.text("namespace", "Of the target."),
            "annotationSelector", Flag.text("annotation-selector", "For the target."),
            "labelSelector", Flag.text("label-selector", "For the target."));
    private static final ImmutableList<Flag> OF_PATCH = ImmutableList.<Flag>builder()
            .add(PATH, PATCH)
            .addAll(TARGET.values())
            .build();

    static final ImmutableList<Subcommand> COMMANDS = ImmutableList.of(
            new Subcommand(
                    "edit add resource", "PATH...", "Add files or folders", call -> add("resource", call), UNCHECKED),
            new Subcommand("edit add component", "FOLDER...", "Add components", call -> add("component", call)),
            new Subcommand("edit add base", "FOLDER[,...]", "Add folders to the resources", ListEdits::addBases),
            new Subcommand("edit remove resource", "PATTERN...", "Remove resources", ListEdits::removeResources),
            new Subcommand("edit add patch", "", "Add a patch", ListEdits::addPatch, OF_PATCH),
            new Subcommand("edit remove patch", "", "Remove a patch", ListEdits::removePatch, OF_PATCH));

    private ListEdits() {}

    /** A pattern that matches no path must be a repository. */
    static List<String> found(List<String> patterns, Call call) {
        List<String> paths = new ArrayList<>();
        for (String pattern : patterns) {
            List<String> matches = call.glob(pattern);
            if (matches.isEmpty()) {
                Subcommand.during(pattern + " has no match", () -> Kustomizer.folderOf(call.context(), pattern));
            }
            paths.addAll(matches.isEmpty() ? List.of(pattern) : matches);
        }
        return paths;
    }

    private static void add(String noun, Call call) {
        List<String> typed = call.someOperands("must specify a " + noun + " file");
        List<String> paths = call.arguments().isOn(UNCHECKED) ? typed : found(typed, call);
        KustomizationFile file = call.file();
        file.update(json -> {
            Set<String> all = new LinkedHashSet<>(json.strings(noun + "s"));
            for (String path : paths) {
                if (!path.equals(file.name()) && !all.add(path)) {
                    call.log(noun + " " + path + " already in kustomization file");
                }
            }
            return json.with(noun + "s", List.copyOf(all));
        });
    }

    private static void addBases(Call call) {
        String folders = call.oneOperand("must specify a base directory");
        call.file().update(json -> {
            Set<String> all = new LinkedHashSet<>(json.strings("resources"));
            for (String path : Splitter.on(',').split(folders)) {
                Subcommand.require(call.context().files().exists(path), path + " does not exist");
                Subcommand.require(all.add(path), "base " + path + " already in kustomization file");
            }
            return json.with("resources", List.copyOf(all));
        });
    }

    private static void removeResources(Call call) {
        List<String> patterns = call.someOperands("must specify a resource file");
        KustomizationFile file = call.file();
        JsonObject json = file.read();
        List<String> kept = new ArrayList<>(json.strings("resources"));
        CharMatcher slash = CharMatcher.is('/');
        for (String pattern : patterns) {
            Glob glob = new Glob(pattern, call.context());
            // In Go, no wildcard matches a slash.
            kept.removeIf(path -> glob.matches(path) && slash.countIn(path) == slash.countIn(pattern));
        }
        if (kept.size() < json.array("resources").size()) {
            file.write(json.with("resources", kept));
        }
    }

    private static void addPatch(Call call) {
        JsonObject patch = patchOf(call);
        Subcommand.require(patch.has("path") || patch.has("patch"), "must provide either patch or path");
        KustomizationFile file = call.file();
        JsonObject json = file.read();
        if (json.objects("patches").contains(patch)) {
            call.log("patch " + patch + " already in kustomization file");
        } else {
            file.write(KustomizationFile.appended(json, "patches", List.of(patch)));
        }
    }

    private static void removePatch(Call call) {
        JsonObject patch = patchOf(call);
        KustomizationFile file = call.file();
        JsonObject json = file.read();
        List<JsonObject> kept = new ArrayList<>(json.objects("patches"));
        if (kept.removeIf(patch::equals)) {
            file.write(json.with("patches", kept));
        } else {
            call.log("patch " + patch.string("patch") + " doesn't exist in kustomization file");
        }
    }

    private static JsonObject patchOf(Call call) {
        JsonObject target = JsonObject.EMPTY;
        for (Map.Entry<String, Flag> field : TARGET.entrySet()) {
            target = target.withUnlessEmpty(field.getKey(), call.arguments().text(field.getValue()));
        }
        JsonObject patch = JsonObject.EMPTY
                .withUnlessEmpty("path", call.arguments().text(PATH))
                .withUnlessEmpty("patch", call.arguments().text(PATCH));
        Subcommand.require(patch.size() < 2, "patch and path can't be set at the same time");
        return patch.withUnlessEmpty("target", target);
    }
}
