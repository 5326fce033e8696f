package dev.kubesim.service.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.service.testing.Client;
import dev.kubesim.service.testing.TestLab;
import dev.kubesim.service.testing.TestService;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

final class KeyboardAloneTest {
    @RegisterExtension
    final Chromium chromium = new Chromium();

    @Test
    void aStudentWritesAppliesMendsAndEntersADeploymentAndReloadsInTheMiddleOfEach() {
        Client instructor = TestService.newTenant();
        TestLab lab = TestLab.create(instructor, TestLab.request("lab").with("owner", "sam"));
        lab.setClock("running", 10);
        Window window = chromium.open("/labs/lab", instructor.newStudent("sam"));
        window.expectTerminal("prompt");

        // With no ~/.vimrc, Vim indents YAML by itself.
        window.keys("vi web.yaml\n");
        window.expectEditor("\"web.yaml\" [New]");
        window.keys("iapiVersion: apps/v1\nkind: Deployment\nmetadata:\nname: web\n{Control+d}{Control+d}spec:\nsel");
        window.page().reload();
        window.expectEditor("-- INSERT --");
        window.keys("ector:\nmatchLabels: {app: web}{Escape}:set paste\n");
        window.keys("o  template:\n    metadata: {labels: {app: web}}\n    spec:\n");
        window.keys("      containers:\n      - {name: web, image: ngnix:1.27}{Escape}:wq\n");
        window.expectTerminal("prompt");
        assertThat(lab.run("cat web.yaml")).isEqualTo("""
                apiVersion: apps/v1
                kind: Deployment
                metadata:
                  name: web
                spec:
                  selector:
                    matchLabels: {app: web}
                  template:
                    metadata: {labels: {app: web}}
                    spec:
                      containers:
                      - {name: web, image: ngnix:1.27}
                """);

        window.keys("kubectl apply -f we");
        assertThat(window.terminal()).containsText("kubectl apply -f we");
        window.page().reload();
        window.expectTerminal("prompt");
        window.keys("{Tab}\n");
        assertThat(window.terminal()).containsText("deployment.apps/web created");
        assertThat(window.find(".pod .status"))
                .hasText(new Pattern[] {Pattern.compile("ErrImagePull|ImagePullBackOff")});

        window.keys("kubectl edit deployment web\n");
        window.expectEditor("# Please edit the object below.");
        window.keys("/image: ngn\nwwcwnginx{Escape}");
        window.page().reload();
        window.expectEditor("image: nginx:1.27");
        window.keys("ZZ");
        assertThat(window.terminal()).containsText("deployment.apps/web edited");
        assertThat(window.find(".pod .status")).hasText(new String[] {"Running"});

        window.keys("kubectl exec -it deploy/web -- bash\n");
        assertThat(window.terminal()).containsText(Pattern.compile("root@web-[\\w-]+:/#"));
        window.page().reload();
        window.expectTerminal("running");
        window.keys("echo asleep $((6 * 7)); sleep 99999\n");
        assertThat(window.terminal()).containsText("asleep 42");
        window.page().reload();
        window.expectTerminal("running");
        window.keys("{Control+c}echo status $? in $HOSTNAME\n");
        assertThat(window.terminal()).containsText("status 130 in web-");
        window.keys("{Control+d}");
        window.expectTerminal("prompt");
    }
}
