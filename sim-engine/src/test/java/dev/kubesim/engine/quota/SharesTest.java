package dev.kubesim.engine.quota;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kubesim.engine.Simulation;
import dev.kubesim.engine.cluster.CommandResult;
import dev.kubesim.engine.cluster.Input;
import dev.kubesim.engine.kernel.Actor;
import dev.kubesim.engine.kernel.Snapshots;
import dev.kubesim.engine.kernel.Versions;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.JsonText;
import dev.kubesim.engine.text.Bytes;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** Each part of a lab stops at its share of the quota. A heap that really fills is in {@link FullLabTrial}. */
final class SharesTest {
    private static final int MEBIBYTE = 1 << 20;
    private static final String DROPPED = "Warning: kubesim: the start of this log has been dropped";
    private static final String REVISIONS = "/apis/apps/v1/namespaces/default/controllerrevisions";

    private final Filler filler = new Filler(8192, 16 * MEBIBYTE);

    @Test
    void theLongestLogsAreCutAndTheirReadersAreTold() {
        filler.create("pods", Filler.pod("quiet", 1, "seq 100; exec sleep infinity"));
        filler.run("true");
        filler.pass(10);
        for (int pod = 0; pod < 4; pod++) {
            filler.create("pods", Filler.pod("loud-" + pod, 25, "printf '%120000s\\nend\\n'; exec sleep infinity"));
        }
        goesOnAlikeAfterARestore(lab -> lab.advance(Duration.ofSeconds(30)));

        assertThat(sum("section/runtime/sandboxes/*/runs/*/log/characters"))
                .isBetween(7L * MEBIBYTE - 1000, 8L * MEBIBYTE);
        assertThat(filler.lab.execute("kubectl logs quiet | wc -l")).isEqualTo(new CommandResult("100\n", "", 0));
        CommandResult loud = filler.lab.execute("kubectl logs loud-0 -c c0");
        assertThat(loud.stdout()).endsWith(" \nend\n").hasSizeBetween(60_000, 110_000);
        assertThat(loud.stderr()).startsWith(DROPPED);
        assertThat(filler.lab.execute("kubectl logs loud-0 -c c0 --tail=1"))
                .isEqualTo(new CommandResult("end\n", "", 0));
    }

    @Test
    void theReaderOfALogThatHasRotatedIsToldToo() {
        filler.create("pods", Filler.pod("loud", 1, "seq 40000; exec sleep infinity"));
        filler.pass(30);

        assertThat(filler.lab.execute("kubectl logs loud").stderr()).startsWith(DROPPED);
        assertThat(filler.lab.execute("kubectl logs loud --since=1s").stderr()).isEmpty();
    }

    @Test
    void terminationMessagesAreCutOnceTheyFillTheirShare() {
        for (int pod = 0; pod < 20; pod++) {
            endWithMessages("many-" + pod, 100);
        }
        endWithMessages("nearly", 8 * MEBIBYTE / 4096 - 2001);
        filler.pass(30);
        endWithMessages("fits", 1);
        filler.pass(30);
        endWithMessages("over", 1);
        filler.pass(30);

        String message = "kubectl get pod %s -o jsonpath='{..terminated.message}'";
        assertThat(filler.run(String.format(Locale.ROOT, message, "fits"))).hasSize(4096);
        assertThat(filler.run(String.format(Locale.ROOT, message, "over"))).contains("kubesim: cut short");
    }

    private void endWithMessages(String name, int containers) {
        JsonObject once = Filler.pod(name, containers, "printf %4096s > /dev/termination-log");
        filler.create("pods", once.with("spec", once.object("spec").with("restartPolicy", "Never")));
    }

    @Test
    void theHistoriesOfAllKindsShareOneBoundAndASmallOneLosesNothing() {
        filler.churn(List.of("LimitRange"), 2);
        filler.churn(List.of("ConfigMap", "Secret", "ServiceAccount"), 20);

        assertThat(sum("section/store/shelves/*/history/bytes")).isBetween(7L * MEBIBYTE, 8L * MEBIBYTE);
        assertThat(sum("section/store/shelves/limitranges/history/compactedThrough"))
                .isZero();
        assertThat(sum("section/store/shelves/configmaps/history/compactedThrough"))
                .isPositive();
    }

