package dev.kubesim.engine.program.helm.kube;

import static dev.kubesim.engine.text.GoStrings.quote;

import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.engine.apiserver.schema.ApiResource;
import dev.kubesim.engine.apiserver.schema.BuiltInApi;
import dev.kubesim.engine.apiserver.schema.Decoder;
import dev.kubesim.engine.kubectl.cli.Failure;
import dev.kubesim.engine.kubectl.client.Discovery;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.JsonString;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.model.Resource;
import dev.kubesim.engine.model.YamlText;
import dev.kubesim.engine.program.helm.run.HelmCall;
import dev.kubesim.engine.program.helm.run.HelmFailure;
import dev.kubesim.engine.text.BadInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads the objects of a manifest, as cli-runtime's builder does. What their fields hold is left to the server. */
public final class ManifestObjects {
    private static final long NANOS_PER_OBJECT = 3000;

    private final HelmCall call;
    private final Discovery discovery;
    private final boolean validates;

    private ManifestObjects(HelmClient client, boolean validates) {
        this.call = client.call();
        this.discovery = client.discovery();
        this.validates = validates;
    }

    public static List<ReleaseObject> read(HelmClient client, String step, String manifest, boolean validates) {
        JsonArray objects = client.call()
                .steps()
                .tree(step, () -> new ManifestObjects(client, validates).read(manifest))
                .asArray();
        // After every pause, the command goes through them again.
        client.call().context().charge(NANOS_PER_OBJECT * objects.size());
        return ReleaseObject.listOf(objects.items());
    }

    private List<Json> read(String manifest) {
        call.context().charge(5L * manifest.length());
        List<Json> objects = new ArrayList<>();
        List<String> problems = new ArrayList<>();
        for (Json found : call.steps().each("documents", YamlText.split(manifest), this::readDocument)) {
            found.asArray().forEach(part -> {
                if (part instanceof JsonString problem) {
                    problems.add(problem.asText());
                } else {
                    objects.add(part);
                }
            });
        }
        if (!problems.isEmpty()) {
            throw new BadInputException(Failure.joined(problems));
        }
        return objects;
    }

    /** An object, or the text of a problem, for each that the document has. */
    private List<Json> readDocument(String text) {
        Json document = HelmFailure.explaining(
                "error parsing : error converting YAML to JSON", () -> YamlText.parse(text, call.context()));
        if (document.isNull()) {
            return List.of();
        }
        JsonObject object = document.asObject();
        List<String> unset = Stream.of("apiVersion", "kind")
                .filter(key -> object.get(key).isNull())
                .map(key -> key + " not set")
                .toList();
        if (validates && !unset.isEmpty()) {
            throw new BadInputException("error validating \"\": error validating data: " + Failure.joined(unset));
        }
        boolean isList = object.has("items") && object.string("kind").endsWith("List");
        return (isList ? object.objects("items") : List.of(object))
                .stream().map(this::place).toList();
    }

    private Json place(JsonObject json) {
        Resource object = new Resource(json);
        Optional<String> undecodable = whyUndecodable(object);
        if (undecodable.isPresent()) {
            return Json.of("unable to decode \"\": " + undecodable.get());
        }
        Optional<ApiResource> resource = discovery.find(object.apiVersion(), object.kind());
        if (resource.isEmpty()) {
            return Json.of("resource mapping not found for name: " + quote(object.name()) + " namespace: "
                    + quote(object.namespace()) + " from \"\": no matches for kind " + quote(object.kind())
                    + " in version " + quote(object.apiVersion()) + "\nensure CRDs are installed first");
        }
        Kind<Resource> type = resource.get().kind();
        String namespace = object.namespace().isEmpty() ? call.settings().namespace() : object.namespace();
        return new ReleaseObject(
                        type,
                        json.update(
                                "metadata",
                                metadata -> metadata.with("namespace", type.isNamespaced() ? namespace : null)))
                .toJson();
    }

    private static Optional<String> whyUndecodable(Resource object) {
        if (object.kind().isEmpty()) {
            return Optional.of("Object 'Kind' is missing in '" + object.json() + "'");
        }
        try {
            Decoder.decode(
                    BuiltInApi.schemaOf("v1", "ConfigMap").orElseThrow(),
                    JsonObject.of("metadata", object.json().get("metadata")));
            return Optional.empty();
        } catch (BadInputException | ApiException mistyped) {
            return Optional.of(String.valueOf(mistyped.getMessage()));
        }
    }
}
