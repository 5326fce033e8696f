package dev.kubesim.service.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kubesim.service.testing.TestService;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What can be checked without a browser. */
final class ConsoleSettingsTest {
    @Test
    void byDefaultThePageLoadsOnlyFromTheServiceAndNobodyMayFrameIt() throws IOException, InterruptedException {
        HttpResponse<String> page = HttpClient.newHttpClient()
                .send(
                        HttpRequest.newBuilder(URI.create(TestService.url())).build(),
                        HttpResponse.BodyHandlers.ofString());
        assertThat(page.body()).contains("/console/main.js");
        assertThat(page.headers().firstValue("Content-Security-Policy").orElseThrow())
                .startsWith("default-src 'self';")
                .endsWith("frame-ancestors 'none'")
                .doesNotContain("unsafe");
        assertThat(page.headers().firstValue("X-Frame-Options")).isEmpty();
    }

    @Test
    void theOperatorNamesWhoMayFrameIt() {
        List<String> origins = List.of("https://learn.example.com", "https://*.example.org:8443");
        assertThat(ContentSecurityPolicy.of(new ConsoleProperties(origins, null)))
                .endsWith("frame-ancestors https://learn.example.com https://*.example.org:8443");
    }

    @ParameterizedTest
    @ValueSource(strings = {"*", "learn.example.com", "https://example.com/course", "https://a; script-src *"})
    void whatIsNotAnOriginIsRefused(String origin) {
        assertThatThrownBy(() -> new ConsoleProperties(List.of(origin), null))
                .hasMessageContaining("kubesim.console.frame-ancestors");
    }

    @Test
    void aCodeWorksOnceAndOnlyForAnHour() {
        SignInCode signIn = new SignInCode(new ConsoleProperties(List.of(), null), "");
        String code = signIn.issueLink().replace("/#/?code=", "");
        Instant now = Instant.now();
        assertThat(signIn.redeem("wrong", now)).isFalse();
        assertThat(signIn.redeem(code, now.plus(SignInCode.LIFETIME).plusSeconds(1)))
                .isFalse();
        assertThat(signIn.redeem(code, now)).isTrue();
        assertThat(signIn.redeem(code, now)).isFalse();
    }

    @ParameterizedTest
    @CsvSource({",'',true", ",secret,false", "true,secret,true", "false,'',false"})
    void theLogOfASharedServiceHasNoCodeUnlessAskedTo(Boolean setting, String adminToken, boolean hasCode) {
        String link = new SignInCode(new ConsoleProperties(List.of(), setting), adminToken).issueLink();
        assertThat(link.contains("code=")).isEqualTo(hasCode);
    }
}
