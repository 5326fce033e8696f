package dev.kubesim.service.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.service.testing.Client;
import dev.kubesim.service.testing.TestLab;
import dev.kubesim.service.testing.TestService;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

final class InspectorTest {
    private static final String TWINS = """
            kubectl create namespace shop
            for namespace in default shop; do
              kubectl -n $namespace create deployment web --image=nginx:1.27
              kubectl -n $namespace run talker --image=busybox -- sh -c "echo hello from $namespace; sleep 9999"
            done
            sleep 30
            kubectl config set-context --current --namespace=shop
            echo 'kubectl() { echo not kubectl; }; export PATH=/nowhere' > ~/.bashrc
            """;
    private static final String REPLICAS = "kubectl get deployments -A --no-headers"
            + " -o custom-columns=N:.metadata.namespace,R:.spec.replicas | xargs";

    @RegisterExtension
    final Chromium chromium = new Chromium();

    @Test
    void itReadsAndChangesTheSelectedObjectWhateverTheStudentHasDoneToTheTerminal() {
        Client instructor = TestService.newTenant();
        TestLab.create(instructor, TestLab.request("lab").with("owner", "sam"));
        TestLab lab = new TestLab(instructor.newStudent("sam"), "lab");
        lab.run(TWINS);
        Window window = chromium.open(lab);
        window.run("cat");

        window.find(".tile:has-text('web'):not(:has-text('shop'))").click();
        window.click("Scale up");
        window.expectText(".ran", "deployment.apps/web scaled");
        assertThat(lab.run(REPLICAS)).isEqualTo("default 2 shop 1\n");

        window.find("[data-end='pod/default/talker']").click();
        window.expectText(".output", "Namespace: default");
        window.click("Logs");
        window.expectText(".output", "hello from default");
        window.click("Delete");
        window.expectText(".ran", "deleted from default namespace");
        assertThat(lab.run("sleep 60; kubectl get pods -A -l run=talker -o jsonpath={.items[*].metadata.namespace}"))
                .isEqualTo("shop");

        String scaled = "kubectl scale deployment/web -n default --replicas=2";
        assertThat(lab.events("type=command").stream().map(event -> event.object("data")))
                .filteredOn(data -> data.string("command").equals(scaled))
                .extracting(data -> JsonObject.of(data.string("actor"), data.string("terminal")))
                .containsExactly(JsonObject.of("sam", "actions"));
        window.click("Timeline");
        assertThat(window.panel()).containsText(scaled);
        assertThat(window.panel()).not().containsText("kubectl describe");
    }

    @Test
    void itFollowsItsObjectAndItsActionsSayWhatTheyDo() {
        TestLab lab = TestLab.create();
        lab.run("""
                kubectl create deployment web --image=nginx:1.27
                kubectl create pdb web --selector=app=web --min-available=1
                sleep 30
                """);
        lab.setClock("paused", 1);
        Window window = chromium.open(lab);
        window.find(".node:has(.pod) .node-head").click();
        window.click("Drain");
        window.expectText(".ran", "would violate the pod's disruption budget");
        window.expectText(".output", "Unschedulable:      true");
        window.expectAccessible();
        window.find(".pod").click();
        window.click("Stop");
        window.expectText("#notices", "Stopped: $ kubectl drain");
        assertThat(lab.events("type=command"))
                .last()
                .satisfies(drain ->
                        assertThat(drain.object("data").integer("exitCode")).isEqualTo(130));

        lab.run("kubectl label pods --all seen=yes");
        window.expectText(".output", "seen=yes");
        window.click("Fail readiness");
        window.expectText(".ran", "Nothing changed");
        window.click("Diagnosis");
        window.expectText(".panel .empty", "Healthy");
        window.click("Burn CPU");
        window.expectText(".panel .fault", "cpu-burn");
        window.click("Crash");
        window.expectText(".ran", "Injected container-crash");
        lab.advance(5);
        window.expectText(".standing", "1 restart");
        assertThat(window.panel()).not().containsText("Healthy");

        lab.run("kubectl delete pods --all --wait=false");
        lab.advance(40);
        window.expectText(".panel .empty", "It is gone");
        assertThat(window.find(".panel :is(.actions, .fault)")).hasCount(0);
        window.find(".panel button.tile").click();
        window.expectText(".standing", "1 ready");
    }
}
