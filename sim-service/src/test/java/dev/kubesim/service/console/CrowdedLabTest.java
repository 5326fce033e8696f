package dev.kubesim.service.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.service.testing.TestLab;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

final class CrowdedLabTest {
    private static final String CROWD = """
            kubectl create job report --image=busybox --dry-run=client -o yaml -- true | sed 's/^spec:/spec:\\n  completions: 60\\n  parallelism: 60/' | kubectl apply -f -
            for i in $(seq 10 51); do
              kubectl create deployment web-$i --image=nginx:1.27 --replicas=4
              kubectl expose deployment web-$i --port=80
            done
            kubectl create namespace team-payments-production
            kubectl config set-context --current --namespace=team-payments-production
            kubectl create deployment checkout-gateway-service-eu --image=nginx:1.27
            kubectl create deployment checkout-gateway-service-us --image=busybox -- false
            kubectl expose deployment checkout-gateway-service-us --port=80
            sleep 100
            """;

    @RegisterExtension
    final Chromium chromium = new Chromium();

    @Test
    void whatIsWrongComesFirstAndEverythingElseCanBeFound() {
        TestLab lab = TestLab.create();
        lab.run(CROWD);
        Window window = chromium.open(lab);
        String broken = "team-payments-production/checkout-gateway-service-us";
        window.expectText(".pods > .pod.bad:first-child", broken);
        assertThat(window.find(".service").first()).containsText(broken);
        assertThat(window.find(".panel .tile").first()).containsText(broken);
        assertThat(
                        window.find(".name")
                                .evaluateAll(
                                        "all => all.filter(name => name.getBoundingClientRect().right"
                                                + " > name.closest('button, li').getBoundingClientRect().right).map(name => name.textContent)"))
                .isEqualTo(List.of());

        window.click("and 13 more");
        assertThat(window.find(".service")).hasCount(43);
        window.click("and 25 more");
        assertThat(window.find(".panel .tile")).hasCount(45);
        window.node("node-1").locator(".pods > .rest").press("Enter");
        assertThat(window.node("node-1").locator(".pod:focus")).hasCount(1);
        window.node("node-1").locator(".pod.group:has-text('Finished')").press("Enter");
        window.node("node-1").locator(".members .pod").first().press("Enter");
        window.expectText(".panel:focus .standing", "Completed");
        window.press("Escape");
        assertThat(window.find(".members .pod:focus")).hasCount(1);

        window.click("1 Pod in trouble");
        assertThat(window.find(".pod")).hasCount(1);
        window.find("[aria-label='Search the cluster']").fill("web-51");
        assertThat(window.find(".pod")).hasCount(4);
        assertThat(window.find(".service")).hasCount(1);
        window.click("Show all");
        window.find("[aria-label='Namespace']").selectOption("team-payments-production");
        assertThat(window.find(".pod")).hasCount(2);
        window.expectAccessible();
    }
}
