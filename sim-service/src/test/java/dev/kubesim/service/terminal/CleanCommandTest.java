package dev.kubesim.service.terminal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.service.testing.EventSource;
import dev.kubesim.service.testing.TestLab;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A command with {@code clean} has nothing of the learner's terminals, and leaves nothing in them. */
final class CleanCommandTest {
    private static final String WHO_AND_WHERE = "kubectl auth whoami -o jsonpath={.status.userInfo.username};"
            + " kubectl create configmap a --dry-run=server -o jsonpath=' {.metadata.namespace}'";

    private final TestLab lab = TestLab.create();

    private String clean(String command) {
        JsonObject result = lab.post("/exec", "command", command, "clean", true).expect(200);
        return result.string("stdout") + result.string("stderr");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "kubectl config set-context --current --namespace=kube-system",
                "kubectl config set-credentials admin --token=$(kubectl create token default)",
                "kubectl config unset current-context",
                "echo '[' > ~/.kube/config",
                "export KUBECONFIG=/nowhere",
                "alias kubectl=false",
                "kubectl() { echo mine; }",
                "PATH=/nowhere",
                "echo 'kubectl() { echo mine; }' > ~/.bashrc; source ~/.bashrc"
            })
    void itIgnoresWhatTheLearnerHasChanged(String change) {
        String usual = lab.run(WHO_AND_WHERE);
        lab.run(change);

        assertThat(lab.exec(WHO_AND_WHERE).string("stdout")).isNotEqualTo(usual);
        assertThat(clean(WHO_AND_WHERE)).isEqualTo(usual).endsWith(" default");
    }

    @Test
    void itLeavesNoFileVariableOrProcess() {
        clean("export LEFT=1; cd /tmp; touch ~/left; (sleep 5; kubectl create namespace late) &");

        String look = "sleep 10; echo \"$LEFT\" $PWD; ls ~; kubectl get namespace late --ignore-not-found";
        assertThat(clean(look)).isEqualTo(lab.run(look)).isEqualTo(" /home/student\nexamples\n");
    }

    @Test
    void itTakesInputAndOpensNoEditor() {
        JsonObject result = lab.post("/exec", "command", "cat > a; vi a; cat a", "stdin", "given\n", "clean", true)
                .expect(200);

        assertThat(result.string("stdout")).isEqualTo("given\n");
        assertThat(result.string("stderr")).contains("an editor is not simulated here");
    }

    @Test
    void itHasALimitOfItsOwnThatTheLearnersCommandsDoNotUse() {
        List<EventSource> running = new ArrayList<>();
        try {
            while (running.size() < 64) {
                running.add(lab.client().stream(
                        "POST",
                        lab.path("/exec/stream"),
                        JsonObject.of("command", "cat", "terminal", "t" + running.size())));
            }
            assertThat(lab.post("/exec", "command", "true").refusal(400)).contains("at most 64 commands");
            assertThat(clean("echo room")).isEqualTo("room\n");

            while (running.size() < 64 + 16) {
                running.add(lab.client().stream(
                        "POST", lab.path("/exec/stream"), JsonObject.of("command", "cat", "clean", true)));
            }
            assertThat(lab.post("/exec", "command", "true", "clean", true).refusal(400))
                    .contains("at most 16 clean commands");
        } finally {
            running.forEach(EventSource::close);
        }
    }
}
