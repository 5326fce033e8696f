package dev.kubesim.service.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.ReducedMotion;
import dev.kubesim.service.testing.TestLab;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

final class LabPageTest {
    private static final String DEPLOY = "kubectl create deployment web --image=nginx:1.27 --port=80 --replicas=3";

    @RegisterExtension
    final Chromium chromium = new Chromium();

    @Test
    void podsAppearWhenDeployedAndMoveWhenTheirNodeDies() {
        TestLab lab = TestLab.create();
        Window window = chromium.open(lab);
        window.run(DEPLOY);
        assertThat(window.find(".pod")).hasCount(3);
        assertThat(window.find(".packets .packet").first()).isAttached();
        window.click("Step 1m");
        assertThat(window.find(".pod .status")).hasText(new String[] {"Running", "Running", "Running"});

        window.node("node-2").locator(".node-head").click();
        window.click("Power off");
        window.expectText(".ran", "node-kill");
        assertThat(window.node("node-2")).containsText("Powered off");
        lab.advance(400);
        assertThat(window.node("node-2")).containsText("NotReady");
        assertThat(window.node("node-2").locator(".pod .status")).hasText(new String[] {"Terminating"});
        assertThat(window.find(".node:not(.off) .pod .status")).hasText(new String[] {"Running", "Running", "Running"});
    }

    @Test
    void markupStaysText() {
        String markup = "<img id=planted src=x onerror=alert(1)>";
        TestLab lab = TestLab.create();
        lab.run("kubectl run talker --image=busybox -- sh -c 'echo \"" + markup + "\"; sleep 3600'; sleep 20");
        lab.run("kubectl annotate pod talker 'note=" + markup + "'");
        Window window = chromium.open(lab);
        window.run("kubectl label pod talker 'note=" + markup + "'");
        assertThat(window.terminal()).containsText("invalid label spec: note=" + markup);
        window.find(".pod").click();
        for (String view : List.of("Describe", "Logs", "Activity", "Timeline")) {
            window.click(view);
            assertThat(window.panel()).containsText(markup);
            assertThat(window.find("#planted")).hasCount(0);
        }
    }

    @Test
    void everyPanelExplainsABusyClusterAndIsAccessible() {
        TestLab lab = TestLab.create();
        lab.run(DEPLOY + "; kubectl expose deployment web; kubectl set resources deployment web --requests=cpu=100m");
        lab.run("kubectl autoscale deployment web --min=3 --max=5; kubectl run typo --image=ngnix:0; sleep 90");
        Window window = chromium.open(lab);
        window.page().emulateMedia(new Page.EmulateMediaOptions().setReducedMotion(ReducedMotion.REDUCE));
        assertThat(window.panel()).containsText("3 desired · 3 current · 3 updated · 3 ready");
        window.expectAccessibleInBothThemes();

        window.find("[data-end='pod/default/typo']").click();
        window.click("Diagnosis");
        expectPanel(window, "Root cause");
        Map.of("Scheduling", "✓ winner", "Autoscaling", "Calculation at", "Settings", "Node monitor grace 50s 50s")
                .forEach((tab, text) -> {
                    window.click(tab);
                    expectPanel(window, text);
                });

        window.click("Chaos");
        window.click("Traffic…");
        window.click("Start");
        assertThat(window.panel()).containsText("50 a second to http://web.default:80");
        window.click("Spike ×10");
        expectPanel(window, "500 a second");
        window.click("Heal load-spike");
        assertThat(window.panel()).containsText("No faults");
        assertThat(window.find(".packets .packet")).hasCount(0);
    }

    private static void expectPanel(Window window, String text) {
        assertThat(window.panel()).containsText(Pattern.compile(text.replace(" ", "\\s*")));
        window.expectAccessible();
    }

    @Test
    void podsAreGroupedPastTwoHundred() {
        TestLab lab = TestLab.create();
        lab.run("kubectl create deployment web --image=nginx:1.27 --replicas=200; sleep 60");
        Window window = chromium.open(lab);
        assertThat(window.find(".pod")).hasCount(200);
        lab.run("kubectl scale deployment web --replicas=201; sleep 60");
        assertThat(window.find(".pod b")).hasText(new String[] {"× 67", "× 67", "× 67"});
    }
}
