package dev.kubesim.engine.apiserver.kinds.network;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.Simulation;
import dev.kubesim.engine.apiserver.ApiRequest;
import dev.kubesim.engine.apiserver.ApiResponse;
import dev.kubesim.engine.apiserver.UserInfo;
import dev.kubesim.engine.cluster.Input;
import dev.kubesim.engine.kernel.Actor;
import dev.kubesim.engine.kernel.Settings;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.ObjectKey;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

final class ServiceAllocatorTest {
    private final Simulation simulation =
            Simulation.start(Settings.withSeed(1).withNodes(0, Settings.NodeSize.DEFAULT));

    @Test
    void handsOutEveryNodePortOnceAndThenRefuses() {
        List<Integer> given = new ArrayList<>();
        for (int service = 0; service < 16; service++) {
            create("full-" + service, 173)
                    .body()
                    .object("spec")
                    .objects("ports")
                    .forEach(port -> given.add(port.integer("nodePort")));
        }
        assertThat(new TreeSet<>(given)).hasSize(2768).startsWith(30_000).endsWith(32_767);
        assertThat(create("late", 1).body().string("message")).endsWith("failed to allocate a nodePort: range is full");
        assertThat(simulation.store().list(Kinds.SERVICE))
                .extracting(service -> service.spec().string("clusterIP"))
                .hasSize(17)
                .doesNotHaveDuplicates();
    }

    private ApiResponse create(String name, int ports) {
        JsonObject spec = JsonObject.of(
                "type",
                "NodePort",
                "ports",
                IntStream.rangeClosed(1, ports)
                        .mapToObj(port -> JsonObject.of("name", "port-" + port, "port", port))
                        .toList());
        JsonObject service =
                Kinds.SERVICE.newObject(new ObjectKey("default", name)).with("spec", spec);
        return simulation.apply(new Input.KubernetesWrite(
                Actor.ADMIN,
                ApiRequest.of("POST", "/api/v1/namespaces/default/services", UserInfo.ADMIN)
                        .withBody(service)));
    }
}
