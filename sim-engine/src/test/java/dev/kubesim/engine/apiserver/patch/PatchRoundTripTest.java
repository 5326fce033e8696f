package dev.kubesim.engine.apiserver.patch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.apiserver.schema.BuiltInApi;
import dev.kubesim.engine.apiserver.schema.Schema;
import dev.kubesim.engine.kernel.RandomStream;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.YamlText;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** A patch worked out between two objects turns the first into the second. */
final class PatchRoundTripTest {
    private static final Schema POD = BuiltInApi.schemaOf("v1", "Pod").orElseThrow();

    private final RandomStream random = new RandomStream(3);

    private <T> List<T> some(Function<String, T> item) {
        List<String> names = new ArrayList<>(List.of("a", "b", "c", "d"));
        List<T> items = new ArrayList<>();
        for (int count = random.nextInt(5); count > 0; count--) {
            items.add(item.apply(names.remove(random.nextInt(names.size()))));
        }
        return items;
    }

    private JsonObject pod() {
        Function<String, JsonObject> container = name -> JsonObject.of(
                        "name", name, "image", random.pick(List.of("x", "y")))
                .withUnlessEmpty("args", some(Function.identity()))
                .withUnlessEmpty(
                        "env", some(variable -> JsonObject.of("name", variable, "value", "v" + random.nextInt(2))));
        Function<String, JsonObject> volume =
                name -> JsonObject.of("name", name, random.pick(List.of("emptyDir", "secret")), JsonObject.EMPTY);
        return JsonObject.of("metadata", JsonObject.EMPTY.withUnlessEmpty("finalizers", some(Function.identity())))
                .with(
                        "spec",
                        JsonObject.EMPTY
                                .withUnlessEmpty("containers", some(container))
                                .withUnlessEmpty("volumes", some(volume)));
    }

    @Test
    void strategicAndMergePatchesReachTheirTarget() {
        for (int round = 0; round < 500; round++) {
            JsonObject from = pod();
            JsonObject to = pod();
            assertThat(StrategicMergePatch.apply(POD, from, PatchBuilder.twoWay(POD, from, to)))
                    .as("from %s", from)
                    .isEqualTo(to);
            assertThat(MergePatch.apply(from, MergePatch.diff(from, to)))
                    .as("from %s", from)
                    .isEqualTo(to);
            assertThat(PatchBuilder.twoWay(POD, to, to)).isEqualTo(JsonObject.EMPTY);
        }
    }

    @Test
    void aThreeWayPatchDeletesOnlyWhatWasAppliedBefore() {
        JsonObject original = YamlText.parse("spec: {hostname: h, containers: [{name: a}, {name: b}]}")
                .asObject();
        JsonObject modified =
                YamlText.parse("spec: {containers: [{name: a, image: new}]}").asObject();
        JsonObject current = YamlText.parse(
                        "spec: {hostname: h, nodeName: node, containers: [{name: a}, {name: b}, {name: c}]}")
                .asObject();
        assertThat(StrategicMergePatch.apply(POD, current, PatchBuilder.threeWay(POD, original, modified, current)))
                .isEqualTo(YamlText.parse("spec: {nodeName: node, containers: [{name: a, image: new}, {name: c}]}"));
    }
}
