package dev.kubesim.engine.verify.mutation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import com.google.common.collect.ImmutableSortedMap;
import dev.kubesim.engine.Simulation;
import dev.kubesim.engine.kernel.Settings;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.engine.scenario.ScenarioReader;
import dev.kubesim.engine.text.Bytes;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** What each edit makes of a solution's text. */
final class EditsTest {
    private static final LabObjects LAB =
            new LabObjects(Simulation.start(Settings.withSeed(1)).store());

    private static Map<String, String> edits(String briefing, String script) {
        JsonObject objective = JsonObject.of("id", "a", "title", "A", "solution", script)
                .with("checks", List.of(JsonObject.of("cel", "true")));
        Scenario scenario = ScenarioReader.read(
                Bytes.utf8(JsonObject.of("title", "T", "briefing", briefing, "objectives", List.of(objective))
                        .toString()));
        Effect none = new Effect(ImmutableSortedMap.of(), ImmutableSortedMap.of(), List.of());
        Map<String, String> byName = new LinkedHashMap<>();
        Mutations.editsOf(new Solution(scenario, scenario.objectives().get(0), LAB, LAB, none))
                .forEach(mutant -> byName.put(mutant.name(), mutant.script()));
        return byName;
    }

    @Test
    void aStepIsWhatTheShellTakesForOne() {
        Map<String, String> edits = edits("", """
                one 'a;
                b' && two \\
                  "$(inner; inner)" | three # four; five
                cat <<A >f; six <<'B'
                seven
                A
                eight
                B
                for n in x y; do if [ $n = x ]; then nine $n; fi; done
                f() { ten; }
                sleep 5; kubectl get pods | grep a; kubectl -n b rollout status deploy/a >/dev/null 2>&1
                kubectl exec a -- ls; echo a | kubectl -n b apply -f -
                """);

        assertThat(edits.keySet())
                .containsExactly(
                        "drop one",
                        "drop two",
                        "drop cat",
                        "drop six",
                        "drop [",
                        "drop nine",
                        "drop ten",
                        "drop kubectl apply");
        assertThat(edits.get("drop one")).startsWith("true && two");
        assertThat(edits.get("drop two")).startsWith("one 'a;\nb' && true\ncat");
        assertThat(edits.get("drop cat")).contains("five\ntrue; six <<'B'\neight\nB\nfor");
        assertThat(edits.get("drop six")).contains("cat <<A >f; true\nseven\nA\nfor");
        assertThat(edits.get("drop nine")).contains("then true; fi; done");
    }

    @Test
    void stepsOfTheSameWordsAreNumberedAndASyntaxErrorEndsTheSteps() {
        assertThat(edits("", "kubectl apply -f -; kubectl apply -f -\nfi\ntouch a")
                        .keySet())
                .containsExactly("drop kubectl apply", "drop kubectl apply (2)");
    }

    /** A file may hold any text as a solution, and must be verified all the same. */
    @Test
    void anyPieceOfAScriptCanBeEdited() {
        List<String> pieces = List.of(
                "kubectl ",
                "-n ",
                "exec ",
                "-- ",
                "drain ",
                "sed ",
                "'s/a/",
                "-p ",
                "'",
                "\"",
                "{",
                "}",
                "[",
                "]",
                "a: ",
                "port=80",
                "--verb=",
                "&a ",
                "*a",
                "<<E",
                "<<-E",
                "\nE\n",
                "\n",
                "\t",
                " ",
                "| ",
                "; ",
                "&& ",
                "$(",
                ")",
                "(( ",
                "`",
                "\\",
                "if ",
                "then ",
                "fi",
                "x=",
                "3",
                "selector: ",
                "- ",
                "\uD83D\uDE00",
                "\uFEFF",
                "# ",
                "> ",
                "---");
        Random random = new Random(1);
        int made = 0;
        for (int round = 0; round < 1500; round++) {
            String script = random.ints(1 + random.nextInt(25), 0, pieces.size())
                    .mapToObj(pieces::get)
                    .collect(Collectors.joining("", "k ", ""));
            assertThatCode(() -> edits("3 80 a", script)).as(script).doesNotThrowAnyException();
            made += SolutionStep.allOf(script).size();
        }
        assertThat(made).isGreaterThan(500);
    }

    @Test
    void aNumberMovesOnlyPastWhatTheTaskStates() {
        Map<String, String> edits = edits(
                "1. Run three replicas, with at least `250m` and no more than 1Gi.",
                "k x --replicas 3 --requests=cpu=250m --limits=memory=512Mi --retries=1 --timeout=9");

        assertThat(edits)
                .containsOnlyKeys(
                        "drop k x 3",
                        "zero replicas",
                        "zero requests.cpu",
                        "zero limits.memory",
                        "zero retries",
                        "lower replicas",
                        "lower requests.cpu",
                        "raise replicas",
                        "raise limits.memory");
        assertThat(edits.get("lower replicas")).contains("--replicas 2 ");
        assertThat(edits.get("lower requests.cpu")).contains("cpu=125m ");
        assertThat(edits.get("raise limits.memory")).contains("memory=2Gi ");
    }

    @Test
    void valuesAreFoundInPatchesDocumentsAndReplacements() {
        Map<String, String> edits =
                edits("Name it edge, probe /ready, use nginx:1.27, say \"héllo 😀 all\", serve on 8080.", """
                kubectl patch x y -p '{"a": "héllo 😀 all", "path": "/ready", "own": "choice"}'
                kubectl patch x y -p "{\\"port\\": 80, \\"by\\": \\"$edge\\"}"
                kubectl apply -f - <<EOF
                metadata: {name: edge, labels: {app: edge}}
                image: nginx:1.27
                node: node-1
                EOF
                cat > nginx.conf <<EOF
                server { listen 8080; }
                EOF
                sed -i 's|edge|url: /ready|' file
                """);

        assertThat(edits.keySet())
                .filteredOn(name -> name.startsWith("change"))
                .containsExactly(
                        "change a=héllo 😀 all",
                        "change path=/ready",
                        "change port",
                        "change name=edge",
                        "change image=nginx:1.27",
                        "change node=node-1",
                        "change url=/ready");
        assertThat(edits.get("change path=/ready")).contains("😀 all\", \"path\": \"/readx\"");
        assertThat(edits.get("change port")).contains("\\\"port\\\": 81,");
        assertThat(edits.get("change image=nginx:1.27")).contains("image: nginx:latest\n");
        assertThat(edits.get("change node=node-1")).contains("node: node-2\n");
        assertThat(edits.get("change url=/ready")).contains("'s|edge|url: /readx|'");
        assertThat(edits.get("lower 8080")).contains("listen 4040;");
    }

    @Test
    void aBlockIsEmptiedAndARuleWidenedInAnyStyle() {
        Map<String, String> edits = edits("", """
                kubectl apply -f - <<EOF
                affinity:
                  podAntiAffinity:
                    required:
                    - topologyKey: a
                tolerations:
                - key: b
                verbs: [get]
                resources: ["pods"]
                EOF
                """);

        assertThat(edits.get("empty affinity.podAntiAffinity")).contains("  podAntiAffinity: {}\ntolerations:");
        assertThat(edits.get("empty tolerations")).contains("\ntolerations: []\nverbs");
        assertThat(edits.get("widen verbs")).contains("verbs: [\"*\"]");
        assertThat(edits.get("widen resources")).contains("resources: [\"*\"]");
    }
}
