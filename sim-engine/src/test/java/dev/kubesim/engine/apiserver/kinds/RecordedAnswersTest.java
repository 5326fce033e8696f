package dev.kubesim.engine.apiserver.kinds;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.SoftAssertions.assertSoftly;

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
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Replays dry runs whose answers {@code tools/differential --record} took from a real API server. */
final class RecordedAnswersTest {
    private static final ImmutableMap<String, String> VOLATILE_TEXTS = ImmutableMap.of(
            "\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\dZ", "<time>",
            "[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}", "<uid>",
            "(?<=kube-api-access-)[a-z0-9]{5}", "<id>",
            "\\b10\\.96\\.0\\.0\\b", "<cluster-ip>",
            "(?<=[nN]odePort\":)3[0-2]\\d{3}\\b", "\"<node-port>\"");

    @ParameterizedTest
    @ValueSource(strings = {"samples.jsonl", "mutations.jsonl"})
    void answersAsKubernetesDid(String file) throws IOException {
        Simulation simulation = Simulation.start(Settings.withSeed(1).withNodes(0, Settings.NodeSize.DEFAULT));
        List<String> lines = Resources.readLines(Resources.getResource("differential/" + file), UTF_8);
        assertThat(lines).hasSizeGreaterThan(100);
        assertSoftly(softly -> {
            JsonObject sample = JsonObject.EMPTY;
            for (String line : lines) {
                JsonObject recorded = JsonText.parse(line).asObject();
                if (recorded.has("manifest")) {
                    sample = recorded;
                    continue;
                }
                Json manifest = recorded.has("at")
                        ? mutated(sample.get("manifest"), recorded.array("at").items(), recorded)
                        : sample.get("manifest");
                ApiRequest request = ApiRequest.of("POST", sample.string("path"), UserInfo.ADMIN)
                        .withQuery("dryRun", "All")
                        .withQuery("fieldValidation", "Strict")
                        .withBody(manifest);
                ApiResponse response = simulation.apply(new Input.KubernetesWrite(Actor.ADMIN, request));
                softly.assertThat(summary(response, recorded.has("object")))
                        .as("%s %s", sample.string("path"), recorded.get("at"))
                        .isEqualTo(recorded.without("at").without("value"));
            }
        });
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

    private static Json summary(ApiResponse response, boolean withObject) {
        JsonObject summary = JsonObject.of(
                "answer",
                response.isSuccess()
                        ? "accepted"
                        : response.code() + " " + response.body().string("message"));
        if (withObject) {
            summary = summary.with(
                            "warnings",
                            response.warnings().stream()
                                    .filter(text -> !text.contains("is stored but has no effect"))
                                    .toList())
                    .with(
                            "object",
                            response.body()
                                    .update(
                                            "metadata",
                                            metadata -> metadata.without("managedFields")
                                                    .without("resourceVersion")));
        }
        String text = summary.toString();
        for (Map.Entry<String, String> mask : VOLATILE_TEXTS.entrySet()) {
            text = text.replaceAll(mask.getKey(), mask.getValue());
        }
        return JsonText.parse(text);
    }
}