    @Test
    void whatAClientSendsAgainIsNotHeldAgainByTheHistory() {
        String text = filler.text(1000);
        IntFunction<JsonObject> version = number -> JsonText.parse(Filler.revision(1, List.of(text))
                        .with("revision", number)
                        .toString())
                .asObject();

        JsonObject first = filler.send("POST", REVISIONS, version.apply(1)).body();
        JsonObject second =
                filler.send("PUT", REVISIONS + "/revision-1", version.apply(2)).body();

        assertThat(second.integer("revision")).isEqualTo(2);
        assertThat(second.get("data")).isSameAs(first.get("data"));
    }

    @Test
    void manySmallProcessesCountAndTheTerminalCanStillRemoveThem() {
        // Each is far below what is weighed by itself.
        String script = "x=$(printf %100000s); for i in $(seq 60); do { sleep 9999; :; } & done; wait";
        filler.create("pods", Filler.pod("forking", 12, script));
        goesOnAlikeAfterARestore(lab -> lab.advance(Duration.ofSeconds(8)));

        assertThat(sum("section/shell.containers/userlands/*/processes/*/heldBytes"))
                .isBetween(30L * MEBIBYTE, 48L * MEBIBYTE);
        assertThat(filler.run("kubectl logs forking --all-containers"))
                .contains("a lab's processes hold at most 48 MiB");
        filler.run("kubectl delete pod forking --now");
        assertThat(sum("section/shell.containers/userlands/*/processes/*/heldBytes"))
                .isZero();
    }

    @Test
    void aContainerThatWouldNotFitDoesNotStart() {
        filler.create("configmaps", Filler.configMap("large", filler.text(1_000_000)));
        JsonObject pod = Filler.pod("hungry", 50, "exec sleep infinity");
        List<JsonObject> sources = List.of(Filler.yaml("{configMapRef: {name: large}}"));
        filler.create(
                "pods",
                pod.with("spec", pod.object("spec").updateEach("containers", each -> each.with("envFrom", sources))));
        filler.pass(10);

        assertThat(filler.run("kubectl get events"))
                .contains("cannot allocate memory (kubesim: a lab's processes hold at most 48 MiB)");
    }

    @Test
    void aContainersVariablesFromConfigMapsAreBoundedLikeItsOwn() {
        filler.create("configmaps", Filler.configMap("large", filler.text(1_000_000)));
        JsonObject pod = Filler.pod("hungry", 1, "true");
        List<JsonObject> sources = List.of("a", "b", "c").stream()
                .map(prefix -> Filler.yaml("{configMapRef: {name: large}}").with("prefix", prefix))
                .toList();
        filler.create(
                "pods",
                pod.with("spec", pod.object("spec").updateEach("containers", each -> each.with("envFrom", sources))));
        filler.pass(10);

        assertThat(filler.run("kubectl get events")).contains("argument list too long");
    }

    @Test
    void copiesOfDeletedConfigMapsCountAndEqualOnesCountOnce() {
        filler.mountAndDelete(9);
        filler.lab.checkInvariants();
        assertThat(filler.run("kubectl get pods --field-selector=status.phase=Running -o name | wc -l"))
                .isEqualTo("8\n");
        assertThat(filler.run("kubectl events --for pod/mounting-8"))
                .contains("kubesim: a lab's Pods mount at most 8 MiB");

        filler.run("kubectl delete pods --all");
        filler.create("configmaps", Filler.configMap("shared", filler.text(1_000_000)));
        filler.run("""
                kubectl create deployment many --image=nginx:1.27 --replicas=20 --dry-run=client -o json | jq '.spec.template.spec |=
                  (.volumes = [{name: "v", configMap: {name: "shared"}}] | .containers[0].volumeMounts = [{name: "v", mountPath: "/v"}])' |
                  kubectl apply -f -
                kubectl rollout status deployment/many --timeout=1m""");
        filler.lab.checkInvariants();
    }

    @Test
    void filesPipesAndImagesAreRefusedPastTheirShares() {
        assertThat(filler.fillFiles()).contains("No space left on device");
        assertThat(filler.fillPipes()).contains("hold at most 17 MiB");
        assertThat(filler.fillImages()).contains("at most 4 MiB");
        JsonObject vast = Filler.yaml("{name: example.com/vast, main: {when: '((a{999}){999}){999}'}}");
        assertThatThrownBy(() -> Simulation.start(filler.lab.settings()).apply(new Input.AddImage(Actor.ADMIN, vast)))
                .hasMessageContaining("expression too large");
    }

