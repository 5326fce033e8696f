package dev.kubesim.service.startup;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.JsonText;
import dev.kubesim.engine.model.YamlText;
import dev.kubesim.service.testing.Client;
import dev.kubesim.service.testing.Issuer;
import dev.kubesim.service.testing.Receiver;
import dev.kubesim.service.testing.ServiceProcess;
import dev.kubesim.service.testing.TestLab;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.env.StandardEnvironment;

final class LogRedactionTest {
    /** Libraries cut a value short, so a part of a secret counts. */
    private static final int TELLING_LENGTH = 16;

    @Test
    void noSecretIsInTheLogWhenEveryLibraryLogsAtDebugLevel(@TempDir Path data) throws Exception {
        Map<String, String> settings = Map.of(
                "LOGGING_LEVEL_ROOT", "debug",
                "LOGGING_LEVEL_DEV_KUBESIM", "debug",
                "KUBESIM_WEBHOOKS_ALLOWED_ORIGINS", Receiver.origin(),
                "KUBESIM_OIDC_ISSUER", Issuer.url(),
                "KUBESIM_OIDC_AUDIENCE", "kubesim");
        try (ServiceProcess service = new ServiceProcess(data, settings)) {
            List<String> secrets = new ArrayList<>(signIn(service));
            secrets.addAll(useEveryOtherKindOfSecret(service.admin()));

            String log = service.wholeLog();

            assertThat(log.contains(" DEBUG ") && log.contains("[redacted]")).isTrue();
            for (String secret : secrets) {
                for (int start = 0; start + TELLING_LENGTH <= secret.length(); start += TELLING_LENGTH) {
                    String part = secret.substring(start, start + TELLING_LENGTH);
                    assertThat(log.lines().filter(line -> line.contains(part))).isEmpty();
                }
            }
        }
    }

    private static List<String> signIn(ServiceProcess service) throws Exception {
        String[] consoleAndCode =
                ServiceProcess.linkIn(Path.of(service.signInFile())).split("#/\\?code=");
        HttpRequest request = HttpRequest.newBuilder(URI.create(consoleAndCode[0] + "sign-in"))
                .POST(HttpRequest.BodyPublishers.ofString(
                        JsonObject.of("code", consoleAndCode[1]).toString()))
                .build();
        String answer = HttpClient.newHttpClient()
                .send(request, HttpResponse.BodyHandlers.ofString())
                .body();
        return List.of(
                consoleAndCode[1],
                randomPartOf(JsonText.parse(answer).asObject().string("token")));
    }

    private static List<String> useEveryOtherKindOfSecret(Client admin) {
        String tenantToken =
                admin.post("/tenants", JsonObject.of("name", "a")).expect(201).string("token");
        String jwt = Issuer.sign(JsonObject.of("iss", Issuer.url(), "aud", "kubesim", "sub", "sam", "tenant", "a")
                .with("exp", Instant.now().getEpochSecond() + 600));
        admin.as(jwt).get("/me").expect(200);
        admin.get("/me?token=" + tenantToken + "&jwt=" + jwt).expect(400);
        TestLab lab = TestLab.create(admin.as(tenantToken), TestLab.request("lab"));
        String typed = "what-a-student-has-typed";
        lab.run("kubectl create secret generic db --from-literal=p=" + typed);
        JsonObject user = YamlText.parse(lab.kubeconfig())
                .asObject()
                .objects("users")
                .get(0)
                .object("user");
        String hookPath = "a-path-that-is-a-credential";
        JsonObject webhook = admin.post("/webhooks", JsonObject.of("url", Receiver.origin() + "/" + hookPath))
                .expect(201);
        return List.of(
                admin.token(),
                randomPartOf(tenantToken),
                jwt,
                typed,
                user.string("token"),
                hookPath,
                webhook.string("secret"));
    }

    /** A token begins with its id, which the audit trail has. */
    private static String randomPartOf(String token) {
        assertThat(token).startsWith("ksim_");
        return token.substring(token.lastIndexOf('_') + 1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            jdbc:postgresql://db/labs?user=a&password=p%40ss&ssl=true | jdbc:postgresql://db/labs?user=a&password=*&ssl=true
            {"message":"to db?sslpassword=p\\n"}                      | {"message":"to db?sslpassword=*\\n"}
            authorization: Bearer short                               | authorization: Bearer *
            the bearer token is unknown                               | the bearer token is unknown
            given the operator's own token.                           | given *.
            dev.kubesim.audit                                         | dev.kubesim.audit
            """)
    void configuredSecretsAreMaskedAndPlainWordsAreNot(String line, String redacted) {
        StandardEnvironment settings = new StandardEnvironment();
        settings.getPropertySources()
                .addFirst(new MapPropertySource(
                        "test",
                        Map.of(
                                "kubesim.admin-token",
                                "the operator's own token",
                                "spring.datasource.password",
                                "kubesim")));

        assertThat(LogRedaction.secretsOf(settings).matcher(line).replaceAll("*"))
                .isEqualTo(redacted);
    }
}
