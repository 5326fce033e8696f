package dev.kubesim.service.audit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.service.testing.Client;
import dev.kubesim.service.testing.OnBothDatabases;
import dev.kubesim.service.testing.TestLab;
import dev.kubesim.service.testing.TestService;
import org.junit.jupiter.api.Test;

@OnBothDatabases
final class AuditTest {
    @Test
    void theTrailHasTheTenantsOwnAdministrationAndNoSecret() {
        Client instructor = TestService.newTenant();
        JsonObject token = instructor
                .post("/tokens", JsonObject.of("role", "student", "subject", "sam"), "X-Request-Id", "enrol-1")
                .expect(201);
        instructor
                .as(token.string("token"))
                .post("/tokens", JsonObject.of("role", "instructor", "subject", "sam"))
                .expect(403);
        TestLab.create(instructor, TestLab.request("lab")).run("true");
        instructor.delete("/simulations/lab").expect(204);

        JsonObject trail = instructor.get("/audit").expect(200);

        assertThat(trail.objects("items"))
                .extracting(entry -> tuple(
                        entry.string("subject"), entry.string("method"), entry.string("path"), entry.integer("status")))
                .containsExactly(
                        tuple("instructor", "POST", "/api/v1/tokens", 201),
                        tuple("instructor", "DELETE", "/api/v1/simulations/lab", 204));
        JsonObject first = trail.objects("items").get(0);
        assertThat(first.string("requestId")).isEqualTo("enrol-1");
        assertThat(first.string("created")).isEqualTo(token.string("id"));
        assertThat(trail.toString()).doesNotContain("ksim_");
        String next = instructor.get("/audit?limit=1").expect(200).string("next");
        assertThat(instructor.get("/audit?after=" + next).expect(200).objects("items"))
                .isEqualTo(trail.objects("items").subList(1, 2));
    }
}
