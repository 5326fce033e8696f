package dev.kubesim.service.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Download;
import com.microsoft.playwright.options.FilePayload;
import dev.kubesim.service.testing.TestLab;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

final class FileBrowserTest {
    private static final String MARKUP = "<img id=planted src=x> it's &#?%.html";

    @RegisterExtension
    final Chromium chromium = new Chromium();

    private final TestLab lab = TestLab.create();

    @Test
    void filesGoUpAndComeDownUnchangedAndNamesStayText() throws IOException {
        lab.run("mkdir \"a 'folder'\"");
        byte[] binary = new byte[300_000];
        new Random(1).nextBytes(binary);
        Window window = chromium.open(lab);
        window.click("Files");
        window.find(".file:has-text('a \\'folder\\'')").click();
        window.expectText(".files", "Nothing here yet");
        upload(window, Map.of("big", new byte[(4 << 20) + 1], MARKUP, binary, "empty", new byte[0]));
        window.expectText(".files .problem", "big was not uploaded: it has 4.1 MiB, and the limit is 4 MiB");
        assertThat(window.find(".file")).hasText(new String[] {MARKUP, "empty"});
        assertThat(window.find("#planted")).hasCount(0);
        window.expectAccessibleInBothThemes();

        Download download = window.page().waitForDownload(() -> window.click("Download " + MARKUP));
        assertThat(Files.readAllBytes(download.path())).isEqualTo(binary);
        Object type = window.page().evaluate("""
                async name => {
                  const made = new Promise(resolve => URL.createObjectURL = blob => (resolve(blob.type), "data:,"));
                  [...document.querySelectorAll("button")].find(button => button.ariaLabel === name).click();
                  return made;
                }""", "Download " + MARKUP);
        assertThat(type).isEqualTo("application/octet-stream");
        window.find(".file").first().click();
        window.expectText("#notices", "is not UTF-8 text");

        upload(window, Map.of("empty", new byte[] {'x'}));
        window.expectText("dialog", "Replace empty?");
        window.click("Cancel");
        assertThat(lab.run("cat a*/empty")).isEmpty();
        upload(window, Map.of("empty", new byte[] {'y'}));
        window.click("Replace");
        window.expectText(".files", "1 B");

        window.click("Delete empty");
        window.click("Delete");
        assertThat(window.find(".file")).hasCount(1);
        window.click("Home");
        window.click("Delete a 'folder'");
        window.click("Delete");
        assertThat(window.find(".file:has-text('a \\'folder\\'')")).hasCount(0);
        assertThat(lab.run("ls")).isEqualTo("examples\n");
    }

    private static void upload(Window window, Map<String, byte[]> files) {
        window.page()
                .waitForFileChooser(() -> window.click("Upload…"))
                .setFiles(files.entrySet().stream()
                        .map(file -> new FilePayload(file.getKey(), "text/html", file.getValue()))
                        .toArray(FilePayload[]::new));
    }

    @Test
    void aFileIsEditedInATabThatOutlastsAReloadAndDoesNotOverwriteAChangeUnasked() {
        Window window = chromium.open(lab);
        window.expectTerminal("prompt");
        window.press("Alt+Shift+F");
        assertThat(window.find(".files")).isFocused();
        lab.run("echo one > notes");
        window.find(".file:has-text('notes')").press("Enter");
        window.expectEditor("[ Read 1 line ]");
        window.keys("zero\n");
        lab.run("echo two >> notes");
        window.page().reload();
        window.expectEditor("zero");
        window.press("Control+s");
        window.expectEditor("it has changed since it was read");
        assertThat(lab.run("cat notes")).isEqualTo("one\ntwo\n");
        window.keys("{Control+s}{Control+x}");
        window.expectTerminal("prompt");
        assertThat(lab.run("cat notes")).isEqualTo("zero\none\n");
    }
}
