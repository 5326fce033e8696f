package dev.kubesim.service.roster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.service.testing.Client;
import dev.kubesim.service.testing.TestScenario;
import java.net.URLEncoder;
import java.nio.charset.Charset;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.Test;

final class RosterApiTest {
    private final Client instructor = TestScenario.newTenant();

    @Test
    void aPreviewTakesTheEncodingAndTheColumnsThatAreChosen() {
        JsonObject request = JsonObject.of(
                "file",
                Base64.getEncoder()
                        .encodeToString("Kto;Konto;Nr\nŁukasz Żak;lzak;7\nMałgorzata Bąk;;8\n"
                                .getBytes(Charset.forName("windows-1250"))));
        JsonObject unaided = instructor.post("/rosters/preview", request).expect(200);
        assertThat(unaided.objects("columns")).hasSize(3);
        assertThat(unaided.objects("problems").get(0).string("message")).contains("one must be headed");

        JsonObject chosen = instructor
                .post(
                        "/rosters/preview",
                        request.with("encoding", "windows-1250")
                                .with("headed", true)
                                .with("subjectColumn", 2)
                                .with("nameColumn", 1)
                                .with("studentNumberColumn", 3))
                .expect(200);
        assertThat(chosen.objects("students"))
                .containsExactly(JsonObject.of("subject", "lzak", "name", "Łukasz Żak", "studentNumber", "7"));
        assertThat(chosen.objects("problems").get(0).integer("line")).isEqualTo(3);
        assertThat(instructor
                        .post(
                                "/classes",
                                JsonObject.of("name", "monday", "scenario", "maps", "roster", chosen.string("roster")))
                        .expect(201)
                        .objects("students"))
                .map(student -> student.string("subject"))
                .containsExactly("lzak");
        assertThat(instructor
                        .post("/rosters/preview", request.with("encoding", "klingon"))
                        .refusal(400))
                .contains("encoding");
    }

    @Test
    void theCharsetOfACsvBodyWins() {
        Bytes file = Bytes.copyOf("Łukasz".getBytes(Charset.forName("windows-1250")));

        assertThat(instructor
                        .post(
                                "/classes?name=monday&scenario=maps",
                                file,
                                "Content-Type",
                                "text/csv; charset=windows-1250")
                        .expect(201)
                        .objects("students"))
                .map(student -> student.string("subject"))
                .containsExactly("Łukasz");
        assertThat(instructor
                        .post("/classes/monday/students", file, "Content-Type", "text/csv; charset=klingon")
                        .status())
                .isIn(400, 415);
    }

    @Test
    void everySubjectThatIsAcceptedCanBeNamedInAPath() {
        List<String> subjects = List.of(
                "CAMPUS\\jdoe",
                "https://id.example.com/u/7",
                "a;b",
                "100%",
                "%2e%2e",
                "a?b#c",
                " a+b ",
                "...",
                "a\u2028b");
        instructor
                .post("/classes", TestScenario.classRequest("monday", subjects.toArray(String[]::new)))
                .expect(201);

        for (String subject : subjects) {
            String path = "/classes/monday/students/"
                    + URLEncoder.encode(subject, UTF_8).replace("+", "%20");
            assertThat(instructor.post(path + "/token", "").expect(201).string("subject"))
                    .isEqualTo(subject);
            instructor.delete(path).expect(204);
        }
        assertThat(instructor.get("/classes/monday").expect(200).integer("size"))
                .isZero();
    }
}
