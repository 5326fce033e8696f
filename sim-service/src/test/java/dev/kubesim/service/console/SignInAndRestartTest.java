package dev.kubesim.service.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import dev.kubesim.service.testing.ServiceProcess;
import dev.kubesim.service.testing.TestLab;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

final class SignInAndRestartTest {
    @RegisterExtension
    final Chromium chromium = new Chromium();

    @Test
    void theFileThatTheLogNamesSignsInAndThePageOutlivesTheService(@TempDir Path data) throws IOException {
        Window window;
        int port;
        try (ServiceProcess service = new ServiceProcess(data)) {
            String link = ServiceProcess.linkIn(Path.of(service.signInFile()));
            port = URI.create(link).getPort();
            window = chromium.open(service.signInFile().toString());
            window.click("New lab");

            Window latecomer = chromium.open(link);
            latecomer.expectText(".problem", "has been used");
            latecomer.expectAccessibleInBothThemes();
            latecomer.fill("Token", service.admin().token());
            latecomer.click("Sign in");
            assertThat(latecomer.find(".list tbody tr")).hasCount(1);
            latecomer.click("Sign out");
            latecomer.expectText("h1", "Sign in");
            latecomer.page().navigate(service.signInFile().toString());
            assertThat(latecomer.find(".list tbody tr")).hasCount(1);
            // Left open, it would go on polling the service after that has stopped.
            latecomer.page().close();
            latecomer.forgiveFailedCalls();

            window.run("kubectl run before --image=nginx:1.27");
            assertThat(window.find(".pod")).hasCount(1);
        }
        window.expectText(".banner:not(.dock *)", "Reconnecting to the service");
        window.expectText(".dock .banner", "Reconnecting");

        try (ServiceProcess service = new ServiceProcess(data, port)) {
            assertThat(window.find(".banner")).hasCount(0);
            String name = service.admin()
                    .get("/simulations")
                    .expect(200)
                    .objects("items")
                    .get(0)
                    .string("name");
            new TestLab(service.admin(), name).run("kubectl run after --image=nginx:1.27");
            assertThat(window.find(".pod")).hasCount(2);
            assertThat(window.panel()).containsText("for default/after");
            assertThat(window.terminal()).containsText("pod/before created");
            window.run("kubectl get pods -o name");
            assertThat(window.terminal()).containsText("pod/after");
        }
        window.forgiveFailedCalls();
    }
}
