package dev.kubesim.engine.apiserver.kinds;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ImmutableMap;
import com.google.common.io.Resources;
import dev.kubesim.engine.Simulation;
import dev.kubesim.engine.apiserver.ApiRequest;
import dev.kubesim.engine.apiserver.ApiResponse;
import dev.kubesim.engine.apiserver.UserInfo;
import dev.kubesim.engine.cluster.Input;
import dev.kubesim.engine.kernel.Actor;
import dev.kubesim.engine.kernel.Settings;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.JsonText;
import dev.kubesim.engine.text.Texts;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.zip.GZIPInputStream;

/** Sends a lab the dry runs whose answers {@code tools/differential --record} took from a real API server. */
final class DryRuns {
    /** The same as in the tool's comparison.py. */
    private static final ImmutableMap<String, String> VOLATILE_TEXTS = ImmutableMap.of(
            "\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\dZ", "<time>",
            "[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}", "<uid>",
            "(?<=kube-api-access-)[a-z0-9]{5}", "<id>",
            "\\b10\\.(9[6-9]|10\\d|11[01])\\.\\d+\\.\\d+\\b", "<cluster-ip>",
            "(?<=[nN]odePort\":)3[0-2]\\d{3}\\b", "\"<node-port>\"");

    /** @param name the object and what was done to it */
    record Case(String name, JsonObject recorded, JsonObject ours) {
        boolean agrees() {
            return recorded.equals(ours);
        }
    }

    private final Simulation simulation =
            Simulation.start(Settings.withSeed(1).withNodes(0, Settings.NodeSize.DEFAULT));

    private DryRuns() {}

    static List<Case> replay(String file) throws IOException {
        try (InputStream stored = Resources.getResource("differential/" + file).openStream();
                InputStream in = file.endsWith(".gz") ? new GZIPInputStream(stored) : stored) {
            return new DryRuns()
                    .replay(new String(in.readAllBytes(), UTF_8)
                            .lines()
                            .map(line -> JsonText.parse(line).asObject())
                            .toList());
        }
    }

    private List<Case> replay(List<JsonObject> lines) {
        for (JsonObject sample : lines) {
            if (sample.has("stored")) {
                ApiResponse response = send(ApiRequest.of("POST", sample.string("path"), UserInfo.ADMIN)
                        .withBody(sample.get("manifest")));
                assertThat(response.isSuccess()).as("%s", response.body()).isTrue();
            }
        }
        simulation.advance(Duration.ofSeconds(20));
        List<Case> cases = new ArrayList<>();
        JsonObject sample = JsonObject.EMPTY;
        for (JsonObject line : lines) {
            if (line.has("manifest")) {
                sample = line;
            } else {
                cases.add(new Case(
                        name(sample.object("manifest"), line),
                        line.without("at").without("value"),
                        answer(sample, line)));
            }
        }
        return cases;
    }

    private JsonObject answer(JsonObject sample, JsonObject mutation) {
        JsonObject manifest = sample.object("manifest");
        boolean updates = sample.has("stored");
        String path = sample.string("path")
                + (updates ? "/" + manifest.object("metadata").string("name") : "");
        ApiResponse response = send(ApiRequest.of(updates ? "PUT" : "POST", path, UserInfo.ADMIN)
                .withQuery("dryRun", "All")
                .withQuery("fieldValidation", "Strict")
                .withBody(
                        mutation.has("at")
                                ? mutated(manifest, mutation.array("at").items(), mutation)
                                : manifest));
        if (!response.isSuccess()) {
            return masked(JsonObject.of(
                    "answer", response.code() + " " + response.body().string("message")));
        }
        JsonObject object = updates ? response.body().without("status") : response.body();
        return masked(JsonObject.of("answer", "accepted")
                        .with(
                                "object",
                                object.update(
                                        "metadata",
                                        metadata -> metadata.without("managedFields")
                                                .without("resourceVersion"))))
                .with(
                        "warnings",
                        response.warnings().stream()
                                .filter(text -> !text.contains("is stored but has no effect"))
                                .toList());
    }

    private ApiResponse send(ApiRequest request) {
        return simulation.apply(new Input.KubernetesWrite(Actor.ADMIN, request));
    }

    private static String name(JsonObject manifest, JsonObject mutation) {
        String object =
                manifest.string("kind") + "/" + manifest.object("metadata").string("name");
        if (!mutation.has("at")) {
            return object;
        }
        String field = mutation.array("at").items().stream().map(Json::asText).collect(Collectors.joining("."));
        return mutation.has("value")
                ? object + " " + field + " = "
                        + Texts.truncate(mutation.get("value").toString(), 60, "...")
                : object + " without " + field;
    }

    private static Json mutated(Json parent, List<Json> location, JsonObject mutation) {
        Json step = location.get(0);
        List<Json> rest = location.subList(1, location.size());
        boolean drops = rest.isEmpty() && !mutation.has("value");
        if (parent instanceof JsonObject object) {
            String key = step.asText();
            return drops
                    ? object.without(key)
                    : object.with(
                            key, rest.isEmpty() ? mutation.get("value") : mutated(object.get(key), rest, mutation));
        }
        int index = Integer.parseInt(step.asText());
        List<Json> items = new ArrayList<>(parent.asArray().items());
        Json removed = items.remove(index);
        if (!drops) {
            items.add(index, rest.isEmpty() ? mutation.get("value") : mutated(removed, rest, mutation));
        }
        return Json.of(items);
    }

    private static JsonObject masked(JsonObject answer) {
        String text = answer.toString();
        for (Map.Entry<String, String> mask : VOLATILE_TEXTS.entrySet()) {
            text = text.replaceAll(mask.getKey(), mask.getValue());
        }
        return JsonText.parse(text).asObject();
    }
}
