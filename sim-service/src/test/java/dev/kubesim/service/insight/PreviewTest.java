package dev.kubesim.service.insight;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.service.testing.Client;
import dev.kubesim.service.testing.TestLab;
import dev.kubesim.service.testing.TestScenario;
import java.util.Base64;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

final class PreviewTest {
    private static final TestLab LAB = TestLab.create();

    @BeforeAll
    static void startServers() {
        LAB.run("""
                kubectl run web --image=nginx:1.27 --port=80 --expose; kubectl run redis --image=redis:7 --port=6379 --expose
                kubectl create service clusterip empty --tcp=80
                kubectl create ingress shop --class=nginx --rule='shop.example.com/*=empty:80' --rule='/any*=web:80'
                sleep 30
                kubectl exec web -- sh -c 'cd /usr/share/nginx/html; printf "\\377\\001" > bytes; { printf x; yes ö | tr -d "\\n" | head -c 600000; } > long'
                """);
    }

    @Test
    void theRequestIsReallySentAndReplays() {
        JsonObject answer = get("http://web.default/?first");

        assertThat(answer.integer("status")).isEqualTo(200);
        assertThat(answer.string("body")).contains("Welcome to nginx!");
        assertThat(answer.string("pod")).isEqualTo("default/web");
        assertThat(answer.objects("headers")).contains(JsonObject.of("name", "Content-Type", "value", "text/html"));
        String log = LAB.run("kubectl logs web");
        assertThat(log).contains("GET /?first HTTP/1.1\" 200");
        assertThat(LAB.fork("replayed", JsonObject.of("atEvent", LAB.lastEventId()))
                        .run("kubectl logs web"))
                .isEqualTo(log);
    }

    @Test
    void bytesThatAreNoTextComeInBase64AndALongTextIsCutBetweenCharacters() {
        JsonObject bytes = get("web/bytes");
        assertThat(bytes.bool("base64")).isTrue();
        assertThat(Base64.getDecoder().decode(bytes.string("body"))).containsExactly(0xFF, 1);

        JsonObject text = get("web/long");
        assertThat(text.string("body")).isEqualTo("x" + "ö".repeat((256 << 10) - 1));
        assertThat(text.bool("truncated")).isTrue();
        assertThat(text.integer("bodyBytes")).isEqualTo(600_001);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            http://absent           | unknownHost  | no record
            http://empty            | refused      | default/empty
            http://localhost:8080   | refused      | nothing listens
            http://10.1.2.3         | timedOut     | nothing has the address
            https://web:80          | notTls       | ''
            http://redis:6379       | noAnswer     | ''
            https://kubernetes.io   | notSimulated | ''
            http://shop.example.com | ''           | default/empty
            """)
    void itSaysWhyNothingAnswers(String url, String failure, String reason) {
        JsonObject answer = get(url);

        assertThat(answer.string("failure")).isEqualTo(failure);
        assertThat(answer.integer("status")).isEqualTo(failure.isEmpty() ? 503 : 0);
        assertThat(answer.string("reason")).contains(reason);
    }

    @Test
    void anIngressIsReachedWhateverItsHostResolvesTo() {
        JsonObject answer = LAB.post("/preview", "url", "http://nameless/any/thing", "throughIngress", true)
                .expect(200);

        assertThat(answer.string("pod")).isEqualTo("default/web");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"", "ftp://web", "http://web/a b", "http://web:99999", "http://sam:word@web", "http://[::1]/"})
    void aBadUrlIsRefusedByName(String url) {
        assertThat(LAB.post("/preview", "url", url).refusal(400)).startsWith("url");
    }

    @Test
    void aScenariosStudentSeesOnlyWhatAClientWould() {
        Client instructor = TestScenario.newTenant();
        TestLab lab = TestScenario.labsOf(
                        instructor,
                        instructor
                                .post("/classes", TestScenario.classRequest("class", "sam"))
                                .expect(201))
                .get(0);
        lab.run("kubectl expose deployment broken --port=80; sleep 5");

        assertThat(lab.post("/preview", "url", "http://broken").expect(200).keys())
                .containsExactly("failure", "message", "url");
        assertThat(new TestLab(instructor, lab.name())
                        .post("/preview", "url", "http://broken")
                        .expect(200)
                        .string("reason"))
                .isNotEmpty();
    }

    private static JsonObject get(String url) {
        return LAB.post("/preview", "url", url).expect(200);
    }
}
