package dev.kubesim.engine.kubectl.kustomize;

import com.google.common.base.Utf8;
import com.google.common.io.BaseEncoding;
import dev.kubesim.engine.kubectl.text.Cut;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.shell.files.FilePaths;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** {@code configMapGenerator} and {@code secretGenerator}. */
final class Generators {
    private static final int BASE64_LINE_LENGTH = 70;

    private final Kustomization kustomization;
    private final JsonObject entry;
    private final SortedMap<String, Bytes> values = new TreeMap<>();

    private Generators(Kustomization kustomization, JsonObject entry) {
        this.kustomization = kustomization;
        this.entry = entry;
    }

    static void run(Kustomization kustomization, List<Part> parts) {
        List<JsonObject> configMaps = kustomization.json().objects("configMapGenerator");
        List<JsonObject> secrets = kustomization.json().objects("secretGenerator");
        long count = (long) configMaps.size() + secrets.size();
        kustomization.context().charge(count * (10_000 + 200 * (count + parts.size())));
        configMaps.forEach(entry -> absorb(
                parts, new Generators(kustomization, entry).generate(Kinds.CONFIG_MAP), entry.string("behavior")));
        secrets.forEach(entry ->
                absorb(parts, new Generators(kustomization, entry).generate(Kinds.SECRET), entry.string("behavior")));
    }

    private Part generate(Kind<?> kind) {
        if (entry.string("name").isEmpty()) {
            throw new BadInputException("a configmap must have a name");
        }
        List<String> environments = Stream.concat(entry.strings("envs").stream(), Stream.of(entry.string("env")))
                .filter(path -> !path.isEmpty())
                .toList();
        load("env source files:", environments, this::environment);
        load("literal sources", entry.strings("literals"), Generators::literal);
        load("file sources:", entry.strings("files"), this::file);
        boolean isSecret = kind.equals(Kinds.SECRET);
        Map<String, String> data = new TreeMap<>();
        Map<String, String> binaryData = new TreeMap<>();
        values.forEach((key, value) -> {
            boolean isText = !isSecret && Utf8.isWellFormed(value.toArray());
            (isText || isSecret ? data : binaryData).put(key, isText ? value.text() : encode(value));
        });
        JsonObject common = kustomization.json().object("generatorOptions");
        JsonObject own = entry.object("options");
        JsonObject json = kind.newObject(new ObjectKey(entry.string("namespace"), entry.string("name")))
                .update("metadata", metadata -> overlaid(overlaid(metadata, common), own))
                .with("type", isSecret ? entry.string("type", "Opaque") : null)
                .with("data", isSecret || !data.isEmpty() ? data : null)
                .withUnlessEmpty("binaryData", binaryData)
                .withUnlessEmpty("immutable", common.bool("immutable") || own.bool("immutable"));
        return Part.of(json).withHash(!common.bool("disableNameSuffixHash") && !own.bool("disableNameSuffixHash"));
    }

    private void load(String what, List<String> sources, Function<String, List<Map.Entry<String, Bytes>>> reader) {
        List<Map.Entry<String, Bytes>> pairs = Kustomization.during(
                "loading KV pairs: " + what + " [" + String.join(" ", sources) + "]",
                () -> sources.stream()
                        .flatMap(source -> reader.apply(source).stream())
                        .toList());
        for (Map.Entry<String, Bytes> pair : pairs) {
            kustomization.context().charge(1000 + 10L * pair.getValue().size());
            if (values.put(pair.getKey(), pair.getValue()) != null) {
                throw new BadInputException(
                        "configmap " + entry.string("name") + " illegally repeats the key `" + pair.getKey() + "`");
            }
        }
    }

    private List<Map.Entry<String, Bytes>> environment(String path) {
        return kustomization
                .text(path)
                .lines()
                .map(String::stripLeading)
                .filter(line -> !line.isEmpty() && !line.startsWith("#"))
                .map(line -> Cut.at('=', line))
                .map(pair -> Map.entry(pair.before(), Bytes.utf8(pair.after())))
                .toList();
    }

    private static List<Map.Entry<String, Bytes>> literal(String source) {
        Cut pair = Cut.at('=', source);
        if (!pair.found() || pair.before().isEmpty()) {
            throw new BadInputException("invalid literal source " + source + ", expected key=value");
        }
        String value = pair.after();
        boolean isQuoted = value.length() >= 2
                && "\"'".indexOf(value.charAt(0)) >= 0
                && value.charAt(0) == value.charAt(value.length() - 1);
        return List.of(Map.entry(pair.before(), Bytes.utf8(isQuoted ? value.substring(1, value.length() - 1) : value)));
    }

    private List<Map.Entry<String, Bytes>> file(String source) {
        Cut pair = Cut.at('=', source);
        Bytes content = kustomization.content(pair.found() ? pair.after() : source);
        return List.of(Map.entry(pair.found() ? pair.before() : FilePaths.name(source), content));
    }

    /** A long value is broken into lines, which the hash of the name then covers. */
    private static String encode(Bytes value) {
        String text = Base64.getEncoder().encodeToString(value.toArray());
        return text.length() < BASE64_LINE_LENGTH
                ? text
                : BaseEncoding.base64().withSeparator("\n", BASE64_LINE_LENGTH).encode(value.toArray()) + "\n";
    }

    private static void absorb(List<Part> parts, Part generated, String behavior) {
        Id id = generated.id();
        List<Part> matches =
                parts.stream().filter(part -> part.isOrWas(id::isSameAs)).toList();
        boolean changesAnother = behavior.equals("merge") || behavior.equals("replace");
        if (matches.size() > 1) {
            throw new BadInputException(
                    "merging from generator: found multiple objects that could accept merge of " + id);
        } else if (changesAnother == matches.isEmpty()) {
            throw new BadInputException("merging from generator: id " + id
                    + (changesAnother
                            ? " does not exist; cannot merge or replace"
                            : " exists; behavior must be merge or replace"));
        } else if (!changesAnother) {
            parts.add(generated);
            return;
        }
        Part old = matches.get(0);
        JsonObject json = generated.json().with("metadata", overlaid(old.metadata(), generated.metadata()));
        for (String field : behavior.equals("merge") ? List.of("data", "binaryData") : List.<String>of()) {
            json = json.withUnlessEmpty(field, old.json().object(field).withAll(json.object(field)));
        }
        parts.set(parts.indexOf(old), old.with(json).withHash(old.needsHash() && generated.needsHash()));
    }

    private static JsonObject overlaid(JsonObject metadata, JsonObject more) {
        return metadata.withUnlessEmpty("labels", metadata.object("labels").withAll(more.object("labels")))
                .withUnlessEmpty("annotations", metadata.object("annotations").withAll(more.object("annotations")));
    }
}
