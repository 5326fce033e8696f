package dev.kubesim.service.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.Resources;
import com.microsoft.playwright.Download;
import dev.kubesim.service.testing.Client;
import dev.kubesim.service.testing.TestLab;
import dev.kubesim.service.testing.TestService;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

final class EditorsTest {
    private static final String DRAFTS = "Object.keys(localStorage).filter(key => key.includes('draft')).length";

    @RegisterExtension
    final Chromium chromium = new Chromium();

    @Test
    void theyMakeOfRecordedKeysWhatTheRealOnesMade() throws IOException {
        Window window = chromium.open(TestService.url());
        for (String name : List.of("vim.txt", "nano.txt")) {
            String recordings = resource(name);
            int cases = (int)
                    recordings.lines().filter(line -> line.startsWith("$ ")).count();
            Map<String, String> files = Map.of("web.yaml", resource("web.yaml"));
            Object outcome = window.page()
                    .evaluate(
                            resource("replay.js"),
                            Map.of("root", "/console", "recordings", recordings, "files", files));
            assertThat(outcome).as(name).isEqualTo(Map.of("played", cases, "differences", List.of()));
        }
    }

    private static String stored(Window window) {
        return (String) window.page().evaluate("JSON.stringify(localStorage)");
    }

    private static String resource(String name) throws IOException {
        return Resources.toString(Resources.getResource("editors/" + name), StandardCharsets.UTF_8);
    }

    @Test
    void vimReadsItsSettingsSavesAndStaysAndSaysWhatItLacks() {
        TestLab lab = TestLab.create();
        lab.run("printf 'set sw=2 et nu spell\\n' > .vimrc; printf 'a: 1\\r\\nb: Zoë\\r\\nc: 3' > f.yaml; touch taken");
        Window window = chromium.open(lab);
        window.run("vim +2 f.yaml");
        window.expectEditor("~/.vimrc, line 1: kubesim: unknown or unsupported option: spell");
        window.keys("{Escape}{Escape}{Control+v}j");
        window.expectEditor("-- VISUAL BLOCK --");
        window.expectAccessibleInBothThemes();
        window.keys(">A é😀{Escape}:q\n");
        window.expectEditor("E37: No write since last change (add ! to override)");
        window.page().waitForCondition(() -> stored(window).contains("é😀"));
        window.keys(":w taken\n");
        window.expectEditor("E13: File exists");
        window.keys(":w /etc/f\n");
        window.expectEditor("Permission denied");
        window.keys(":vsplit\n");
        window.expectEditor("kubesim: :vsplit is not supported");
        window.keys("qaqqa@aq@a");
        window.expectEditor("kubesim: stopped after");
        window.keys(":w\n");
        window.expectEditor("\"f.yaml\" [dos] 3L, 32B written");
        window.page().waitForCondition(() -> !stored(window).contains("Zoë"));
        window.keys("{Shift+Tab}");
        assertThat(window.find(".dock-bar :focus")).hasCount(1);

        // What is typed while the file is being saved is the shell's.
        window.keys("{Alt+Shift+ArrowDown}ggdd:w copy\n:cq\necho status $?\n");
        assertThat(window.terminal()).containsText("status 1");
        assertThat(lab.run("cat f.yaml copy"))
                .isEqualTo("a: 1\r\n  b: Zoë é😀\r\n  c: 3\r\n  b: Zoë é😀\r\n  c: 3\r\n");
        assertThat(window.page().evaluate(DRAFTS)).isEqualTo(0);
    }

    @Test
    void kubectlOffersItsEditorAgainUntilTheTextIsValid() {
        TestLab lab = TestLab.create();
        lab.run("kubectl create deployment web --image=nginx:1.27 --replicas=3");
        Window window = chromium.open(lab);
        window.run("KUBE_EDITOR=nano kubectl edit deployment web");
        window.expectEditor("^O Write Out");
        window.keys("{Control+f}  replicas: 3\n{End}{Backspace}-1{Control+x}");
        window.expectEditor("Save modified buffer?");
        window.expectAccessible();
        window.keys("y\n");
        window.expectEditor("must be greater than or equal to 0");
        window.keys(
                "{Control+f}  replicas: -1\n{Control+k}{Alt+u}{End}{Backspace}{Backspace}5{Control+o}\n{Control+x}");
        assertThat(window.terminal()).containsText("deployment.apps/web edited");
        assertThat(window.find(".pod")).hasCount(5);

        window.run("kubectl edit deployment web");
        window.expectEditor("replicas: 5");
        window.keys(":%s/replicas: 5/replicas: 1/\n:q!\n");
        assertThat(window.terminal()).containsText("Edit cancelled, no changes made.");
    }

    @Test
    void aDraftIsItsAuthorsAndGoesWhenTheySignOut() {
        Client instructor = TestService.newTenant();
        TestLab.create(instructor, TestLab.request("lab").with("owner", "sam"));
        Client student = instructor.newStudent("sam");
        Window window = chromium.open("/labs/lab", student);
        window.run("nano notes");
        window.expectEditor("[ New File ]");
        window.keys("of sam");

        String link = TestService.url() + "/#/labs/lab?token=";
        window.page().navigate(link + instructor.token());
        window.run("nano notes");
        window.expectEditor("[ New File ]");
        window.page().navigate(link + student.token());
        window.expectEditor("of sam");

        window.click("Sign out");
        window.expectText("h1", "Sign in");
        assertThat(stored(window)).doesNotContain("of sam");
    }

    @Test
    void textOutlivesAnEditThatARewindEnds() throws IOException {
        TestLab lab = TestLab.create();
        lab.setClock("paused", 1);
        lab.post("/snapshots", "name", "before").expect(201);
        Window window = chromium.open(lab);
        // Keys that are typed before the editor has opened are its own.
        window.type("sleep 1; vi notes\nian hour's work");
        assertThat(window.terminal()).containsText("hour's work");
        lab.advance(1);
        window.expectEditor("an hour's work");
        lab.post("/restore", "snapshot", "before").expect(200);
        window.expectText(".dock .banner", "The edit of notes ended before it was saved.");
        Download text = window.page().waitForDownload(() -> window.click("Download the text"));
        assertThat(text.path()).hasContent("an hour's work");
    }
}
