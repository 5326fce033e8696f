package dev.kubesim.service.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import com.microsoft.playwright.Download;
import com.microsoft.playwright.Frame;
import com.microsoft.playwright.FrameLocator;
import com.microsoft.playwright.Page;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.YamlText;
import dev.kubesim.service.testing.Client;
import dev.kubesim.service.testing.RealPortForward;
import dev.kubesim.service.testing.RealTool;
import dev.kubesim.service.testing.TestLab;
import dev.kubesim.service.testing.TestService;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Where a browser meets what a Pod serves. */
final class PreviewPanelTest {
    /** Whatever it asks for has "wanted" in its address. */
    private static final String SHOP = """
            cat > index.html <<'END'
            <!doctype html>
            <meta http-equiv="refresh" content="0; url=/wanted-refresh">
            <link rel="stylesheet" href="/wanted.css">
            <style>h1 { color: rgb(200, 0, 0) } p { background: url(/wanted-background) }</style>
            <body onload="document.querySelector('h1').textContent = 'ran'">
            <h1>Shop</h1>
            <p><a href="basket">Basket</a> <a href="javascript:fetch('/wanted-link')">Trick</a></p>
            <img alt="Logo" src="/wanted.png" onerror="fetch('/wanted-handler')">
            <iframe src="/wanted-frame"></iframe>
            <script src="/wanted.js"></script>
            <script>document.querySelector('h1').textContent = 'ran'; fetch('/wanted-script')</script>
            END
            kubectl create deployment shop --image=nginx:1.27; kubectl expose deployment shop --port=80
            kubectl create service clusterip empty --tcp=80; kubectl create ingress shop --class=nginx --rule='shop.example.com/*=shop:80'
            sleep 30
            kubectl exec -i deploy/shop -- sh -c 'cd /usr/share/nginx/html; cat > index.html; mkdir basket; echo "<h1>Basket</h1>" > basket/index.html' < index.html
            """;

    @RegisterExtension
    final Chromium chromium = new Chromium();

    @Test
    void aStudentSeesByKeyboardWhatAnIngressAndAServiceAnswerAndNothingOfItRunsOrLoads() {
        Client instructor = TestService.newTenant();
        TestLab.create(instructor, TestLab.request("lab").with("owner", "sam"));
        TestLab lab = new TestLab(instructor.newStudent("sam"), "lab");
        lab.run(SHOP);
        Window window = chromium.open(lab);
        List<String> loaded = new ArrayList<>();
        window.page().onRequestFinished(request -> loaded.add(request.url()));
        FrameLocator page = window.page().frameLocator(".page-frame");

        window.find(".rail button:has-text('Preview')").press("Enter");
        assertThat(window.find(".panel select")).hasValue("Ingress shop: shop.example.com");
        window.find(".panel input").press("Enter");

        window.expectText(".preview-outcome", "200 OK");
        assertThat(page.locator("h1")).hasText("Shop");
        assertThat(page.locator("h1")).hasCSS("color", "rgb(200, 0, 0)");
        Frame frame = window.page().frameByUrl(url -> url.endsWith("/frame.html"));
        Assertions.assertThat(frame.evaluate("origin")).isEqualTo("null");
        page.getByText("Trick").press("Enter");
        window.expectText(".panel .problem", "only links to pages");
        page.getByText("Basket").press("Enter");
        window.expectText(".preview-outcome", "301 Moved Permanently");
        window.find(".preview-redirect").press("Enter");
        assertThat(page.locator("h1")).hasText("Basket");
        assertThat(window.find(".panel input")).hasValue("/basket/");

        window.find(".segments button:text-is('Source')").press("Enter");
        window.expectText(".preview-text", "<h1>Basket</h1>");
        window.find(".segments button:text-is('Headers')").press("Enter");
        window.expectText(".preview-text", "Content-Type: text/html");
        window.expectAccessibleInBothThemes();

        window.find(".panel select").press("ArrowDown");
        window.press("Tab");
        window.press("Enter");
        window.expectText(".preview-outcome", "The connection to empty.default port 80 was refused");
        window.expectText(".preview-outcome", "Why:");

        // Both keys within one frame.
        window.find(".panel form").evaluate("""
                form => {
                  form.querySelector("select").selectedIndex = 0;
                  form.querySelector("select").dispatchEvent(new Event("change"));
                  form.querySelector("input").dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true }));
                  form.requestSubmit();
                }""");
        window.expectText(".preview-outcome", "GET http://shop.example.com/basket/");

        Assertions.assertThat(loaded).isNotEmpty().noneMatch(url -> url.contains("wanted"));
        Assertions.assertThat(lab.run("kubectl logs deploy/shop"))
                .contains("GET /basket/ HTTP/1.1\" 200")
                .doesNotContain("wanted");
        // The parser in the frame reports the handlers that it meets, and the policy what a style asks for.
        window.errors()
                .removeIf(error -> error.contains("Content Security Policy") && error.contains("/preview/frame."));
    }

    /** A browser sends no token by itself, so this one is given it as a header. */
    @Test
    void neitherTheApiServersProxyNorADownloadLetsItRun() {
        TestLab lab = TestLab.create();
        lab.run(SHOP);
        JsonObject kubeconfig = YamlText.parse(lab.kubeconfig()).asObject();
        Page page = chromium.openTrusting(
                kubeconfig.objects("users").get(0).object("user").string("token"));
        List<String> loaded = new ArrayList<>();
        page.onRequestFinished(request -> loaded.add(request.url()));

        page.navigate(kubeconfig.objects("clusters").get(0).object("cluster").string("server")
                + "/api/v1/namespaces/default/services/shop:80/proxy/");
        assertThat(page.locator("h1")).hasText("Shop");
        Assertions.assertThat(page.evaluate("origin")).isEqualTo("null");

        page.setExtraHTTPHeaders(
                Map.of("Authorization", "Bearer " + lab.client().token()));
        page.navigate("about:blank");
        Download download = page.waitForDownload(() -> page.evaluate(
                "url => { location = url }", TestService.url() + "/api/v1" + lab.path("/files?path=index.html")));
        Assertions.assertThat(download.path()).content().contains("<h1>Shop</h1>");
        Assertions.assertThat(loaded).isNotEmpty().noneMatch(url -> url.contains("wanted"));
        page.context().close();
    }

    @Test
    void throughTheRealPortForwardItIsAPageLikeAnyOtherOnThatPortsOrigin(@TempDir Path home) throws Exception {
        Path kubectl = RealTool.find("kubectl");
        TestLab lab = TestLab.create();
        lab.run("""
                kubectl run web --image=nginx:1.27; sleep 30
                kubectl exec web -- sh -c 'cd /usr/share/nginx/html; echo "document.body.append(location.port)" > app.js; echo "<link rel=icon href=data:,><body><script src=app.js></script>" > index.html'
                """);
        try (RealPortForward forward =
                RealPortForward.start(RealTool.of(kubectl, lab, home).command(), "web", 80)) {
            chromium.open(forward.url("/"))
                    .expectText("body", forward.ports().get(0).toString());
        }
    }
}
