package dev.kubesim.engine.program.kustomize;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.re2j.Pattern;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.kubectl.text.Cut;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.program.kustomize.Subcommand.Call;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The edits of a kustomization's labels and annotations. */
final class MetadataEdits {
    private static final String LABEL = "label";
    private static final String ANNOTATION = "annotation";
    private static final String PAIRS = "KEY:VALUE...";
    private static final Flag FORCE = Flag.bool("force,f", "Replace one that is there.");
    private static final Flag WITHOUT_SELECTOR = Flag.bool("without-selector", "Leave selectors as they are.");
    private static final Flag IN_TEMPLATES = Flag.bool("include-templates", "With that, still label Pod templates.");
    private static final Flag IGNORE = Flag.bool("ignore-non-existence,i", "Pass over one that is not there.");
    private static final Pattern ANNOTATION_KEY = Pattern.compile(
            "([a-zA-Z]([-a-zA-Z0-9.]{0,251}[a-zA-Z0-9])?/)?[a-zA-Z0-9]([-a-zA-Z0-9_.]{0,61}[a-zA-Z0-9])?");

    static final ImmutableList<Subcommand> COMMANDS = ImmutableList.of(
            new Subcommand(
                    "edit add label",
                    PAIRS,
                    "Add labels",
                    call -> add(LABEL, call),
                    FORCE,
                    WITHOUT_SELECTOR,
                    IN_TEMPLATES),
            new Subcommand("edit add annotation", PAIRS, "Add annotations", call -> add(ANNOTATION, call), FORCE),
            new Subcommand("edit set label", PAIRS, "Add or change labels", call -> set(LABEL, call)),
            new Subcommand("edit set annotation", PAIRS, "Add or change annotations", call -> set(ANNOTATION, call)),
            new Subcommand("edit remove label", "KEY[,...]", "Remove labels", call -> remove(LABEL, call), IGNORE),
            new Subcommand(
                    "edit remove annotation",
                    "KEY[,...]",
                    "Remove annotations",
                    call -> remove(ANNOTATION, call),
                    IGNORE));

    private MetadataEdits() {}

    static JsonObject pairs(List<String> words, String noun) {
        Map<String, String> pairs = new TreeMap<>();
        for (String word : words) {
            Subcommand.require(
                    !word.startsWith(":"),
                    "invalid " + noun + ": '" + word + "' (need k:v pair where v may be quoted)");
            Cut pair = Cut.at(':', word);
            String value = pair.after();
            boolean isQuoted = value.length() >= 2 && value.startsWith("\"") && value.endsWith("\"");
            pairs.put(pair.before(), isQuoted ? value.substring(1, value.length() - 1) : value);
        }
        return JsonObject.copyOf(pairs);
    }

    private static void add(String noun, Call call) {
        List<String> words = call.someOperands("must specify " + noun);
        boolean isApart = call.arguments().isOn(WITHOUT_SELECTOR);
        boolean isInTemplates = call.arguments().isOn(IN_TEMPLATES);
        Subcommand.require(
                isApart || !isInTemplates, "--without-selector flag must be specified for --include-templates to work");
        JsonObject pairs = pairs(words, noun);
        call.file().update(json -> {
            if (!isApart) {
                return json.update(fieldOf(noun), old -> added(old, pairs, noun, call));
            }
            List<JsonObject> entries = new ArrayList<>(json.objects("labels"));
            int alike = Iterables.indexOf(
                    entries,
                    entry -> !entry.bool("includeSelectors") && entry.bool("includeTemplates") == isInTemplates);
            if (alike < 0) {
                entries.add(JsonObject.of("pairs", pairs).withUnlessEmpty("includeTemplates", isInTemplates));
            } else {
                entries.set(alike, entries.get(alike).update("pairs", old -> added(old, pairs, noun, call)));
            }
            return json.with("labels", entries);
        });
    }

    private static JsonObject added(JsonObject old, JsonObject pairs, String noun, Call call) {
        for (String key : pairs.keys()) {
            Subcommand.require(
                    !old.has(key) || call.arguments().isOn(FORCE),
                    noun + " " + key + " already in kustomization file. Use --force to override.");
        }
        return old.withAll(pairs);
    }

    private static void set(String noun, Call call) {
        JsonObject pairs = pairs(call.someOperands("must specify " + noun), noun);
        Subcommand.require(
                noun.equals(LABEL)
                        || pairs.keys().stream().allMatch(key -> key.length() < 400 && ANNOTATION_KEY.matches(key)),
                "invalid annotation key: see the syntax and character set rules at"
                        + " https://kubernetes.io/docs/concepts/overview/working-with-objects/annotations/");
        call.file().update(json -> json.update(fieldOf(noun), old -> old.withAll(pairs)));
    }

    /** Some of its messages speak of labels, whichever it removes. */
    private static void remove(String noun, Call call) {
        call.someOperands("must specify label");
        List<String> keys =
                Splitter.on(',').splitToList(call.oneOperand("labels must be comma-separated, with no spaces"));
        Subcommand.require(!keys.contains(""), "invalid label: '' (name is empty)");
        boolean ignores = call.arguments().isOn(IGNORE);
        call.file().update(json -> {
            Subcommand.require(
                    ignores || json.has(fieldOf(noun)), fieldOf(noun) + " is not defined in kustomization file");
            Map<String, ?> rest = new TreeMap<>(json.object(fieldOf(noun)).toMap());
            for (String key : keys) {
                Subcommand.require(
                        rest.remove(key) != null || ignores,
                        noun + " " + key + " is not defined in kustomization file");
            }
            return json.with(fieldOf(noun), rest);
        });
    }

    private static String fieldOf(String noun) {
        return noun.equals(LABEL) ? "commonLabels" : "commonAnnotations";
    }
}
