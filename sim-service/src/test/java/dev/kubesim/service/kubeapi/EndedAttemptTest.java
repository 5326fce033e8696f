package dev.kubesim.service.kubeapi;

import static dev.kubesim.service.testing.TestClass.assignment;
import static dev.kubesim.service.testing.TestService.CLOCK;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.service.testing.TestClass;
import java.net.http.HttpResponse;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

final class EndedAttemptTest {
    @AfterEach
    void resetTheClock() {
        CLOCK.reset();
    }

    @Test
    void aKubeconfigFromBeforeTheEndReadsAndNoLongerWrites() {
        TestClass term = TestClass.create(List.of("sam"), assignment("quiz", "minutes", 30));
        ClusterClient cluster = ClusterClient.of(term.start("sam", "quiz"));
        String maps = "/api/v1/namespaces/default/configmaps";
        String map = "{\"apiVersion\": \"v1\", \"kind\": \"ConfigMap\", \"metadata\": {\"name\": \"%s\"}}";
        assertThat(cluster.send("POST", maps, map.formatted("early")).statusCode())
                .isEqualTo(201);

        CLOCK.advance(ofMinutes(30));

        HttpResponse<String> late = cluster.send("POST", maps, map.formatted("late"));
        assertThat(late.statusCode()).isEqualTo(403);
        assertThat(late.body()).contains("has ended");
        assertThat(cluster.get(maps).body()).contains("early").doesNotContain("\"late\"");
    }
}
