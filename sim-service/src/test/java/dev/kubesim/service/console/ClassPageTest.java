package dev.kubesim.service.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.service.testing.Client;
import dev.kubesim.service.testing.TestLab;
import dev.kubesim.service.testing.TestScenario;
import dev.kubesim.service.testing.TestService;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

final class ClassPageTest {
    private static final String MARKUP = "<b id=planted>kim</b>";
    private static final String SCENARIO = """
            title: More replicas
            briefing: |
              Give `web` **three** replicas, says <b id=planted>kim</b>. [Help](javascript:alert(1))
            setup: kubectl create deployment web --image=nginx:1.27
            objectives:
              - id: scale
                title: Ask for three replicas
                checks:
                  - {cel: deployment.web.spec.replicas == 3, missing: web does not ask for three.}
                hints:
                  - {text: Try kubectl scale., cost: 2}
                solution: kubectl scale deployment web --replicas=3
            """;

    @RegisterExtension
    final Chromium chromium = new Chromium();

    @Test
    void theDashboardFollowsAStudentWhoWins() throws IOException {
        Client instructor = TestService.newTenant();
        assertThat(instructor
                        .send("PUT", "/scenarios/scale", Bytes.utf8(SCENARIO))
                        .status())
                .isBetween(200, 201);
        Window dashboard = chromium.open("/", instructor);
        dashboard.click("New class…");
        dashboard.fill("Name", "monday");
        dashboard.find("select[name=scenario]").selectOption("scale");
        dashboard.find("textarea").fill("sam\n" + MARKUP);
        dashboard.click("Create class");
        String link = dashboard.find(".link:has-text('sam') input").inputValue();
        dashboard.click("Close");
        Locator sam = dashboard.find(".grid tr:has-text('sam')");
        assertThat(sam).containsText("0 / 10");
        dashboard.expectText(".grid", MARKUP);

        Window student = chromium.open(link);
        student.expectText(".prose", "Give web three replicas, says " + MARKUP + ". Help");
        assertThat(student.find(".prose a, #planted")).hasCount(0);
        assertThat(student.page().url()).doesNotContain("token");
        student.type("");
        assertThat(instructor.get("/classes/monday/progress").expect(200).objects("students"))
                .noneMatch(row -> row.has("lastActivity"));
        student.run("kubectl scale deployment wbe --replicas=3");
        dashboard.expectText(".troubles", "not found");
        student.click("Hint for 2 points");
        student.click("Take the hint");
        student.expectText(".objectives", "Try kubectl scale.");
        dashboard.click("Message…");
        dashboard.find("textarea").fill("Mind the spelling.");
        dashboard.click("Send");
        assertThat(student.panel()).containsText("Mind the spelling.");
        student.expectAccessible();

        student.run("kubectl scale deployment web --replicas=3");
        student.expectText(".score", "Scenario complete");
        assertThat(sam).containsText("Finished");
        assertThat(sam).containsText("8 / 10");
        dashboard.click("sam");
        dashboard.expectText(".student", "kubectl scale deployment wbe");
        dashboard.expectAccessibleInBothThemes();
        Path csv = dashboard
                .page()
                .waitForDownload(() -> dashboard.click("Download CSV"))
                .path();
        assertThat(Files.readAllLines(csv)).hasSize(3).anyMatch(row -> row.startsWith("sam,"));
        dashboard.click("Fork it");
        assertThat(dashboard.find(".pod")).hasCount(3);
    }

    @Test
    void aStudentIsToldOfAPauseAndAResetAndTheirResultOutlivesTheLab() {
        Client instructor = TestScenario.newTenant();
        TestLab sam = TestScenario.labsOf(
                        instructor,
                        instructor
                                .post("/classes", TestScenario.classRequest("monday", "sam"))
                                .expect(201))
                .get(0);
        sam.run("kubectl create configmap first; echo essay > answer.txt");
        Window dashboard = chromium.open("/classes/monday", instructor);
        Window student = chromium.open("/labs/monday-sam", sam.client());

        dashboard.click("Pause");
        student.expectText(".clock", "Paused by an instructor");
        dashboard.click("Reset…");
        dashboard.click("Reset");
        assertThat(student.panel()).containsText("What you had is in the snapshot \"before-reset-1\"");
        student.expectAccessibleInBothThemes();
        student.page().close();

        instructor
                .post(sam.path("/restore"), JsonObject.of("snapshot", "before-reset-1"))
                .expect(200);
        instructor.delete(sam.path("")).expect(204);
        dashboard.expectText(".grid tr:has-text('sam')", "Lab ended");
        dashboard.expectText(".grid tr:has-text('sam')", "10 / 20");
        dashboard.click("sam");
        dashboard.click("Open what they handed in");
        dashboard.run("cat answer.txt");
        assertThat(dashboard.terminal()).containsText("essay");
    }
}
