package dev.kubesim.service.sharding;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.service.testing.Postgres;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

final class PresenceTest {
    @Test
    void aClusterIsSeenForAsLongAsItHasAMember() {
        try (Postgres database = new Postgres()) {
            Presence member = new Presence(new DriverManagerDataSource(database.url()));
            Presence newcomer = new Presence(new DriverManagerDataSource(database.url()));
            assertThat(newcomer.anyMember()).isFalse();
            member.show();
            assertThat(newcomer.anyMember()).isTrue();
            member.withdraw();
            assertThat(newcomer.anyMember()).isFalse();
        }
    }

    @Test
    void theFirstSeedDoesNotFoundAClusterBesideARunningOne() {
        ClusterProperties first = new ClusterProperties(List.of("a:1", "b:1"), "a", 1, "", Duration.ofSeconds(10));

        assertThat(first.seedsToTry(false)).containsExactly("a:1", "b:1");
        assertThat(first.seedsToTry(true)).containsExactly("b:1");
    }
}
