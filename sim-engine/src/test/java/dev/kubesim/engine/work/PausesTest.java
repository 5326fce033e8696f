package dev.kubesim.engine.work;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.Simulation;
import dev.kubesim.engine.cluster.CommandUpdate;
import dev.kubesim.engine.cluster.Input;
import dev.kubesim.engine.kernel.Actor;
import dev.kubesim.engine.kernel.Settings;
import dev.kubesim.engine.text.Bytes;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Long work comes in short steps, which a restore between any two leaves as they are. */
final class PausesTest {
    private static final long SHORT_STEP = 40_000_000;
    private static final long STEP_WORTH_A_RESTORE = 4_000_000;

    private static final Simulation LAB = prepared("""
            maps() { for i in $(seq $1); do echo "{apiVersion: v1, kind: ConfigMap, metadata: {name: c$i, labels: {a: b}}, data: {k: '$(seq -s ' ' 300)'}}"; echo ---; done; }
            maps 400 > maps.yaml
            kubectl create namespace full; kubectl apply -n full -f maps.yaml
            """);

    private record Run(String output, List<Long> charges) {}

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            awk 'BEGIN { for (i = 0; i < 9; i++) if (i % 2) { for (j = 0; j < 2000; j++) n++ } else do m++; while (m % 3000); print n, m }' => 8000 15000
            printf 'a b\\nc d\\n' | awk '/a/,/c/ { $2 = "x y"; FS = ":"; i = 0; while (i++ < 9000); printf "%s %d,", $2, NR } END { print NF }' => x y 1,x y 2,2
            seq 90 | awk '{ a[$0] } END { for (x in a) for (y in a) { if (y == 80) break; n += x * y }; print n }' => 12940200
            seq 30000 | shuf | sort -n | awk '$0 != NR { n++ } END { print NR, n + 0 }' => 30000 0
            seq 30000 | sed 's/^./& /' | sort -u -k1,1r | tr -d ' ' | xargs => 9 8 7 6 5 4 3 2 1
            kubectl apply -f - < maps.yaml | uniq | sed -n '1p; $=' | xargs => configmap/c1 created 400
            (echo '{apiVersion: v1, kind: Pod, metadata: {name: p}}'; echo ---; cat maps.yaml; echo '['; echo ---; cat maps.yaml) | kubectl create -f - 2>&1 | cut -c1-5 | uniq -c | xargs => 400 confi 1 error 1 Error
            kubectl label -n full configmaps -l a=b c=d --dry-run=server -o yaml | grep -c -e '^---' -e '^    c: d' => 799
            kubectl get -n full configmaps -l a=b -o yaml | grep -c -e '^- ' -e '^[a-z]' => 404
            kubectl describe -n full configmaps -l a=b | grep -c ^Name: => 400
            kubectl diff -f maps.yaml | grep -c ^diff => 400
            head -200 maps.yaml | kubectl apply -n full --prune -l a=b --cascade=true -f - 2>&1 | cut -d ' ' -f 2 | uniq -c | xargs => 100 unchanged 1 --cascade=true 1 v1 300 pruned
            kubectl replace --force -n full -f maps.yaml | wc -l => 800
            kubectl wait -n full --for=create -f maps.yaml | wc -l; kubectl delete -n full -f maps.yaml > /dev/null => 400
            """)
    void aLongCommandPauses(String script, String expected) {
        Run plain = run(script, false);
        assertThat(plain.output()).isEqualTo(expected + "\n");
        assertThat(plain.charges()).hasSizeGreaterThan(3).allMatch(charge -> charge < SHORT_STEP);
        assertThat(run(script, true)).isEqualTo(plain);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "while :; do :; done",
                "awk 'BEGIN { while (1); }'",
                "yes | grep -c x",
                "while :; do kubectl apply -f maps.yaml; done"
            })
    void anInterruptEndsABusyCommandWithinAFewSteps(String script) {
        Simulation lab = LAB.fork();
        long id = start(lab, script);
        lab.runUntil(lab.nowMillis(), 10);
        assertThat(lab.runningCommands()).contains(id);
        lab.apply(new Input.Interrupt(Actor.ADMIN, id));
        lab.runUntil(lab.nowMillis(), 10);
        assertThat(lab.runningCommands()).isEmpty();
    }

    @Test
    void busyPodsTakeShortStepsAndUseTheirProcessors() {
        Simulation lab = LAB.fork();
        lab.execute("""
                kubectl run shell --image=busybox -- sh -c 'while :; do :; done'
                kubectl run awk --image=busybox -- awk 'BEGIN { while (1) n++ }'""");
        for (long end = lab.nowMillis() + 90_000; lab.nextDueMillis() < end; ) {
            assertThat(step(lab)).isLessThan(SHORT_STEP);
        }
        assertThat(lab.execute("kubectl top pods --no-headers | awk '{ print $2 }'")
                        .stdout())
                .isEqualTo("1000m\n1000m\n");
    }

    @Test
    void aControllerWithCostlyWritesPauses() {
        Simulation lab = LAB.fork();
        lab.execute(Inflation.text(LabTrial.resource("work/lab.sh"), 16) + """
                policy '{expression: "request.operation != \\"CREATE\\" || lists.range(9999).all(i, i >= 0)"}'
                kubectl scale deployment web --replicas=40""");
        for (long end = lab.nowMillis() + 500; lab.nextDueMillis() < end; ) {
            assertThat(step(lab)).isLessThan(2 * SHORT_STEP);
        }
        assertThat(lab.execute("kubectl get pods -o name | wc -l").stdout()).isEqualTo("40\n");
    }

    private static Run run(String script, boolean restores) {
        Simulation lab = LAB.fork();
        long id = start(lab, script);
        StringBuilder output = new StringBuilder();
        List<Long> charges = new ArrayList<>();
        for (long sinceRestore = 0; lab.runningCommands().contains(id); ) {
            long charge = step(lab);
            charges.add(charge);
            for (CommandUpdate update : lab.drainOutput()) {
                output.append(
                        update instanceof CommandUpdate.Output printed
                                ? printed.bytes().text()
                                : "");
            }
            sinceRestore += charge;
            if (restores && (sinceRestore > STEP_WORTH_A_RESTORE || charges.size() < 8)) {
                lab = Simulation.restore(lab.snapshotBytes());
                sinceRestore = 0;
            }
        }
        return new Run(output.toString(), charges);
    }

    private static long start(Simulation lab, String script) {
        return lab.apply(new Input.StartCommand(Actor.ADMIN, "default", script, Bytes.EMPTY, false, 60_000));
    }

    private static long step(Simulation lab) {
        long before = lab.store().meter().charged();
        lab.runUntil(lab.nextDueMillis(), 1);
        return lab.store().meter().charged() - before;
    }

    private static Simulation prepared(String script) {
        Simulation lab = Simulation.start(Settings.withSeed(1));
        assertThat(lab.execute(script).stderr()).isEmpty();
        return lab;
    }
}
