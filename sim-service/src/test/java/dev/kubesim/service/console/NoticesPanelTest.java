package dev.kubesim.service.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import dev.kubesim.service.testing.Client;
import dev.kubesim.service.testing.TestLab;
import dev.kubesim.service.testing.TestService;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

final class NoticesPanelTest {
    @RegisterExtension
    final Chromium chromium = new Chromium();

    @Test
    void aStudentSeesNoticesAsTheyComeAndInADiagnosis() {
        Client instructor = TestService.newTenant();
        TestLab.create(instructor, TestLab.request("lab").with("owner", "sam"));
        TestLab lab = new TestLab(instructor.newStudent("sam"), "lab");
        Window window = chromium.open(lab);
        window.click("Notices");
        assertThat(window.panel()).containsText("No notices");

        lab.run("kubectl run script --image=python --restart=Never -- python app.py; sleep 60");

        window.expectText(".not-simulated", "Pod script");
        window.expectText(".rail .badge", "1");
        window.expectAccessibleInBothThemes();
        window.find("[data-end='pod/default/script']").click();
        window.click("Diagnosis");
        window.expectText(".not-simulated", "not simulated");
    }
}
