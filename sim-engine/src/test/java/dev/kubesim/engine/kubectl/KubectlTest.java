package dev.kubesim.engine.kubectl;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Iterables;
import dev.kubesim.engine.Simulation;
import dev.kubesim.engine.cluster.CommandResult;
import dev.kubesim.engine.cluster.CommandUpdate;
import dev.kubesim.engine.cluster.Input;
import dev.kubesim.engine.kernel.Actor;
import dev.kubesim.engine.kernel.RandomStream;
import dev.kubesim.engine.kernel.Settings;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.kubectl.command.Verb;
import dev.kubesim.engine.text.Bytes;
import java.nio.charset.Charset;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a transcript cannot show: the editor, completion, files as bytes, and commands cut by a snapshot. */
final class KubectlTest {
    private static final String MANIFEST =
            "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: saved\ndata:\n  city: |\n    Zürich\n";

    private Simulation simulation = Simulation.start(Settings.withSeed(1));

    @ParameterizedTest
    @CsvSource({"UTF-8", "UTF-16LE", "UTF-16BE"})
    void appliesAFileSavedOnWindows(String encoding) {
        simulation.apply(new Input.WriteFile(
                Actor.ADMIN,
                "saved.yaml",
                Bytes.copyOf(("\ufeff" + MANIFEST.replace("\n", "\r\n")).getBytes(Charset.forName(encoding)))));
        assertThat(run("kubectl apply -f saved.yaml -o jsonpath='{.data.city}'"))
                .isEqualTo("Zürich\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            "kubectl ro"                       | rollout
            "k rollout un"                     | undo
            "kubectl get dep"                  | deployments
            "kubectl get pods --show-l"        | --show-labels
            "kubectl describe node node-2"     | node-2
            "kubectl get svc/k"                | svc/kubernetes
            "kubectl get pods -n kube-s"       | kube-system
            "kubectl -n kube-public get cm ku" | kube-root-ca.crt
            "kubectl run web --dry-run=c"      | --dry-run=client
            "kubectl config use-context "      | kubesim
            """)
    void completes(String line, String candidate) {
        assertThat(simulation.complete("default", line)).containsExactly(candidate);
    }

    @Test
    void anEditIsPatchedIn() {
        CommandUpdate.Edit edit = edit();
        assertThat(simulation.await(finish(edit, "a: one", "a: two")).stdout()).isEqualTo("configmap/c edited\n");
        assertThat(run("kubectl get cm c -o jsonpath='{.data}'")).isEqualTo("{\"a\":\"two\"}");
    }

    @Test
    void anEditCannotChangeTheName() {
        CommandResult result = simulation.await(finish(edit(), "name: c", "name: d"));
        assertThat(result.stderr()).endsWith("error: At least one of apiVersion, kind and name was changed\n");
        assertThat(run("grep -h name: /tmp/kubectl-edit-*")).isEqualTo("  name: d\n");
    }

    @Test
    void aRefusedEditComesBackWithTheReason() {
        finish(edit(), "a: one", "a b: one");
        CommandUpdate.Edit again = handedOut();
        assertThat(again.content())
                .contains("# configmaps \"c\" was not valid:\n# * data[a b]: Invalid value")
                .contains("\n  a b: one\n");
        simulation = Simulation.restore(simulation.snapshotBytes());
        assertThat(simulation.await(finish(again, "  a b: one", "  b: one")).stdout())
                .isEqualTo("configmap/c edited\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            kubectl set image deploy/web nginx=nginx:1.28 && kubectl rollout status deploy/web | tee log; successfully rolled out
            kubectl scale deploy web --replicas=6 && kubectl get pods -w --request-timeout=6s > log; ContainerCreating
            kubectl scale deploy web --replicas=6 && kubectl events -w --request-timeout=6s > log; from 3 to 6
            kubectl create pdb p --selector=app=web --max-unavailable=1 && kubectl drain node-1 node-2 --ignore-daemonsets &> log; node/node-2 drained
            kubectl run p --image=nginx:1.27 && kubectl wait --for=condition=Ready pod/p > log; condition met
            """)
    void aBlockingCommandGoesOnAlikeAfterASnapshot(String script, String expected) {
        run("kubectl create deployment web --image=nginx:1.27 --replicas=3 && kubectl rollout status deploy/web");
        simulation.apply(new Input.StartCommand(Actor.ADMIN, "default", script, Bytes.EMPTY, false, 600_000));
        Simulation restored = Simulation.restore(simulation.snapshotBytes());
        int snapshots = 0;
        while (snapshots == 0 || !simulation.runningCommands().isEmpty()) {
            simulation.advance(Duration.ofMillis(300));
            restored.advance(Duration.ofMillis(300));
            restored = Simulation.restore(restored.snapshotBytes());
            snapshots++;
        }
        assertThat(snapshots).isGreaterThan(1);
        assertThat(simulation.readFile("log").text())
                .contains(expected)
                .isEqualTo(restored.readFile("log").text());
        assertThat(restored.stateDigest()).isEqualTo(simulation.stateDigest());
    }

    @Test
    void everyVerbHasHelpAndNoTwoFlagsAlike() {
        verbs("kubectl", Verbs.ROOT).forEach((command, verb) -> {
            assertThat(run(command + " --help"))
                    .startsWith(verb.usage().summary())
                    .contains("Usage:\n  " + command);
            assertThat(verb.usage().flags()).extracting(Flag::name).as(command).doesNotHaveDuplicates();
            assertThat(verb.usage().flags().stream().map(Flag::shorthand).filter(letter -> !letter.isEmpty()))
                    .as(command)
                    .doesNotHaveDuplicates();
        });
    }

    /** An exception that escaped would mark the lab as failed. */
    @Test
    void noCommandLineEscapesAsAnException() {
        List<String> operands = List.of(
                "pod p",
                "pod/p",
                "deploy/web",
                "deploy web",
                "cm c",
                "svc/web",
                "node node-3",
                "p",
                "all",
                "a=b",
                "a-",
                "''",
                "-- x",
                ",",
                "/",
                "a:b",
                "-f m.yaml",
                "-k .",
                "=");
        List<String> values = List.of(
                "",
                "a",
                "a=b",
                "-1",
                "0",
                "2s",
                "99999999999",
                "{}",
                "[]",
                "/",
                "a:b",
                "a/b",
                ".",
                "m.yaml",
                "json",
                "name",
                "client",
                "server",
                "*",
                "jsonpath={.x}",
                "cm/c",
                "50%");
        run(
                "kubectl run p --image=nginx:1.27 --port=80 && kubectl create deploy web --image=nginx:1.27 --port=80 && kubectl expose deploy web && kubectl create cm c"
                        + " && kubectl get deploy/web cm/c -o yaml > m.yaml && echo 'resources: [m.yaml]' > kustomization.yaml");
        byte[] prepared = simulation.snapshotBytes();
        RandomStream random = new RandomStream(Long.getLong("seed", 1));
        verbs("kubectl", Verbs.ROOT).forEach((command, verb) -> {
            simulation = Simulation.restore(prepared);
            for (int round = 0; round < Integer.getInteger("fuzz.commands", 15); round++) {
                StringBuilder line = new StringBuilder(command);
                for (Flag flag : verb.usage().flags()) {
                    if (flag.standing() == Flag.Standing.REQUIRED
                            || random.nextInt(verb.usage().flags().size()) < 2) {
                        line.append(" --")
                                .append(flag.name())
                                .append(
                                        flag.type() == Flag.Type.BOOLEAN
                                                ? ""
                                                : "='" + values.get(random.nextInt(values.size())) + "'");
                    }
                }
                IntStream.range(0, random.nextInt(3))
                        .forEach(_operand -> line.append(' ').append(operands.get(random.nextInt(operands.size()))));
                long id = simulation.apply(
                        new Input.StartCommand(Actor.ADMIN, "t", line.toString(), Bytes.EMPTY, false, 3000));
                assertThatNoException().as(line.toString()).isThrownBy(() -> simulation.await(id));
            }
        });
    }

    private static Map<String, Verb> verbs(String command, Verb verb) {
        Map<String, Verb> all = new TreeMap<>(ImmutableMap.of(command, verb));
        verb.subcommands()
                .forEach(subcommand ->
                        all.putAll(verbs(command + " " + subcommand.usage().name(), subcommand)));
        return all;
    }

    private String run(String script) {
        CommandResult result = simulation.execute(script);
        assertThat(result.exitCode()).as(result.stderr()).isZero();
        return result.stdout();
    }

    private CommandUpdate.Edit edit() {
        run("kubectl create cm c --from-literal=a=one");
        simulation.apply(
                new Input.StartCommand(Actor.ADMIN, "default", "kubectl edit cm c", Bytes.EMPTY, false, 60_000));
        return handedOut();
    }

    private CommandUpdate.Edit handedOut() {
        simulation.advance(Duration.ofSeconds(1));
        return requireNonNull(
                ((CommandUpdate.Exit) requireNonNull(Iterables.getLast(simulation.drainOutput()))).edit());
    }

    private long finish(CommandUpdate.Edit edit, String from, String to) {
        return simulation.apply(
                new Input.FinishEdit(Actor.ADMIN, edit.id(), edit.content().replace(from, to)));
    }
}
