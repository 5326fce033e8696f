package dev.kubesim.service.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.options.FilePayload;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.service.testing.Client;
import dev.kubesim.service.testing.TestLab;
import dev.kubesim.service.testing.TestScenario;
import dev.kubesim.service.testing.TestService;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

final class TimelinePanelTest {
    @RegisterExtension
    final Chromium chromium = new Chromium();

    @Test
    void aRewindSetsItsAbandonedPastAsideAndAForkIsBeforeOrAfter() {
        Client instructor = TestService.newTenant();
        Window window = chromium.open("/", instructor);
        window.expectText("main", "No labs yet");
        window.expectAccessibleInBothThemes();
        window.doubleClick("New lab");
        window.click("Timeline");
        TestLab lab = new TestLab(instructor, window.find("h1").textContent());
        lab.setClock("onDemand", 1);
        lab.run("kubectl run kept --image=nginx:1.27; sleep 5");
        lab.post("/snapshots", "name", "one-pod").expect(201);
        lab.run("kubectl run undone --image=nginx:1.27; sleep 5");
        window.expectText(".panel", "one-pod");

        moment(window, "run undone", "Rewind to").focus();
        // A held key opens the dialog, and must not go on to confirm it.
        window.page().keyboard().down("Enter");
        window.page().keyboard().down("Enter");
        window.page().keyboard().up("Enter");
        window.expectAccessible();
        window.doubleClick("Rewind");
        window.expectText(".moments .abandoned", "run undone");
        assertThat(window.find(".pod strong")).hasText(new String[] {"kept"});
        window.expectText(".panel", "Timeline 2");
        window.expectAccessibleInBothThemes();
        for (String panel : List.of("Scheduling", "Activity", "Workloads")) {
            window.click(panel);
            assertThat(window.panel()).containsText("kept");
            assertThat(window.panel()).not().containsText("undone");
        }

        window.click("Timeline");
        window.click("Rewind to the start");
        window.click("Rewind");
        assertThat(window.find(".pod")).hasCount(0);
        window.click("Rewind to one-pod");
        window.click("Rewind");
        assertThat(window.find(".pod")).hasCount(1);
        moment(window, "run undone", "Fork from").click();
        assertThat(window.page().getByLabel("Just after this command")).isChecked();
        window.doubleClick("Fork");
        assertThat(window.find(".pod")).hasCount(2);
        window.click("Chaos");
        window.doubleClick("Add a node");
        assertThat(window.node("node-4")).isVisible();
        TestLab fork = new TestLab(instructor, window.find("h1").textContent());
        window.click("Timeline");
        window.doubleClick("Fork now");
        assertThat(window.find("h1")).not().hasText(fork.name());
        assertThat(fork.events("type=chaos")).hasSize(1);
        assertThat(instructor.get("/simulations").expect(200).objects("items")).hasSize(3);
    }

    @Test
    void anExportIsImportedAndSaysThatItIsUngraded() throws IOException {
        Client instructor = TestScenario.newTenant();
        TestLab lab = TestLab.create(instructor, TestLab.request("lab").with("scenario", "maps"));
        Window window = chromium.open(lab);
        window.click("Settings");
        byte[] export = Files.readAllBytes(
                window.page().waitForDownload(() -> window.click("Export")).path());
        window.click("Import…");
        window.fill("Name", "copy");

        upload(window, Bytes.utf8("kind: Pod\n").toArray());
        window.expectText("dialog .problem", "not a KubeSim export");
        window.expectAccessible();
        upload(window, export);
        window.expectText("h1", "copy");
        window.expectText(".top-bar", "Ungraded");
        window.forgiveFailedCalls();

        TestLab copy = new TestLab(instructor, "copy");
        assertThat(copy.digest()).isEqualTo(lab.digest());
        assertThat(copy.run("progress")).contains("ungraded", "Two maps").doesNotContain("points");
        assertThat(copy.exec("hint").string("stderr")).contains("ungraded");
        assertThat(copy.client().get(copy.path("/progress")).refusal(404)).contains("ungraded");
        assertThat(copy.fork("again", JsonObject.of("atEvent", 0)).run("progress"))
                .contains("ungraded");
        assertThat(lab.run("progress")).contains("0 of 20 points");
    }

    private static void upload(Window window, byte[] file) {
        window.find("dialog input[type=file]")
                .setInputFiles(new FilePayload("lab.kubesim", "application/octet-stream", file));
        window.click("Import");
    }

    private static Locator moment(Window window, String text, String button) {
        return window.find(".moments li:has-text('" + text + "') [aria-label^='" + button + "']");
    }
}
