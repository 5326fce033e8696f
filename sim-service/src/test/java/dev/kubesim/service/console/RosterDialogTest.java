package dev.kubesim.service.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.FilePayload;
import com.microsoft.playwright.options.SelectOption;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.service.testing.Client;
import dev.kubesim.service.testing.TestScenario;
import java.nio.charset.Charset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

final class RosterDialogTest {
    private static final String EXPORT = """
            Student,ID,SIS User ID,SIS Login ID,Section,Quiz (71)
                Points Possible,,,,,10.00
            "Żak, Łukasz",4411,731,CAMPUS\\lzak,Monday,8.00
            "Lee, Samuel",4412,732,sam,Monday,
            "Park, Kim",4413,733,,Monday,
            """;

    @RegisterExtension
    final Chromium chromium = new Chromium();

    private final Client instructor = TestScenario.newTenant();

    @Test
    void anExportIsPreviewedAndMendedAndItsLinksSurviveALostAnswer() {
        JsonObject request = TestScenario.classRequest("monday").with("roster", "username,name\nsam,Sam Lee\nal,Al Bo");
        instructor.post("/classes", request).expect(201);
        Window window = chromium.open("/classes/monday", instructor);
        window.click("Add students…");
        window.find("input[type=file]")
                .setInputFiles(
                        new FilePayload("grades.csv", "text/csv", EXPORT.getBytes(Charset.forName("windows-1250"))));
        Locator preview = window.find(".roster-preview");
        assertThat(preview).containsText("choose its encoding");

        choice(window, "Encoding").selectOption("windows-1250");
        assertThat(preview).containsText("2 students: 1 new, 1 changed, 0 as before");
        assertThat(preview.locator("tr:has-text('lzak')")).containsText("Żak, Łukasz");
        assertThat(preview.locator("tr:has-text('Samuel')")).containsText("Was Sam Lee.");
        window.expectText(".absent", "1 student absent from this list");
        assertThat(preview).containsText("Line 5: a subject must be given");
        choice(window, "Student number").selectOption(new SelectOption().setLabel("ID: 4411"));
        assertThat(preview.locator("tr:has-text('lzak')")).containsText("4411");
        window.expectAccessibleInBothThemes();
        window.click("Apply");
        window.expectText("form > .problem", "Line 5");
        window.find("label:has-text('Go on without that line') input").check();

        window.page()
                .route(
                        "**/roster",
                        route -> {
                            route.fetch();
                            route.abort();
                        },
                        new Page.RouteOptions().setTimes(1));
        window.click("Apply");
        window.expectText("form > .problem", "cannot be reached");
        window.forgiveFailedCalls();
        window.click("Apply");
        String link = window.find(".link:has-text('Łukasz') input").inputValue();
        assertThat(instructor
                        .as(link.substring(link.indexOf("ksim_")))
                        .get("/me")
                        .expect(200)
                        .string("subject"))
                .isEqualTo("CAMPUS\\lzak");
        window.click("Close");

        window.click("Żak, Łukasz");
        window.click("Remove…");
        window.click("Remove");
        assertThat(window.find(".grid tbody button")).hasText(new String[] {"Al Bo", "Lee, Samuel"});
        window.click("Links…");
        window.click("Make links");
        assertThat(window.find(".link")).hasCount(2);
        // His details were still being read as he was removed.
        window.errors().removeIf(error -> error.contains("status of 404") && error.contains("/monday-campus-lzak/"));
    }

    private static Locator choice(Window window, String label) {
        return window.find("label:has(> span:text-is('" + label + "')) select");
    }
}
