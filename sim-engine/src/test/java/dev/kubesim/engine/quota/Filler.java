package dev.kubesim.engine.quota;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import dev.kubesim.engine.Simulation;
import dev.kubesim.engine.apiserver.ApiRequest;
import dev.kubesim.engine.apiserver.ApiResponse;
import dev.kubesim.engine.apiserver.UserInfo;
import dev.kubesim.engine.cluster.CommandResult;
import dev.kubesim.engine.cluster.Input;
import dev.kubesim.engine.kernel.Actor;
import dev.kubesim.engine.kernel.Settings;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.YamlText;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Fills the parts of a lab as a user would, with what cannot be shared or compressed. */
final class Filler {
    static final String CORE = "/api/v1/namespaces/default/";
    private static final int MAX_TRIES = 100_000;

    final Simulation lab = Simulation.start(Settings.withSeed(1));
    private final Random random = new Random(1);

    Filler(int maxObjects, long maxBytes) {
        lab.apply(new Input.SetQuota(10, maxObjects, maxBytes));
    }

    String run(String script) {
        CommandResult result = lab.execute(script);
        lab.drainEvents();
        assertThat(result.exitCode()).as(result.stderr()).isZero();
        return result.stdout();
    }

    void pass(int seconds) {
        lab.advance(Duration.ofSeconds(seconds));
        lab.drainEvents();
    }

    ApiResponse send(String method, String path, JsonObject body) {
        ApiRequest request = ApiRequest.of(method, path, UserInfo.ADMIN);
        ApiResponse answer =
                lab.apply(new Input.KubernetesWrite(Actor.ADMIN, body.isEmpty() ? request : request.withBody(body)));
        lab.drainEvents();
        return answer;
    }

    void create(String resource, JsonObject object) {
        ApiResponse answer = send("POST", CORE + resource, object);
        assertThat(answer.code()).as(answer.body().string("message")).isEqualTo(201);
    }

    /** Returns how many the quota admitted. */
    int createUntilFull(String path, IntFunction<JsonObject> objects) {
        for (int count = 0; count < MAX_TRIES; count++) {
            ApiResponse answer = send("POST", path, objects.apply(count));
            if (!answer.isSuccess()) {
                assertThat(answer.body().string("message")).contains("quota of");
                return count;
            }
        }
        throw new AssertionError("the quota never refused one");
    }

    /** Returns the refusal. */
    String applyUntilRefused(IntFunction<Input<?>> inputs) {
        IntConsumer apply = count -> lab.apply(inputs.apply(count));
        try {
            IntStream.range(0, MAX_TRIES).forEach(apply);
        } catch (BadInputException refusal) {
            return refusal.getMessage();
        }
        throw new AssertionError("none was refused");
    }

    String fillFiles() {
        return applyUntilRefused(count -> new Input.WriteFile(Actor.ADMIN, "file-" + count, noise(1 << 20)));
    }

    String fillPipes() {
        return applyUntilRefused(
                count -> new Input.StartCommand(Actor.ADMIN, "pipes", "sleep 9999", noise(1 << 20), false, 10_000_000));
    }

    /** A thousand states in each of its patterns. */
    String fillImages() {
        return applyUntilRefused(count -> {
            JsonObject parameters = JsonObject.EMPTY;
            for (int index = 0; index < 10; index++) {
                parameters =
                        parameters.with("p" + index, JsonObject.of("argument", "(" + count + "-" + index + "a{999})"));
            }
            return new Input.AddImage(
                    Actor.ADMIN,
                    JsonObject.of(
                            "name", "example.com/image-" + count, "main", JsonObject.of("parameters", parameters)));
        });
    }

    /** Each Pod keeps its copy of a ConfigMap that is then deleted. */
    void mountAndDelete(int pods) {
        for (int count = 0; count < pods; count++) {
            String name = "mounting-" + count;
            create("configmaps", configMap(name, text(1_000_000)));
            create("pods", yaml("""
                    {apiVersion: v1, kind: Pod, metadata: {name: NAME}, spec: {
                      volumes: [{name: data, configMap: {name: NAME}}],
                      containers: [{name: app, image: "registry.k8s.io/pause:3.10", volumeMounts: [{name: data, mountPath: /data}]}]}}
                    """.replace("NAME", name)));
            pass(5);
            send("DELETE", CORE + "configmaps/" + name, JsonObject.EMPTY);
        }
    }

    /** Leaves each kind's history as long as it may be. */
    void churn(List<String> kinds, int times) {
        for (String kind : kinds) {
            for (int count = 0; count < times; count++) {
                String resource = kind.toLowerCase(Locale.ROOT) + "s";
                JsonObject metadata =
                        JsonObject.of("name", "churn", "annotations", JsonObject.of("noise", text(250_000)));
                create(resource, JsonObject.of("apiVersion", "v1", "kind", kind, "metadata", metadata));
                send("DELETE", CORE + resource + "/churn", JsonObject.EMPTY);
            }
        }
    }

    static JsonObject pod(String name, int containers, String script) {
        List<JsonObject> specs = IntStream.range(0, containers)
                .mapToObj(index -> JsonObject.of(
                        "name", "c" + index, "image", "busybox:1.36", "command", List.of("sh", "-c", script)))
                .toList();
        return JsonObject.of("apiVersion", "v1", "kind", "Pod", "metadata", JsonObject.of("name", name))
                .with("spec", JsonObject.of("containers", specs));
    }

    static JsonObject configMap(String name, String value) {
        return JsonObject.of("apiVersion", "v1", "kind", "ConfigMap", "metadata", JsonObject.of("name", name))
                .with("data", JsonObject.of("key", value));
    }

    /** It has a free-form tree, as a custom resource does. */
    static JsonObject revision(int number, List<Object> items) {
        return JsonObject.of("apiVersion", "apps/v1", "kind", "ControllerRevision", "revision", 1)
                .with("metadata", JsonObject.of("name", "revision-" + number))
                .with("data", JsonObject.of("data", Lists.partition(items, 5000)));
    }

    static JsonObject yaml(String text) {
        return YamlText.parse(text).asObject();
    }

    String text(int length) {
        return characters(length, '!', '~');
    }

    String characters(int length, char first, char last) {
        char[] text = new char[length];
        for (int index = 0; index < length; index++) {
            text[index] = (char) (first + random.nextInt(last - first + 1));
        }
        return new String(text);
    }

    private Bytes noise(int length) {
        byte[] bytes = new byte[length];
        random.nextBytes(bytes);
        return Bytes.copyOf(bytes);
    }
}
