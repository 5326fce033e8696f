package dev.kubesim.service.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.service.testing.Client;
import dev.kubesim.service.testing.TestScenario;
import dev.kubesim.service.testing.TestService;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

final class ScenarioPanelTest {
    private static final String SCENARIO = """
            title: Stay up
            briefing: Keep the shop open.
            setup: kubectl create deployment web --image=nginx:1.27; kubectl create configmap prices
            constraints:
              - {id: prices, title: Keep the prices, cel: "'prices' in configmap", cost: 3, message: They are gone.}
            objectives:
              - id: owner
                title: Name the owner
                checks:
                  - question: {text: 'What owns the Pods?', choices: [Deployment, ReplicaSet], answers: [ReplicaSet], tries: 2}
                solution: answer owner ReplicaSet
              - id: spare
                title: Have a spare
                description: One Pod will be deleted, on **a copy**.
                checks:
                  - {name: Two or more, points: 4, cel: deployment.web.spec.replicas > 1}
                  - name: Two stay ready
                    points: 6
                    survive:
                      seconds: 10
                      script: kubectl delete $(kubectl get pods -o name | head -n 1)
                      always:
                        - {cel: deployment.web.status.readyReplicas > 1, missing: Only one Pod was ready.}
                solution: kubectl scale deployment web --replicas=3
              - id: notes
                title: Leave notes
                judged: atSubmission
                checks:
                  - cel: "'notes.txt' in files"
                solution: touch notes.txt
            """;

    @RegisterExtension
    final Chromium chromium = new Chromium();

    @Test
    void itTakesAnswersAndShowsPointsConstraintsAndTheCopyThatFailed() {
        Client instructor = TestService.newTenant();
        Course.upload(instructor, SCENARIO);
        String token = instructor
                .post("/classes", JsonObject.of("name", "k8s", "scenario", "shop", "students", List.of("sam")))
                .expect(201)
                .objects("students")
                .get(0)
                .string("token");
        Window sam = chromium.open("/labs/k8s-sam", instructor.as(token));
        sam.expectTerminal("prompt");
        sam.find(".question input[value=Deployment]").check();
        sam.doubleClick("Answer");
        sam.expectText(".question", "“Deployment” is not right.");
        sam.expectText(".question", "1 try left");
        assertThat(sam.find(".question[aria-busy]")).hasCount(0);
        sam.find(".question input[value=ReplicaSet]").check();
        sam.press("Enter");
        sam.expectText(".question", "“ReplicaSet” is right.");

        sam.run("touch notes.txt; kubectl delete configmap prices; kubectl scale deployment web --replicas=2");
        sam.expectText(".constraints", "for 3 points. They are gone.");
        sam.expectText(".checks .earned", "Two or more");
        assertThat(sam.panel()).containsText("Only one Pod was ready.");
        sam.expectAccessibleInBothThemes();
        sam.click("Open the copy in which it failed");
        sam.expectText(".ending", "This is the copy in which the check failed");
        sam.run("kubectl get pods -o name | wc -l | sed s/^/count=/");
        assertThat(sam.terminal()).containsText(Pattern.compile("count=[1-9]"));
        sam.follow("Back to the lab");

        sam.expectText(".score", "11 / 30 points");
        sam.click("Submit…");
        sam.expectText("dialog", "1 objective is not done.");
        sam.click("Submit");
        sam.expectText(".score", "21 / 30 points");
    }

    @Test
    void anAssistantReadsAHintForNothingAndNeitherAnswersNorSubmits() {
        Client instructor = TestService.newTenant();
        instructor.send("PUT", "/scenarios/maps", Bytes.utf8(TestScenario.QUIZ)).expect(200);
        instructor.post("/classes", TestScenario.classRequest("k8s", "sam")).expect(201);
        String token = instructor
                .post("/tokens", JsonObject.of("role", "assistant", "subject", "ada", "class", "k8s"))
                .expect(201)
                .string("token");

        Window ada = chromium.open("/labs/k8s-sam", instructor.as(token));
        ada.expectText(".score", "Not handed in yet.");
        assertThat(ada.find(".score button, .question input")).hasCount(0);
        ada.click("Read their next hint");

        ada.expectText("dialog", "Just because.");
    }
}
