package dev.kubesim.service.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import dev.kubesim.service.testing.Client;
import dev.kubesim.service.testing.TestLab;
import dev.kubesim.service.testing.TestService;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

final class SignInTest {
    @RegisterExtension
    final Chromium chromium = new Chromium();

    private final Client instructor = TestService.newTenant();
    private final String home = TestService.url() + "/";

    @Test
    void aStudentOutlastsTheirTabUntilTheySignOutOfASharedComputer() {
        Window first = chromium.open(linkOf("sam"));
        first.expectText(".who", "sam");
        Window second = chromium.openBeside(first, home);
        second.expectText(".who", "sam");

        Window next = chromium.openBeside(first, linkOf("kim"));
        next.expectText(".who", "kim");
        second.page().reload();
        second.expectText(".who", "sam");
        // Away from the console, a tab hears nothing, as a closed one that is brought back has not.
        second.page().navigate("about:blank");

        next.click("Sign out");
        next.expectText(".sign-in", "You are signed out");
        first.expectText("h1", "Sign in");
        second.page().navigate(home);
        second.expectText("h1", "Sign in");
        assertThat(second.find("p:has-text('admin token')")).isHidden();
    }

    @Test
    void anInstructorStaysSignedInWhileTryingAStudentsLink() {
        Window own = chromium.open(home);
        own.fill("Token", " “" + instructor.token() + "”\u200b");
        own.click("Sign in");
        assertThat(own.find("button:has-text('New lab')")).isVisible();

        Window trial = chromium.openBeside(own, linkOf("sam"));
        trial.expectText(".who", "sam");
        assertThat(chromium.openBeside(own, home).find("button:has-text('New lab')"))
                .isVisible();
        trial.click("Sign out");
        assertThat(trial.find("button:has-text('New lab')")).isVisible();
        own.page().reload();
        assertThat(own.find("button:has-text('New lab')")).isVisible();
    }

    @Test
    void aPastedLinkOpensItsLabAndNothingPastedLocksTheBrowser() {
        TestLab.create(instructor, TestLab.request("lab").with("owner", "sam"));
        Window window = chromium.open(home);
        // As an earlier release left it.
        window.page().evaluate("localStorage.setItem('kubesim.token', JSON.stringify('“ksim”'))");
        window.page().reload();
        window.fill("Token", "пароль");
        window.click("Sign in");
        window.expectText(".problem", "not a link or a token");
        window.fill("Token", "ksim_cut_short");
        window.click("Sign in");
        window.expectText(".problem", "does not work");
        window.forgiveFailedCalls();

        window.fill("Token", "<" + linkOf("sam").replace("#/", "#/labs/lab") + ">.");
        window.find("input[name=stays]").uncheck();
        window.click("Sign in");
        window.expectText("h1.crumb", "lab");
        chromium.openBeside(window, home).expectText("h1", "Sign in");
    }

    private String linkOf(String subject) {
        return home + "#/?token=" + instructor.newStudent(subject).token();
    }
}
