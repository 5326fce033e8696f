package dev.kubesim.service.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.options.FilePayload;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.service.testing.Client;
import dev.kubesim.service.testing.TestService;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

final class ScenarioEditorTest {
    private static final String MARKUP = "<b id=planted>kim</b>";
    private static final String WEAK = """
            title: Tune it
            briefing: Set the mode to **fast**, says <b id=planted>kim</b>.
            setup: kubectl create configmap settings --from-literal=mode=slow
            objectives:
              - id: tune
                title: Make it quick
                checks:
                  - cel: configmap.settings.data.mode != 'slow'
                solution: kubectl patch configmap settings -p '{"data":{"mode":"fast"}}'
                wrong: [{name: <b id=planted>kim</b>, script: kubectl delete configmap settings}]
            """;

    @RegisterExtension
    final Chromium chromium = new Chromium();

    private final Client instructor = TestService.newTenant();

    private static void replaceText(Window window, String text) {
        assertThat(window.find("dialog")).hasCount(0);
        window.find(".source textarea").focus();
        window.press("ControlOrMeta+a");
        window.paste(text);
    }

    @Test
    void anAuthorWritesChecksVerifiesMendsAndTriesAScenario() {
        Window window = chromium.open("/", instructor);
        window.click("New scenario");
        window.expectText(".side .values", "app");
        window.click("Verify");
        window.expectText(".verdict", "Passed strictly");

        replaceText(window, WEAK.replace(".data.", ".dta."));
        window.expectText(
                ".source .remark", "line 8: objectives[0].checks[0].cel: configmap.settings has no field \"dta\"");
        window.expectText(".callout", "The text has changed");
        window.page().reload();
        window.click("Line 8");
        assertThat(window.find(".source textarea")).isFocused();
        window.keys("{End}" + "{ArrowLeft}".repeat("ta.mode != 'slow'".length()) + "a");
        window.expectText(".side .prose", "Set the mode to fast, says " + MARKUP);
        assertThat(window.find(".remark")).hasCount(0);

        window.click("Verify");
        window.expectText("[aria-label='Cheats that win']", "change data.mode=fast");
        window.expectText("[aria-label='Listed answers']", MARKUP);
        window.expectText(".source .remark", "1 cheat against this objective");
        window.expectText(".authoring .toolbar", "Failed verify");
        assertThat(window.find("#planted")).hasCount(0);
        window.find("summary").click();
        window.expectAccessibleInBothThemes();

        replaceText(window, WEAK.replace("!= 'slow'", "== 'quick'"));
        window.click("Verify");
        window.expectText(".failed-check", "configmap.settings.data.mode");

        String sound = WEAK.replace("!= 'slow'", "== 'fast'");
        replaceText(window, sound);
        window.click("Verify");
        window.expectText(".verdict", "Passed strictly");
        window.click("Save…");
        window.click("Save");
        window.expectText("h1", "tune-it");
        window.expectText(".authoring .toolbar", "Verified strictly");
        assertThat(instructor.get("/scenarios/tune-it").body().text()).isEqualTo(sound);

        window.click("Try it");
        window.expectText(".objectives", "Make it quick");
    }

    @Test
    void anUploadedFileIsEditedWithoutLosingAnotherPersonsChangeAndDeleted() {
        Window window = chromium.open("/", instructor);
        window.click("Upload a scenario…");
        window.find("dialog input[type=file]")
                .setInputFiles(new FilePayload(
                        "Week 1.yaml", "text/plain", WEAK.replace("\n", "\r\n").getBytes(UTF_16)));
        window.click("Upload");
        window.expectText(".side h2", "Tune it");
        window.expectText(".authoring .toolbar", "Not verified");
        window.expectText(".authoring .toolbar", "Saved");

        replaceText(window, WEAK.replace("Tune it", "Mine"));
        instructor
                .send("PUT", "/scenarios/week-1", Bytes.utf8(WEAK.replace("Tune it", "Theirs")))
                .expect(200);
        window.page().reload();
        window.expectText(".side h2", "Mine");
        window.click("Save");
        window.expectText("dialog", "has changed since this draft began");
        assertThat(instructor.get("/scenarios/week-1").body().text()).contains("Theirs");
        window.click("Overwrite");
        assertThat(window.find("dialog")).hasCount(0);
        window.expectText(".authoring .toolbar", "Saved");

        window.find(".brand").click();
        window.expectText(".tiles li:has-text('Mine')", "Not verified");
        window.find(".tiles a:text-is('Mine')").click();
        window.click("Delete week-1");
        window.click("Delete");
        window.find(".tiles a:text-is('Your first Deployment')").click();
        window.expectText(".authoring .toolbar", "Built in");
        window.expectText(".side h2", "Your first Deployment");
        instructor.get("/scenarios/week-1").expect(404);
    }
}
