package dev.kubesim.engine.program.kustomize;

import com.google.common.collect.ImmutableList;
import com.google.common.primitives.Longs;
import dev.kubesim.engine.kubectl.text.Cut;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.program.kustomize.Subcommand.Call;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BinaryOperator;

/** {@code kustomize edit set} of names, images and replicas. */
final class SettingEdits {
    static final ImmutableList<Subcommand> COMMANDS = ImmutableList.of(
            text("namespace", "namespace", "namespace"),
            text("nameprefix", "namePrefix", "prefix"),
            text("namesuffix", "nameSuffix", "suffix"),
            new Subcommand(
                    "edit set image", "[NAME=]IMAGE...", "Set images' names, tags or digests", SettingEdits::setImages),
            new Subcommand("edit set replicas", "NAME=COUNT...", "Set workloads' replicas", SettingEdits::setReplicas));

    /** In place of a name, a tag or a digest, it keeps the one that is there. */
    private static final String KEEP = "*";

    private static final String IMAGE_FORMS = """
            invalid format of image, use one of the following options:
            - <image>=<newimage>:<newtag>
            - <image>=<newimage>@<digest>
            - <image>=<newimage>:<newtag>@<digest>
            - <image>=<newimage>
            - <image>:<newtag>
            - <image>:<newtag>@<digest>
            - <image>@<digest>""";

    private SettingEdits() {}

    private static Subcommand text(String word, String field, String noun) {
        return new Subcommand("edit set " + word, "VALUE", "Set " + field, call -> {
            String value = call.oneOperand("must specify exactly one " + noun + " value");
            call.file().update(json -> json.with(field, value));
        });
    }

    private static void setImages(Call call) {
        setByName(
                "images",
                call.someOperands("no image specified").stream()
                        .map(SettingEdits::image)
                        .toList(),
                (old, typed) -> typed.mapValues((key, value) -> value.asText().equals(KEEP) ? old.get(key) : value),
                call);
    }

    private static JsonObject image(String argument) {
        Cut pair = Cut.at('=', argument);
        Cut digest = Cut.at('@', pair.found() ? pair.after() : argument);
        // A colon before the first slash starts a registry's port.
        int colon = digest.before().indexOf(':', digest.before().indexOf('/') + 1);
        String name = colon < 0 ? digest.before() : digest.before().substring(0, colon);
        Subcommand.require(!name.equals(argument), IMAGE_FORMS);
        boolean renames = pair.found() && !pair.before().isEmpty();
        return JsonObject.of("name", renames ? pair.before() : name)
                .withUnlessEmpty("newName", renames ? name : "")
                .withUnlessEmpty("newTag", colon < 0 ? "" : digest.before().substring(colon + 1))
                .withUnlessEmpty("digest", digest.after());
    }

    private static void setReplicas(Call call) {
        List<JsonObject> counts = call.someOperands("no replicas specified").stream()
                .map(argument -> Cut.at('=', argument))
                .map(pair -> JsonObject.of("name", pair.before(), "count", Longs.tryParse(pair.after())))
                .toList();
        Subcommand.require(
                counts.stream().allMatch(entry -> entry.has("count")),
                "invalid format of replica, use the following format: <name>=<count>");
        setByName("replicas", counts, (old, typed) -> typed, call);
    }

    /** @param merge is given the entry that is there, or an empty one, and the new */
    private static void setByName(String field, List<JsonObject> entries, BinaryOperator<JsonObject> merge, Call call) {
        call.file().update(json -> {
            SortedMap<String, JsonObject> all = new TreeMap<>();
            json.objects(field).forEach(entry -> all.putIfAbsent(entry.string("name"), entry));
            entries.forEach(entry -> all.put(
                    entry.string("name"),
                    merge.apply(all.getOrDefault(entry.string("name"), JsonObject.EMPTY), entry)));
            return json.with(field, List.copyOf(all.values()));
        });
    }
}
