package dev.kubesim.engine.quota;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.Simulation;
import dev.kubesim.engine.cluster.Input;
import dev.kubesim.engine.kernel.Actor;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.text.Bytes;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Fills every part of a lab under the default quota of a 1 GiB heap, and stores, forks and loads it in a JVM with that
 * heap. It takes minutes, so it runs only with {@code -Dtest=FullLabTrial -Dtrial}.
 */
@EnabledIfSystemProperty(named = "trial", matches = ".*")
public final class FullLabTrial {
    private static final String REVISIONS = "/apis/apps/v1/namespaces/default/controllerrevisions";

    /** What takes up the quota of objects. */
    enum Objects {
        NOISE,
        WIDE_NOISE,
        SHORT_STRINGS,
        NEW_KEYS,
        CONTAINERS
    }

    @ParameterizedTest
    @EnumSource
    void aFullLabIsStoredForkedAndLoaded(Objects objects) throws Exception {
        Process trial = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx1g",
                        "-XX:+UseG1GC",
                        "-XX:+ExitOnOutOfMemoryError",
                        "-cp",
                        System.getProperty("java.class.path"),
                        FullLabTrial.class.getName(),
                        objects.name())
                .redirectErrorStream(true)
                .start();
        trial.getInputStream().transferTo(System.out);

        assertThat(trial.waitFor()).isZero();
    }

    public static void main(String[] arguments) {
        Simulation lab = fullLab(Objects.valueOf(arguments[0]));
        report(arguments[0] + " live");
        String digest = lab.stateDigest();
        assertThat(lab.fork().stateDigest()).isEqualTo(digest);
        byte[] snapshot = lab.snapshotBytes();
        report("with a snapshot of " + (snapshot.length >> 20) + " MiB");

        lab = null;
        Simulation loaded = Simulation.restore(snapshot);
        snapshot = null;
        Simulation fork = loaded.fork();
        report("loaded and forked");
        assertThat(fork.stateDigest()).isEqualTo(digest);
        assertThat(loaded.execute("kubectl get pod logging-0 -o name").stdout()).isEqualTo("pod/logging-0\n");
    }

    private static Simulation fullLab(Objects objects) {
        Filler filler = new Filler(40_960, 80 << 20);
        for (int pod = 0; pod < 90; pod++) {
            filler.create(
                    "pods",
                    Filler.pod("logging-" + pod, 25, "head -c 97500 /dev/urandom | base64; exec sleep infinity"));
            filler.pass(1);
        }
        for (String terminal : List.of("one", "two")) {
            filler.lab.await(filler.lab.apply(new Input.StartCommand(
                    Actor.ADMIN, terminal, "x=$(head -c 6M /dev/urandom | base64 -w0)", Bytes.EMPTY, false, 1000)));
        }
        for (int pod = 0; pod < 45; pod++) {
            filler.create(
                    "pods",
                    Filler.pod("holding-" + pod, 1, "x=$(head -c 750000 /dev/urandom | base64); sleep 99999; :"));
            filler.pass(1);
        }
        filler.mountAndDelete(22);
        filler.fillImages();
        filler.fillFiles();
        filler.churn(List.of("ConfigMap", "Secret", "ServiceAccount"), 70);
        fillObjects(filler, objects);
        filler.fillPipes();
        filler.pass(1);
        return filler.lab;
    }

    private static void fillObjects(Filler filler, Objects objects) {
        if (objects == Objects.CONTAINERS) {
            filler.createUntilFull(Filler.CORE + "pods", count -> Filler.pod("many-" + count, 300, "sleep 99999; :"));
            filler.pass(30);
            return;
        }
        filler.createUntilFull(
                REVISIONS,
                count -> Filler.revision(
                        count,
                        switch (objects) {
                            case WIDE_NOISE -> List.of(filler.characters(300_000, '一', '鿿'));
                            case SHORT_STRINGS -> many(() -> filler.text(4));
                            case NEW_KEYS -> many(() -> JsonObject.of(filler.text(4), true));
                            default -> List.of(filler.characters(1_000_000, ' ', 'ÿ'));
                        }));
    }

    private static List<Object> many(Supplier<Object> item) {
        return Stream.generate(item).limit(20_000).toList();
    }

    private static void report(String what) {
        System.gc();
        Runtime heap = Runtime.getRuntime();
        System.out.println(what + ": " + ((heap.totalMemory() - heap.freeMemory()) >> 20) + " MiB of heap");
    }
}
