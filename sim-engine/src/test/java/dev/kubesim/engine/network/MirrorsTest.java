package dev.kubesim.engine.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kubesim.engine.Simulation;
import dev.kubesim.engine.cluster.CommandUpdate;
import dev.kubesim.engine.cluster.Input;
import dev.kubesim.engine.cluster.MirrorInput;
import dev.kubesim.engine.kernel.Actor;
import dev.kubesim.engine.kernel.Settings;
import dev.kubesim.engine.referee.Referee;
import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.engine.scenario.ScenarioReader;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** How a lab reads its host's mirrors, and what it does without a host. */
final class MirrorsTest {
    private static final String SITE = "files.example.org/";
    private static final String URL = "https://" + SITE;

    private final Map<String, Bytes> files = new HashMap<>();
    private final List<String> asked = new ArrayList<>();
    private Simulation lab = Simulation.start(Settings.withSeed(1));

    @Test
    void aFileIsAskedForOnceInEachVersionAndSurvivesARestoreAtEveryStep() {
        offer("1", "a", "one");
        assertThat(host("curl -s " + URL + "a; wget -qO- " + URL + "a", true)).isEqualTo("oneone");
        assertThat(asked).containsExactly("a");

        offer("2", "a", "two");
        assertThat(host("curl -s " + URL + "a", true)).isEqualTo("two");
        assertThat(asked).containsExactly("a", "a");
    }

    @Test
    void aStepThatIsRunAgainActsAndPrintsOnceAndKeepsItsInput() {
        offer("1", "a", map("a"));
        offer("1", "b", map("b"));
        long before = lab.nowMillis();

        assertThat(host(
                        "echo '" + map("c") + "' | kubectl create --record -f " + URL + "a -f - -f " + URL
                                + "b -o name",
                        true))
                .isEqualTo("""
                        Flag --record has been deprecated, --record will be removed in the future
                        configmap/a
                        configmap/c
                        configmap/b
                        """);
        assertThat(lab.nowMillis()).isEqualTo(before);
    }

    @Test
    void aForkWithoutAHostHasTheCopiesAndSaysWhatItLacks() {
        offer("1", "read", "one");
        offer("1", "unread", "other");
        host("curl -s " + URL + "read", false);
        offer("2", "read", "two");
        Simulation fork = lab.fork();

        assertThat(fork.execute("curl -s " + URL + "read").stdout()).isEqualTo("one");
        assertThat(fork.execute("kubectl apply -f " + URL + "unread").stderr())
                .startsWith("kubesim: the lab has no copy of unread")
                .contains("status code=503");
    }

    @Test
    void theCopiesThatWereReadLongestAgoMakeRoom() {
        lab.apply(new Input.SetQuota(10, 10_000, 1 << 20));
        List.of("a", "b", "c").forEach(name -> offer("1", name, "x".repeat(6 << 20)));

        host("for f in a b a c a b; do curl -so /dev/null " + URL + "$f; done", false);

        assertThat(asked).containsExactly("a", "b", "c", "b");
        assertThat(host("kubectl apply -f " + URL + "a -f " + URL + "c", false)).contains("more than 8 MiB");
    }

    @Test
    void aHostDeliversOnlyWhatWasAskedFor() {
        offer("1", "a", "one");

        assertThatThrownBy(() -> lab.apply(new MirrorInput.Deliver(SITE + "a", Bytes.EMPTY)))
                .isInstanceOf(BadInputException.class);
    }

    @Test
    void aScenariosOwnServeItsSetUpAndItsForksAndComeBeforeTheHosts() {
        Scenario scenario = ScenarioReader.read(Bytes.utf8("""
                title: Files
                mirrors:
                  https://files.example.org:
                    a: |
                      apiVersion: v1
                      kind: ConfigMap
                      metadata: {name: own}
                    b: {base64: AP8=}
                setup: kubectl apply -f https://files.example.org/a
                objectives: [{id: a, title: A, checks: [{cel: 'false'}], solution: 'true'}]
                """));
        lab = Referee.setUp(scenario, lab);
        offer("1", "b", "the host's");

        assertThat(lab.fork()
                        .execute("kubectl get -f " + URL + "a -o name; curl -s " + URL + "b | xxd -p")
                        .stdout())
                .isEqualTo("configmap/own\n00ff\n");
    }

    @Test
    void aScenariosMistakeIsNamedWithItsLine() {
        assertThatThrownBy(() -> ScenarioReader.read(Bytes.utf8("""
                        title: Files
                        mirrors:
                          https://files.example.org:
                            ../a: text
                        objectives: [{id: a, title: A, checks: [{cel: 'false'}], solution: 'true'}]
                        """)))
                .hasMessageContainingAll("line 4", "leads out of the folder");
    }

    private void offer(String version, String path, String content) {
        files.put(path, Bytes.utf8(content));
        lab.apply(new MirrorInput.Offer(Map.of(SITE, version)));
    }

    /** Runs a script as a host does, and gives all that it printed. */
    private String host(String script, boolean restores) {
        lab.apply(new Input.StartCommand(Actor.ADMIN, "default", script, Bytes.EMPTY, false, 60_000));
        StringBuilder printed = new StringBuilder();
        while (!lab.runningCommands().isEmpty()) {
            lab.runUntil(lab.nextDueMillis(), 1);
            for (CommandUpdate update : lab.drainOutput()) {
                printed.append(
                        update instanceof CommandUpdate.Output output
                                ? output.bytes().text()
                                : "");
            }
            lab = restores ? Simulation.restore(lab.snapshot()) : lab;
            lab.wantedFromMirrors().ifPresent(address -> {
                String path = address.substring(SITE.length());
                asked.add(path);
                lab.apply(Input.decode(new MirrorInput.Deliver(address, files.get(path)).encode()));
            });
        }
        return printed.toString();
    }

    private static String map(String name) {
        return "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: " + name + "}";
    }
}
