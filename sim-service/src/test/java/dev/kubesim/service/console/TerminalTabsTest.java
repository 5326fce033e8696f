package dev.kubesim.service.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.WebSocketRoute;
import dev.kubesim.service.testing.TestLab;
import dev.kubesim.service.testing.TestService;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

final class TerminalTabsTest {
    private static final WebSocketRoute.CloseOptions GOING_AWAY =
            new WebSocketRoute.CloseOptions().setCode(4503).setReason("going away");

    @RegisterExtension
    final Chromium chromium = new Chromium();

    private final TestLab lab = TestLab.create();

    @Test
    void aCommandThatIsEnteredWhileAnotherRunsIsRunAfterIt() {
        lab.setClock("paused", 1);
        Window window = chromium.open(lab);
        window.type("sleep 5\n");
        window.expectTerminal("running");
        window.keys("echo next $((6 * 7))\n");
        assertThat(window.terminal()).containsText("echo next");
        assertThat(window.terminal()).not().containsText("next 42");
        lab.advance(5);
        assertThat(window.terminal()).containsText("next 42");
    }

    @Test
    void aHereDocumentEndsWhereTheShellSaysAndItsKeysWorkOnOneLine() {
        Window window = chromium.open(lab);
        window.type("cat > a <<EOF\none\nwrong{Control+u}two\n{ArrowUp}{Control+u}  EOF\nEOF\n");
        window.keys("cat > b <<END-1\nEND\nEND-1\necho done $((6 * 7))\n");
        assertThat(window.terminal()).containsText("done 42");
        assertThat(lab.run("cat a b")).isEqualTo("one\ntwo\n  EOF\nEND\n");
    }

    @Test
    void aPasteRunsOnlyAtEnterAndASelectionIsCopied() {
        Window window = chromium.open(lab);
        window.page().context().grantPermissions(List.of("clipboard-read", "clipboard-write"));
        window.type("");
        window.page().evaluate("text => navigator.clipboard.writeText(text)", "touch a\033[201~\ntouch b\n");
        window.press("Control+v");
        assertThat(window.terminal()).containsText("touch b");
        assertThat(lab.run("ls")).isEqualTo("examples\n");
        window.keys("\nclear; echo Zoë-😀$((6 * 7))\n");
        assertThat(window.terminal()).containsText("Zoë-😀42");
        assertThat(lab.run("ls")).contains("b\n");

        window.find(".xterm").dblclick(new Locator.DblclickOptions().setPosition(10, 8));
        window.press("Control+c");
        assertThat(window.page().evaluate("navigator.clipboard.readText()")).isEqualTo("Zoë-😀42");
    }

    @Test
    void tabsAreOpenedSwitchedAndClosedByKeysAndKeepTheirScreens() {
        lab.setClock("paused", 1);
        Window window = chromium.open(lab);
        window.click("Run it");
        assertThat(window.terminal()).containsText("deployment.apps/web created");
        window.keys("kubectl get configmaps -w -o name\n{Alt+Shift+N}");
        window.expectTerminal("prompt");
        window.keys("cd /tmp; echo second $((6 * 7))\n");
        assertThat(window.terminal()).containsText("second 42");
        window.expectAccessibleInBothThemes();

        window.page().reload();
        assertThat(window.terminal()).containsText("second 42");
        assertThat(window.find(".dock-tab")).hasText(new String[] {"1: kubectl get configmaps -w -o name", "2: bash"});
        window.keys("kubectl create configmap from-two\n{Alt+Shift+ArrowLeft}");
        assertThat(window.terminal()).containsText("configmap/from-two");
        window.press("Alt+Shift+ArrowUp");
        assertThat(window.find(".dock-tab [aria-pressed=true]")).isFocused();
        window.keys("{Alt+Shift+ArrowDown}{Shift+Tab}");
        assertThat(window.find(".dock-bar :focus")).hasCount(1);

        window.press("Alt+Shift+W");
        window.expectText("dialog", "still running");
        window.keys("{Tab}{Enter}");
        assertThat(window.find(".dock-tab")).hasText(new String[] {"2: bash"});
        window.expectTerminal("prompt");
        window.keys("exit\n");
        assertThat(window.find(".dock-tab")).hasText(new String[] {"1: bash"});
        window.expectTerminal("prompt");
    }

    @Test
    void theShellIsToldTheScreensSize() {
        Window window = chromium.open(lab);
        window.click("Full");
        assertThat(window.terminal().locator("> *").nth(30)).isAttached();
        window.run("echo rows: $(stty size)");
        assertThat(window.terminal())
                .containsText("rows: " + window.terminal().locator("> *").count() + " ");
    }

    @Test
    void aLostConnectionIsShownAndMendedAndCostsNeitherScreenNorText() {
        Window window = chromium.open(TestService.url());
        List<WebSocketRoute> sockets = new ArrayList<>();
        AtomicBoolean isCut = new AtomicBoolean();
        window.page().routeWebSocket("**/terminals/*", socket -> {
            if (isCut.get()) {
                socket.close(GOING_AWAY);
            } else {
                sockets.add(socket);
                socket.connectToServer();
            }
        });
        window.page()
                .navigate(
                        TestService.url() + "/?#/labs/lab?token=" + lab.client().token());
        window.run("echo before $((6 * 7)); vi notes");
        window.expectEditor("[New]");
        window.keys("ione{Escape}");

        isCut.set(true);
        sockets.forEach(socket -> socket.close(GOING_AWAY));
        window.expectText(".dock .banner", "Reconnecting");
        window.keys("otwo{Escape}:wq\n");
        window.expectEditor("the connection is lost");
        isCut.set(false);
        assertThat(window.find(".dock .banner")).hasCount(0);
        window.keys(":wq\n");
        window.expectTerminal("prompt");
        assertThat(window.terminal()).containsText("before 42");
        assertThat(lab.run("cat notes")).isEqualTo("one\ntwo\n");
    }
}
