package dev.kubesim.service.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.service.testing.TestService;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Marking, regrading and replaying, from their screens. */
final class GradebookPagesTest {
    private static final String COMMENT = "Right <b id=planted>idea</b>.\nMind the count.";

    @RegisterExtension
    final Chromium chromium = new Chromium();

    private final Course course =
            Course.create(TestService.newTenant(), JsonObject.of("name", "week-1"), "kim", "lee", "sam");

    @Test
    void anAssistantMarksByKeyboardAndTheStudentReadsIt() throws IOException {
        course.handIn("kim", "kubectl scale deployment web --replicas=2");
        Window desk = chromium.open("/classes/k8s/people", course.instructor());
        desk.click("Add an assistant…");
        desk.fill("Name", "ada");
        desk.click("Add");
        String link = desk.find(".link input").inputValue();
        desk.click("Close");
        desk.expectAccessible();

        Window ada = chromium.open(link);
        ada.expectText(".assignments", "1 of 3 handed in");
        assertThat(ada.find("main button")).hasCount(0);
        ada.follow("KubeSim");
        ada.expectText("main .list", "k8s");
        assertThat(ada.find("main button")).hasCount(0);
        ada.follow("k8s");
        ada.follow("People");
        assertThat(ada.find(".people tbody tr")).hasCount(3);
        assertThat(ada.find("main button")).hasCount(0);
        ada.follow("Gradebook");
        ada.expectText("[data-subject=kim] .opens", "4");
        ada.find(".student-search").focus();
        ada.keys("{Tab}{ArrowDown}{End}{Enter}");
        assertThat(ada.find("input[name='objective scale']")).isFocused();
        ada.keys("7.5{Tab}{Tab}{Tab}" + COMMENT);
        ada.click("Save, and next student");
        ada.expectText("dialog h2", "lee: Shop front");

        // Somebody else is quicker.
        course.instructor()
                .send("PUT", "/classes/k8s/assignments/week-1/marks/lee", JsonObject.of("score", 3))
                .expect(200);
        ada.find("input[name=excused]").check();
        ada.click("Save mark");
        ada.expectText("dialog .problem", "has marked this meanwhile: score 3");
        ada.click("Save mark");
        assertThat(ada.find("[data-subject=lee] .opens button")).isFocused();
        ada.expectText("[data-subject=lee] .opens", "Excused");
        ada.expectText("[data-subject=kim]", "37.5%");
        ada.find("select[aria-label=Assignment]").selectOption("week-1");
        ada.expectText(".ledger thead", "Name the owner");
        ada.expectAccessibleInBothThemes();

        desk.follow("Gradebook");
        desk.find("[data-subject=kim] .opens button").click();
        desk.expectText(".mark-history", "ada: 7.5 for “Scale web”");
        desk.expectAccessibleInBothThemes();
        desk.click("Cancel");
        Path csv = desk.page().waitForDownload(() -> desk.click("Download CSV")).path();
        assertThat(Files.readAllLines(csv)).anyMatch(row -> row.contains("kim") && row.contains("7.5"));

        Window kim = chromium.open("/", course.student("kim"));
        kim.expectText(".assignments .figure", "7.5 / 20");
        assertThat(kim.find(".callout .lines").innerText()).isEqualTo(COMMENT);
    }

    @Test
    void aLongGradebookIsSortedAndSearchedAsAWhole() {
        List<String> more = IntStream.rangeClosed(1, 120)
                .mapToObj(number -> "élève-" + number)
                .toList();
        course.instructor()
                .post("/classes/k8s/students", JsonObject.of("students", more))
                .expect(201);
        course.instructor()
                .send("PUT", "/classes/k8s/assignments/week-1/marks/sam", JsonObject.of("score", 3))
                .expect(200);
        Window desk = chromium.open("/classes/k8s/grades", course.instructor());
        Locator names = desk.find(".ledger tbody th");
        assertThat(names).hasCount(50);
        desk.click("week-1");
        assertThat(names.first()).hasText("sam");
        names.last().scrollIntoViewIfNeeded();
        assertThat(names).hasCount(100);
        desk.find(".student-search").fill("ELEVE 119");
        assertThat(names).hasText(new String[] {"élève-119"});
    }

    @Test
    void aReplayShowsThatACheckIsWrongAndARegradeMendsTheMark() {
        course.handIn(
                "kim",
                "kubectl scale deployment wbe --replicas=4",
                "kubectl scale deployment web --replicas=4",
                "sleep 1; kubectl get pods");
        course.handIn("sam", "kubectl scale deployment web --replicas=3");
        Window desk = chromium.open("/classes/k8s/grades", course.instructor());
        desk.find("[data-subject=kim] .opens button").click();
        desk.follow("Replay");
        Locator pods = desk.find(".pod");
        Locator current = desk.find(".transcript [aria-current]");
        assertThat(pods).hasCount(1);
        desk.click("Next error");
        assertThat(current).containsText("not found");
        assertThat(desk.find(".transcript")).not().containsText("scaled");
        desk.press("ArrowRight");
        assertThat(current).containsText("deployment.apps/web scaled");
        assertThat(current).containsText("+4");
        desk.press("End");
        assertThat(pods).hasCount(4);
        desk.find(".replay-workloads button").click();
        desk.expectText(".inspected pre", "4 desired");
        desk.expectAccessibleInBothThemes();
        desk.press("Home");
        assertThat(pods).hasCount(1);
        desk.expectText(".inspected pre", "1 desired");

        Course.upload(course.instructor(), Course.SCENARIO.replace("== 3", ">= 3"));
        desk.follow("k8s");
        desk.follow("Regrade");
        desk.click("Preview the regrade");
        desk.expectText(".stages", "1 of 2 attempts would change");
        desk.page().reload();
        assertThat(desk.find(".regraded tbody td"))
                .containsText(new String[] {"4 → 10", "4 / 20 → 10 / 20", "Scale web: 4 → 10", "Replayed"});
        desk.expectText(".regraded tbody th", "kim");
        desk.expectAccessibleInBothThemes();
        Window kim = chromium.open("/", course.student("kim"));
        kim.expectText(".assignments .figure", "4 / 20");
        desk.click("Apply the regrade…");
        desk.expectText("dialog", "It raises 1 mark and lowers 0.");
        desk.click("Apply");
        desk.follow("Open the gradebook");
        desk.expectText("[data-subject=kim] .opens", "10");
        kim.page().reload();
        kim.expectText(".assignments .figure", "10 / 20");
    }
}
