package dev.kubesim.service.sharding;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.springframework.core.env.AbstractEnvironment;
import org.springframework.core.env.MapPropertySource;

final class ShardedHostingTest {
    @Test
    void aClusterWithoutASharedDatabaseIsRefused() {
        assertThatThrownBy(() -> createWith(Map.of("kubesim.admin-token", "secret")))
                .hasMessageEndingWith("set spring.datasource.url");
    }

    @Test
    void aClusterWithoutASharedAdminTokenIsRefused() {
        assertThatThrownBy(() -> createWith(Map.of("spring.datasource.url", "jdbc:postgresql:kubesim")))
                .hasMessageEndingWith("set kubesim.admin-token");
    }

    private static ShardedHosting createWith(Map<String, Object> settings) {
        AbstractEnvironment environment = new AbstractEnvironment() {};
        environment.getPropertySources().addFirst(new MapPropertySource("test", settings));
        return new ShardedHosting(null, null, null, null, environment);
    }
}
