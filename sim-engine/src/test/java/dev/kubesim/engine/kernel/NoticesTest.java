package dev.kubesim.engine.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.kubesim.engine.Simulation;
import dev.kubesim.engine.cluster.Input;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.YamlText;
import dev.kubesim.engine.text.Bytes;
import java.time.Duration;
import org.junit.jupiter.api.Test;

final class NoticesTest {
    private static final String MESSAGE = "picky is not simulated with these arguments";

    private final Simulation lab = Simulation.start(Settings.withSeed(1));

    NoticesTest() {
        lab.apply(new Input.AddImage(Actor.ADMIN, YamlText.parse("""
                name: example.com/picky
                base: busybox
                cmd: [picky]
                main: {when: '^known$', script: 'true'}
                """).asObject()));
    }

    @Test
    void aPodIsToldOnceThoughItsContainerMeetsTheCauseAgainAndAgain() {
        run("kubectl run loop --image=example.com/picky --command -- sh -c 'while true; do picky; sleep 5; done'");

        assertThat(run("kubectl get events --field-selector reason=NotSimulated --no-headers"
                        + " -o custom-columns=T:.type,O:.involvedObject.name,C:.count,M:.message"))
                .isEqualTo("Warning   loop   1     " + MESSAGE + "\n");
        assertThat(run("kubectl logs loop --tail=2")).isEqualTo(("kubesim: " + MESSAGE + "\n").repeat(2));
        assertThat(lab.notices())
                .extracting(Notice::object, Notice::message, Notice::count)
                .containsExactly(tuple(new ObjectRef("Pod", "default", "loop"), MESSAGE, 1L));
        assertThat(lab.fork().notices()).isEqualTo(lab.notices());
        assertThat(Simulation.restore(lab.snapshot()).notices()).isEqualTo(lab.notices());
    }

    @Test
    void aVisitIsListedAndCountedAndLeavesTheDigestAsItWas() {
        run("kubectl run idle --image=example.com/picky --command -- sleep 1000");
        String digest = lab.stateDigest();

        assertThat(lab.execute("kubectl exec idle -- picky; kubectl exec idle -- picky")
                        .stderr())
                .contains("kubesim: " + MESSAGE + "\n");
        lab.await(lab.apply(new Input.StartCommand(
                new Actor("ada", Actor.Role.INSTRUCTOR),
                "hers",
                "kubectl exec idle -- picky",
                Bytes.EMPTY,
                false,
                1000)));

        assertThat(lab.notices())
                .extracting(Notice::count, Notice::backstage)
                .containsExactly(tuple(2L, false), tuple(1L, true));
        assertThat(lab.stateDigest()).isEqualTo(digest);
    }

    @Test
    void replicasPastTheListedOnesAreCountedTogether() {
        run("kubectl create deployment many --image=example.com/picky --replicas=25 -- picky");

        assertThat(lab.notices()).hasSize(Notices.MAX_OBJECTS_PER_MESSAGE + 1);
        assertThat(lab.notices())
                .last()
                .extracting(Notice::object, Notice::count)
                .containsExactly(null, 5L);
    }

    @Test
    void aDiagnosisHasTheNoticesOfAWorkloadsPodsAndNotThoseOfANamesake() {
        run("kubectl create deployment web --image=example.com/picky -- sh -c 'picky; sleep 9999'");
        run("kubectl run one --image=example.com/picky");
        run("kubectl delete pod one; kubectl run one --image=example.com/picky --command -- sleep 9999");
        lab.advance(Duration.ofHours(2));

        JsonObject diagnosis = lab.diagnose("deployment/web", "");

        assertThat(diagnosis.bool("healthy")).isTrue();
        assertThat(diagnosis.objects("notices"))
                .extracting(notice -> notice.string("message"))
                .containsExactly(MESSAGE);
        assertThat(lab.diagnose("pod/one", "").objects("notices")).isEmpty();
    }

    @Test
    void theListKeepsTheLatestAndCutsLongMessages() {
        Notices notices = Kernel.start(Settings.withSeed(1)).notices();

        for (int number = 0; number <= Notices.MAX_LISTED; number++) {
            notices.told(number + " " + "x".repeat(1000));
        }

        assertThat(notices.listed()).hasSize(Notices.MAX_LISTED);
        assertThat(notices.listed().get(0).message()).startsWith("1 x").hasSize(Notices.MAX_MESSAGE_LENGTH);
    }

    private String run(String script) {
        String printed = lab.execute(script).stdout();
        lab.advance(Duration.ofSeconds(60));
        return printed;
    }
}
