package dev.kubesim.service.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.assertions.LocatorAssertions;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.service.testing.Client;
import dev.kubesim.service.testing.TestLab;
import dev.kubesim.service.testing.TestScenario;
import dev.kubesim.service.testing.TestService;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What passes between an instructor and students during a lesson. */
final class ClassroomTest {
    @RegisterExtension
    final Chromium chromium = new Chromium();

    private final Client instructor = TestScenario.newTenant();

    @AfterEach
    void putTheClockBack() {
        TestService.CLOCK.reset();
    }

    @Test
    void inAClassOfFortyOnlyWhoIsTryingIsStuckAndTheirDetailsAreInView() {
        List<TestLab> labs = labsOf(
                IntStream.rangeClosed(10, 49).mapToObj(number -> "s" + number).toArray(String[]::new));
        labs.get(0).run("true");
        for (int round = 0; round < 3; round++) {
            labs.get(1).run("true");
            labs.get(39).exec("kubectl get configmap frist");
            TestService.CLOCK.advance(Duration.ofMinutes(round < 2 ? 3 : 0));
        }
        labs.get(2).post("/hints").expect(200);
        Window window = chromium.open("/classes/monday", instructor);
        window.find("input[aria-label='Select s11']").check();
        window.click("Pause");

        window.expectText(".grid tr:has-text('s11')", "Paused");
        window.expectText(".grid tr:has-text('s10')", "Idle");
        window.expectText(".grid tr:has-text('s12')", "Working");
        window.expectText(".grid tr:has-text('Stuck')", "s49");
        for (String list : List.of(".grid", ".troubles")) {
            Locator opener = window.find(list + " button:has-text('s49')");
            opener.click();
            window.expectText(".student", "kubectl get configmap frist");
            assertThat(window.find(".student h2"))
                    .isInViewport(new LocatorAssertions.IsInViewportOptions().setRatio(1));
            assertThat(window.find(".student")).isFocused();
            window.press("Escape");
            assertThat(opener).isFocused();
        }
    }

    @Test
    void whatWasSaidWhileAStudentWasAwayIsShownUntilTheyHaveReadIt() {
        TestLab sam = labsOf("sam").get(0);
        Client ines = instructor.as(instructor
                .post("/tokens", JsonObject.of("role", "instructor", "subject", "ines"))
                .expect(201)
                .string("token"));
        ines.post(
                        "/classes/monday/actions",
                        JsonObject.of("action", "message", "message", "First this.\n<b>Then</b> that."))
                .expect(200);
        ines.post("/classes/monday/actions", JsonObject.of("action", "reset")).expect(200);

        Window window = chromium.open(sam);
        Locator messages = window.find(".inbox article");
        assertThat(messages).containsText(new String[] {"Reset by ines", "Message from ines"});
        assertThat(messages.last().locator("p").innerText()).isEqualTo("First this.\n<b>Then</b> that.");
        ines.post("/classes/monday/actions", JsonObject.of("action", "pause")).expect(200);
        assertThat(messages).hasCount(3);
        window.expectAccessibleInBothThemes();
        messages.last().locator("button").click();
        assertThat(messages).hasCount(2);
        window.find(".brand").click();
        assertThat(window.find(".lab")).hasCount(0);
        window.page().reload();
        assertThat(messages).containsText(new String[] {"Paused by ines", "Reset by ines"});
        assertThat(messages).hasCount(2);
    }

    @Test
    void aHintThatAnotherTabHasTakenMeanwhileIsNotFollowedByADearerOne() {
        TestLab sam = labsOf("sam").get(0);
        Window window = chromium.open(sam);
        window.click("Hint for 2 points");
        sam.post("/hints").expect(200);
        window.expectText(".objectives", "Hint for 3 points");

        window.doubleClick("Take the hint");
        assertThat(window.find("dialog")).hasCount(0);

        assertThat(sam.get("/progress").objects("objectives").get(0).objects("hints"))
                .hasSize(1);
    }

    @Test
    void eachAssignmentOfATermHasItsOwnProgressAndActions() {
        List<JsonObject> weeks = List.of(
                JsonObject.of("name", "one", "scenario", "maps"), JsonObject.of("name", "two", "scenario", "maps"));
        JsonObject term = instructor
                .post(
                        "/classes",
                        JsonObject.of("name", "term", "roster", "login,name\nsam,Sam Lee", "assignments", weeks))
                .expect(201);
        Client sam = instructor.as(term.objects("students").get(0).string("token"));
        sam.post("/classes/term/assignments/one/attempts", "").expect(201);
        Window window = chromium.open("/classes/term/progress/one", instructor);
        window.click("Pause");
        window.expectText(".grid tbody", "Paused");

        window.find("select[aria-label=Assignment]").selectOption("two");
        window.expectText(".grid tbody", "Not started");
        window.click("Sam Lee");
        window.expectText(".student", "have not begun");
        window.expectAccessibleInBothThemes();
    }

    private List<TestLab> labsOf(String... students) {
        return TestScenario.labsOf(
                instructor,
                instructor
                        .post("/classes", TestScenario.classRequest("monday", students))
                        .expect(201));
    }
}
