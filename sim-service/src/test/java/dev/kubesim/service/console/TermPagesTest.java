package dev.kubesim.service.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.service.testing.Client;
import dev.kubesim.service.testing.ServiceProcess;
import dev.kubesim.service.testing.TestService;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** A term from its screens: setting it up, and a student's way through it. */
final class TermPagesTest {
    /** Its offset is no whole hour, and never changes. */
    private static final ZoneId LECTURERS_ZONE = ZoneId.of("Australia/Darwin");

    @RegisterExtension
    final Chromium chromium = new Chromium();

    @AfterEach
    void resetTheClock() {
        TestService.CLOCK.reset();
    }

    @Test
    void aTermIsSetUpAndHasARetakeAndAnExtension() {
        Client instructor = TestService.newTenant();
        Course.upload(instructor, Course.SCENARIO);
        Instant closing = TestService.CLOCK.instant().plus(Duration.ofDays(2)).truncatedTo(ChronoUnit.MINUTES);
        Window desk = chromium.open("/", instructor, LECTURERS_ZONE);
        desk.click("New class…");
        desk.fill("Name", "k8s");
        desk.find("dialog textarea").fill("sam\nkim");
        desk.click("Create class");
        String samsLink = desk.find(".link:has-text('sam') input").inputValue();
        String kimsLink = desk.find(".link:has-text('kim') input").inputValue();
        desk.click("Close");

        desk.click("New assignment…");
        desk.find("select[name=scenario]").selectOption("shop");
        desk.expectText("dialog .caution", "Shop front has not been verified");
        desk.fill("Closes", inField(closing));
        desk.fill("Due", inField(closing.plusSeconds(60)));
        desk.fill("Attempts", "2");
        desk.click("Add assignment");
        desk.expectText("dialog .problem", "“Closes” is before “Due”");
        desk.expectAccessibleInBothThemes();
        desk.fill("Due", "");
        desk.click("Add assignment");
        desk.expectText(".assignments", "2 attempts, the best counts");
        JsonObject stored = instructor
                .get("/classes/k8s")
                .expect(200)
                .objects("assignments")
                .get(0);
        assertThat(Instant.parse(stored.string("closesAt"))).isEqualTo(closing);

        Window sam = chromium.open(samsLink);
        sam.click("Start Shop front");
        sam.run("kubectl scale deployment web --replicas=2");
        sam.expectText(".score", "4 / 20 points");
        sam.click("Submit…");
        sam.expectText("dialog", "You have not answered 1 question.");
        sam.click("Submit");
        sam.follow("Back to your assignments");
        sam.expectText(".assignments .figure", "4 / 20");
        sam.click("Retake Shop front");
        sam.expectText("dialog", "It is attempt 2 of 2.");
        sam.click("Start");
        sam.run("kubectl scale deployment web --replicas=3; answer owner ReplicaSet");
        sam.expectText(".score", "Scenario complete");
        sam.click("Submit…");
        sam.click("Submit");
        sam.follow("Back to your assignments");
        sam.expectText(".assignments .figure", "20 / 20");
        assertThat(sam.find(".assignments button")).hasCount(0);
        sam.find("summary").click();
        sam.expectAccessibleInBothThemes();
        sam.page().close();

        Window kim = chromium.open(kimsLink);
        kim.click("Start Shop front");
        kim.run("kubectl scale deployment web --replicas=3");
        kim.expectText(".score", "10 / 20 points");
        // The browser's own clock stays where it is.
        TestService.CLOCK.advance(Duration.between(TestService.CLOCK.instant(), closing.minusSeconds(600)));
        assertThat(kim.find(".countdown")).containsText(Pattern.compile("^\\s*(10|\\d):\\d\\d left"));
        kim.click("Submit…");
        TestService.CLOCK.advance(Duration.ofMinutes(10));
        kim.expectText(".ending", "Time ran out");
        kim.click("Files");
        kim.expectText(".files", "Open with");
        assertThat(kim.find("dialog, .countdown, .question input, .files [aria-label='Upload…']"))
                .hasCount(0);
        kim.expectAccessibleInBothThemes();

        desk.click("Extension…");
        desk.find("select[name=subject]").selectOption("kim");
        desk.fill("Closes", inField(closing.plus(Duration.ofHours(3))));
        desk.click("Grant");
        desk.expectText(".extensions", "kim: closes");
        desk.expectAccessibleInBothThemes();
        assertThat(kim.find(".countdown")).containsText(Pattern.compile("2:5\\d:\\d\\d left"));
        assertThat(kim.find(".ending")).hasCount(0);
        assertThat(kim.find(".files [aria-label='Upload…']")).hasCount(1);
        kim.run("answer owner ReplicaSet");
        kim.expectText(".score", "Scenario complete");

        desk.follow("Gradebook");
        desk.expectText("[data-subject=kim] .opens", "20");
        desk.expectText("[data-subject=sam]", "100%");
        desk.find("[data-subject=kim] .opens button").click();
        desk.click("Extension…");
        desk.click("Take it back");
        desk.expectText("dialog:has(.marking)", "No extension");
        kim.expectText(".ending", "Time ran out");
    }

