package dev.kubesim.engine.kubectl.kustomize;

import com.google.common.collect.Iterables;
import dev.kubesim.engine.kubectl.data.Entries;
import dev.kubesim.engine.kubectl.text.Cut;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.Resource;
import dev.kubesim.engine.text.BadInputException;
import java.util.List;
import java.util.stream.Stream;

/** {@code configMapGenerator} and {@code secretGenerator}. */
final class Generators {
    private static final String[] FIELDS = {
        "name", "namespace", "behavior", "literals", "files", "envs", "env", "options", "type"
    };

    private Generators() {}

    static void run(Kustomization kustomization, List<Part> parts) {
        long count = (long) kustomization.json().array("configMapGenerator").size()
                + kustomization.json().array("secretGenerator").size();
        kustomization.context().charge(count * (10_000 + 50 * (count + parts.size())));
        kustomization
                .entries("configMapGenerator", FIELDS)
                .forEach(entry ->
                        absorb(parts, generate(kustomization, Kinds.CONFIG_MAP, entry), entry.string("behavior")));
        kustomization
                .entries("secretGenerator", FIELDS)
                .forEach(
                        entry -> absorb(parts, generate(kustomization, Kinds.SECRET, entry), entry.string("behavior")));
    }

    private static Part generate(Kustomization kustomization, Kind<?> kind, JsonObject entry) {
        JsonObject common = kustomization.json().object("generatorOptions");
        JsonObject own = entry.object("options");
        JsonObject blank = kind.newObject(new ObjectKey(entry.string("namespace"), entry.string("name")))
                .update("metadata", metadata -> overlaid(overlaid(metadata, common), own))
                .with("type", kind.equals(Kinds.SECRET) ? entry.string("type", "Opaque") : null)
                .withUnlessEmpty("immutable", common.bool("immutable") || own.bool("immutable"));
        Entries entries = new Entries(kustomization.context(), new Resource(blank));
        Stream.concat(entry.strings("envs").stream(), Stream.of(entry.string("env")))
                .filter(path -> !path.isEmpty())
                .forEach(path -> entries.addEnvironmentFile(path, kustomization.folder()));
        entry.strings("literals").forEach(literal -> entries.addLiteral(unquoted(literal)));
        entry.strings("files").forEach(source -> entries.addFile(source, kustomization.folder()));
        return new Part(
                entries.fill(), List.of(), !common.bool("disableNameSuffixHash") && !own.bool("disableNameSuffixHash"));
    }

    private static String unquoted(String literal) {
        Cut pair = Cut.at('=', literal);
        String value = pair.after();
        boolean quoted = value.length() >= 2
                && "\"'".indexOf(value.charAt(0)) >= 0
                && value.charAt(0) == value.charAt(value.length() - 1);
        return quoted ? pair.before() + "=" + value.substring(1, value.length() - 1) : literal;
    }

    private static void absorb(List<Part> parts, Part generated, String behavior) {
        int index = Iterables.indexOf(
                parts,
                part -> part.kind().equals(generated.kind())
                        && part.isOrWas(generated.name())
                        && (generated.namespace().isEmpty()
                                || generated.namespace().equals(part.namespace())));
        boolean changesAnother = behavior.equals("merge") || behavior.equals("replace");
        if (changesAnother != index >= 0) {
            throw new BadInputException("merging from generator: id " + generated.id()
                    + (changesAnother
                            ? " does not exist; cannot merge or replace"
                            : " exists; can not use behavior: 'create', behavior must be merge or replace"));
        } else if (!changesAnother) {
            parts.add(generated);
            return;
        }
        Part old = parts.get(index);
        JsonObject json = generated.json().with("metadata", overlaid(old.metadata(), generated.metadata()));
        for (String field : behavior.equals("merge") ? List.of("data", "binaryData") : List.<String>of()) {
            json = json.withUnlessEmpty(field, old.json().object(field).withAll(json.object(field)));
        }
        parts.set(index, new Part(json, old.earlierNames(), old.needsHash() && generated.needsHash()));
    }

    private static JsonObject overlaid(JsonObject metadata, JsonObject more) {
        return metadata.withUnlessEmpty("labels", metadata.object("labels").withAll(more.object("labels")))
                .withUnlessEmpty("annotations", metadata.object("annotations").withAll(more.object("annotations")));
    }
}
