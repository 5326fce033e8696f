package dev.kubesim.service.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.service.testing.TestLab;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The console's hints are read from the page and followed as they stand. */
final class HintsTest {
    @RegisterExtension
    final Chromium chromium = new Chromium();

    @Test
    void theyLeadToAnAutoscalerWhoseScalingCanBeReadLongAfter() {
        TestLab lab = TestLab.create();
        Window window = chromium.open(lab);
        window.click("Autoscaling");
        assertThat(window.find(".hint code")).hasCount(4);
        TestLab other = lab.fork("other", JsonObject.EMPTY);
        follow(window, other);
        assertThat(other.run("sleep 90; kubectl get hpa")).containsPattern("cpu: \\d+%/80%");

        lab.run(window.find(".welcome code").innerText());
        assertThat(window.find(".hint code")).hasCount(3);
        follow(window, lab);
        lab.advance(90);
        window.click("Traffic…");
        window.click("Start");
        assertThat(window.find("dialog")).hasCount(0);
        // More calculations than the page keeps.
        lab.advance(2400);
        window.page().reload();
        window.click("Autoscaling");
        window.find("summary:has-text('Scaled from 3')").click();
        window.expectText("details[open]", "scaled Deployment web from 3");
        window.expectAccessible();
        window.click("All");
        assertThat(window.find(".calculations details")).hasCount(100);
        window.click("Show earlier");
        assertThat(window.find("summary:has-text('Scaled from 3')")).hasCount(1);

        lab.run("kubectl create deployment api --image=nginx; kubectl autoscale deployment api --max=2; sleep 90");
        window.expectText(".hint", "set resources deployment api");
        follow(window, lab);
        assertThat(lab.run("sleep 120; kubectl get hpa api")).containsPattern("cpu: \\d+%/80%");
    }

    private static void follow(Window window, TestLab lab) {
        window.find(".hint code").allTextContents().forEach(lab::run);
    }
}
