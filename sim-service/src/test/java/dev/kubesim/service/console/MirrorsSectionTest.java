package dev.kubesim.service.console;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.options.FilePayload;
import dev.kubesim.service.testing.TestLab;
import dev.kubesim.service.testing.Zips;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

final class MirrorsSectionTest {
    @RegisterExtension
    final Chromium chromium = new Chromium();

    @Test
    void anInstructorUploadsAZipAndDeletesIt() {
        TestLab lab = TestLab.create();
        Window window = chromium.open("", lab.client());
        window.click("Add a mirror…");
        window.find("dialog input[type=file]")
                .setInputFiles(new FilePayload(
                        "Course Files.zip",
                        "application/zip",
                        Zips.of("a.txt", "hello").toArray()));
        window.fill("URL prefix", "files.example.org");
        window.click("Upload");
        window.expectText("dialog .problem", "starts with https://");
        window.forgiveFailedCalls();

        window.fill("URL prefix", "https://files.example.org/");
        window.click("Upload");
        window.expectText("td.url", "https://files.example.org/");
        assertThat(lab.run("curl -s https://files.example.org/a.txt")).isEqualTo("hello");

        window.click("Delete course-files");
        window.click("Delete");
        window.expectText("main", "No mirrors yet");
    }
}
