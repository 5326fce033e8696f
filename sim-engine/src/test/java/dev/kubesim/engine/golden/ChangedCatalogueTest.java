package dev.kubesim.engine.golden;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import dev.kubesim.engine.Simulation;
import dev.kubesim.engine.kernel.Settings;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.YamlText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A stored lab is opened by an engine whose catalogue has been reordered, and has lost an image and a behaviour. */
final class ChangedCatalogueTest {
    private static final String FOLDER = "dev/kubesim/engine/node/image";
    private static final String WITHDRAWN = "kubesim: this version no longer simulates this image or program\n";

    private static final String START = """
            set -e
            kubectl run web --image=nginx:1.27 --port=80 --expose
            kubectl run grpc --image=registry.k8s.io/e2e-test-images/agnhost:2.53 --port=8080 --expose -- grpc-health-checking
            kubectl run lost-image --image=caddy:2.8 --port=80 --expose
            kubectl run lost-behavior --image=python:3.12 --port=8000 --expose -- python -m http.server
            kubectl run lost-program --image=redis:7.4
            kubectl run client --image=curlimages/curl -- sleep infinity
            kubectl wait pod --all --for=condition=Ready
            """;

    private static final String LOOK = """
            sleep 60
            get() { kubectl exec client -- curl -s "$1"; }
            get web | grep -c 'Welcome to nginx!</h1>'
            get grpc:8080; echo
            get lost-image
            get lost-behavior:8000
            kubectl get pods -o jsonpath='{..restartCount}{"\\n"}'
            kubectl exec lost-image -- kill 1; sleep 30
            kubectl logs lost-image
            kubectl get pod lost-image -o jsonpath='{..restartCount}{"\\n"}'
            kubectl exec client -- sh -c "echo PING | nc $(kubectl get pod lost-program -o jsonpath={.status.podIP}) 6379" >/dev/null; sleep 1
            kubectl get events --field-selector involvedObject.name=lost-program,reason=NotSimulated -o jsonpath='kubesim: {..message}{"\\n"}'
            """;

    /** Is handed a way to look into a snapshot. */
    public static final class Opener implements Consumer<Consumer<Function<byte[], String>>> {
        @Override
        public void accept(Consumer<Function<byte[], String>> user) {
            user.accept(snapshot -> Simulation.restore(snapshot).execute(LOOK).stdout());
        }
    }

    @Test
    void itsContainersGoOnAndWhatIsGoneSaysSo(@TempDir Path resources) throws Exception {
        Simulation lab = Simulation.start(Settings.withSeed(1));
        assertThat(lab.execute(START).exitCode()).isZero();
        for (String file : List.of("servers.yaml", "languages.yaml", "documentation.yaml", "databases.yaml")) {
            change(resources, file, ChangedCatalogueTest::reversedWithLosses);
        }
        StringBuilder seen = new StringBuilder();

        Variant.<Consumer<Function<byte[], String>>>run(
                resources, Opener.class, look -> seen.append(look.apply(lab.snapshotBytes())));

        assertThat(seen)
                .hasToString("1\nok\n" + WITHDRAWN + WITHDRAWN + "0 0 0 0 0 0\n" + WITHDRAWN + "1\n" + WITHDRAWN);
    }

    private static JsonObject reversedWithLosses(JsonObject subject) {
        JsonObject programs = subject.object("programs");
        for (String name : programs.keys()) {
            programs = programs.with(name, reversedWithoutPythonsServer(programs.objects(name)));
        }
        List<JsonObject> images = Lists.reverse(subject.objects("images")).stream()
                .filter(image -> !List.of("caddy", "redis").contains(image.string("name")))
                .toList();
        return subject.with("images", images).with("programs", programs);
    }

    private static List<JsonObject> reversedWithoutPythonsServer(List<JsonObject> behaviors) {
        return Lists.reverse(behaviors).stream()
                .filter(behavior -> !behavior.string("name").equals("http-server"))
                .map(behavior -> behavior.with("ports", Lists.reverse(behavior.objects("ports"))))
                .toList();
    }

    private static void change(Path resources, String file, UnaryOperator<JsonObject> change) throws IOException {
        String text = Files.readString(Path.of("src/main/resources", FOLDER, file));
        Files.writeString(
                Files.createDirectories(resources.resolve(FOLDER)).resolve(file),
                change.apply(YamlText.parse(text).asObject()).toString());
    }
}