    @Test
    void faultsCountForWhatTheyAffect() {
        filler.run("kubectl create deployment web --image=nginx:1.27 --replicas=250; sleep 20");
        JsonObject delay = Filler.yaml("{type: network-delay, target: {selector: app=web}}");

        assertThat(filler.applyUntilRefused(count -> new Input.InjectFault(Actor.ADMIN, delay)))
                .contains("filled their 4 MiB");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            '"abcdefghijklmnopqrstuvwxyz"' | 27
            '"a"'                          | 41
            '{"a": true}'                  | 13
            '"абвгдеёжзийклмнопрстуфхцчш"' | 16
            """)
    void anObjectCountsAsItsJsonUnlessItIsDenserThanKubernetesOwn(String item, int admitted) {
        List<Object> items =
                Collections.nCopies(20_000, Filler.yaml("item: " + item).get("item"));

        assertThat(filler.createUntilFull(REVISIONS, count -> Filler.revision(count, items)))
                .isEqualTo(admitted);
    }

    @Test
    void aPodCountsForItsContainers() {
        assertThat(filler.createUntilFull(Filler.CORE + "pods", count -> Filler.pod("many-" + count, 200, "true")))
                .isEqualTo(40);
    }

    @Test
    void endpointsCannotGrowFarPastTheQuota() {
        filler.lab.apply(new Input.SetQuota(10, 8192, MEBIBYTE));
        filler.run("""
                for i in $(seq 60); do kubectl create service clusterip web-$i --tcp=80 --dry-run=client -o json |
                  jq '.spec.selector = {app: "web"}' | kubectl create -f -; done
                kubectl create deployment web --image=nginx:1.27 --replicas=100; sleep 20""");

        assertThat(filler.lab.fits(8192, MEBIBYTE)).isFalse();
        assertThat(filler.lab.fits(8192, MEBIBYTE * 5 / 4)).isTrue();
    }

    /** Nesting that the shell accepts in a function is stored with it. */
    @ParameterizedTest
    @CsvSource(delimiter = '~', textBlock = """
            'echo '   ~ '${a:-'    ~ x    ~ '}'  ~ ''
            'echo '   ~ '"${a:-'   ~ x    ~ '}"' ~ ''
            'echo '   ~ '$(( '     ~ 1    ~ '))' ~ ''
            'echo '   ~ '${a['     ~ 1    ~ ']}' ~ ''
            '[[ '     ~ '! '       ~ x    ~ ''   ~ ' ]]'
            '[[ '     ~ '( x && '  ~ x    ~ ' )' ~ ' ]]'
            ''        ~ '! '       ~ true ~ ''   ~ ''
            ''        ~ 'time '    ~ true ~ ''   ~ ''
            ''        ~ 'g() '     ~ '{ :; }' ~ '' ~ ''
            """)
    void whateverDepthTheShellAcceptsIsLoadedAgain(
            String head, String opening, String core, String closing, String tail) {
        int accepted = 0;
        for (int depth = 1; depth < 5000; depth += 1 + depth / 4) {
            String script = "f() { " + head + opening.repeat(depth) + core + closing.repeat(depth) + tail + "; }";
            accepted += filler.lab.execute(script).exitCode() == 0 ? 1 : 0;
        }
        filler.lab.apply(
                new Input.StartCommand(Actor.ADMIN, "default", "sleep 5; type -t f", Bytes.EMPTY, false, 10_000));
        filler.pass(1);

        Simulation loaded = Simulation.restore(filler.lab.snapshotBytes());

        assertThat(accepted).isPositive();
        assertThat(loaded.await(loaded.runningCommands().get(0)).stdout()).isEqualTo("function\n");
    }

    /** Running counts are left out of a snapshot, so this shows that they decide nothing. */
    private void goesOnAlikeAfterARestore(Consumer<Simulation> step) {
        Simulation restored = filler.lab.fork();
        long start = restored.nowMillis();
        step.accept(filler.lab);
        while (!restored.runUntil(filler.lab.nowMillis(), 400)) {
            restored = restored.fork();
        }
        assertThat(restored.nowMillis()).isGreaterThan(start);
        assertThat(restored.stateDigest()).isEqualTo(filler.lab.stateDigest());
    }

    private long sum(String path) {
        return Snapshots.inspect(filler.lab.snapshotBytes(), Versions.ENGINE).find(path).stream()
                .mapToLong(JsonNode::longValue)
                .sum();
    }
}