    @Test
    void anExamOutlastsTheServiceAndShowsNoScoreUntilItIsReleased(@TempDir Path data) throws IOException {
        Window desk;
        Window sam;
        int port;
        try (ServiceProcess service = new ServiceProcess(data)) {
            String url = service.admin().url();
            port = URI.create(url).getPort();
            Course course = Course.create(service.admin(), JsonObject.of("name", "final"), "sam");
            desk = chromium.open(url + "/#/classes/k8s?token=" + service.admin().token());
            desk.click("Change…");
            desk.find("select[name=mode]").selectOption("exam");
            desk.fill("Title", "Final exam");
            desk.fill("Time limit in minutes", "60");
            desk.click("Save");
            desk.expectText(".assignments", "Exam, marks withheld");
            desk.follow("People");
            desk.click("Change sam");
            desk.fill("Extra time in %", "50");
            desk.click("Save");
            desk.expectText(".people tbody", "50%");

            sam = chromium.open(url + "/#/?token=" + course.student("sam").token());
            sam.click("Start Final exam");
            sam.expectText("dialog", "You have 1 h 30 min from now.");
            sam.click("Start");
            sam.run("kubectl scale deployment web --replicas=3");
            assertThat(sam.find(".pod")).hasCount(3);
            sam.find(".question input").fill("Deployment");
            sam.click("Answer");
            sam.expectText(".question", "Your answer is “Deployment”.");
        }
        sam.expectText(".banner:not(.dock *)", "Reconnecting to the service");
        Locator countdown = sam.find(".countdown");
        assertThat(countdown).not().hasText(countdown.textContent());

        try (ServiceProcess service = new ServiceProcess(data, port)) {
            assertThat(sam.find(".banner")).hasCount(0);
            assertThat(countdown).containsText(Pattern.compile("1:2\\d:\\d\\d left"));
            sam.expectText(".question", "1 try left");
            sam.find(".question input").fill("ReplicaSet");
            sam.click("Answer");
            sam.expectText(".question", "Your answer is “ReplicaSet”.");
            assertThat(sam.find(".lab")).not().containsText(Pattern.compile("/ 20|Hint for|too few|is right"));
            sam.expectAccessibleInBothThemes();
            sam.click("Timeline");
            assertThat(sam.panel()).containsText("kubectl scale");
            assertThat(sam.find("[aria-label^=Rewind]")).hasCount(0);
            sam.click("Scenario");
            sam.click("Submit…");
            sam.click("Submit");
            sam.follow("Back to your assignments");
            sam.expectText(".assignments", "Mark not released yet");

            desk.follow("Assignments");
            desk.click("Release marks…");
            desk.click("Release");
            desk.expectText(".assignments", "Exam, marks released");
            sam.page().reload();
            sam.expectText(".assignments .figure", "20 / 20");
            assertThat(service.admin().get("/classes/k8s/grades").expect(200).objects("items"))
                    .singleElement()
                    .matches(row -> row.object("assignments")
                                    .object("final")
                                    .objects("attempts")
                                    .size()
                            == 1);
            // Left open, they would go on polling the service after that has stopped.
            sam.page().close();
            desk.page().close();
        }
        sam.forgiveFailedCalls();
        desk.forgiveFailedCalls();
    }

    private static String inField(Instant time) {
        return LocalDateTime.ofInstant(time, LECTURERS_ZONE).toString();
    }
}
