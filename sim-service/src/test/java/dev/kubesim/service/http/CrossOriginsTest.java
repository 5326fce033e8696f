package dev.kubesim.service.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.service.testing.Client;
import dev.kubesim.service.testing.TestService;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import org.junit.jupiter.api.Test;

final class CrossOriginsTest {
    private static final String ALLOW = "Access-Control-Allow-Origin";

    @Test
    void onlyAnAllowedOriginPassesAPreflight() throws Exception {
        assertThat(preflight(TestService.ALLOWED_ORIGIN).headers().firstValue(ALLOW))
                .hasValue(TestService.ALLOWED_ORIGIN);
        assertThat(preflight("https://other.example").headers().firstValue(ALLOW))
                .isEmpty();
    }

    @Test
    void onlyAnAllowedOriginMayReadAnswersAndRefusals() {
        Client.Reply refusal = TestService.admin().as("").send("GET", "/me", "", "Origin", TestService.ALLOWED_ORIGIN);
        refusal.expect(401);
        assertThat(refusal.headers().firstValue(ALLOW)).hasValue(TestService.ALLOWED_ORIGIN);
        assertThat(refusal.headers().firstValue("X-Request-Id")).isPresent();

        Client.Reply answer = TestService.admin().send("GET", "/me", "", "Origin", "https://other.example");
        answer.expect(200);
        assertThat(answer.headers().firstValue(ALLOW)).isEmpty();
    }

    private static HttpResponse<Void> preflight(String origin) throws Exception {
        HttpRequest request = HttpRequest.newBuilder(URI.create(TestService.url() + "/api/v1/simulations"))
                .method("OPTIONS", HttpRequest.BodyPublishers.noBody())
                .headers(
                        "Origin",
                        origin,
                        "Access-Control-Request-Method",
                        "POST",
                        "Access-Control-Request-Headers",
                        "authorization")
                .build();
        return HttpClient.newHttpClient().send(request, HttpResponse.BodyHandlers.discarding());
    }
}
