package dev.kubesim.service.startup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.WebApplicationType;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.env.Environment;
import org.springframework.core.env.StandardEnvironment;

/** Settings pass through Spring Boot's whole start, with no bean of the service. */
final class SettingsTest {
    private static final List<String> NAMES = List.of("server.address", "kubesim.data-dir", "spring.datasource.url");

    @TempDir
    Path folder;

    static final class NoBeans {}

    @ParameterizedTest
    @ValueSource(strings = {"", " \t"})
    void aBlankSettingIsUnsetInEverySource(String blank) throws IOException {
        Map<String, Object> variables = Map.of(
                "SERVER_ADDRESS",
                blank,
                "KUBESIM_DATA_DIR",
                blank,
                "SPRING_DATASOURCE_URL",
                blank,
                "DEBUG",
                blank,
                "SPRING_CONFIG_LOCATION",
                blank);
        Map<String, Object> properties = Map.of(NAMES.get(0), blank, NAMES.get(1), blank, NAMES.get(2), blank);
        Path file = Files.writeString(folder.resolve("more.yaml"), """
                server.address: "%s"
                kubesim.data-dir:
                spring.datasource.url: ${DATABASE:}
                """.formatted(blank));

        for (Environment settings : List.of(
                start(variables, Map.of()),
                start(Map.of(), properties),
                start(
                        Map.of(),
                        Map.of(),
                        NAMES.stream().map(name -> "--" + name + "=" + blank).toArray(String[]::new)),
                start(Map.of("SPRING_APPLICATION_JSON", "{\"server\": {\"address\": \"\"}}"), Map.of()),
                start(Map.of(), Map.of(), "--spring.config.additional-location=" + file.toUri()))) {
            assertThat(NAMES).map(settings::getProperty).containsExactly("127.0.0.1", "data", null);
            assertThat(settings.getProperty("kubesim.kube-api.address")).isEqualTo("127.0.0.1");
            assertThat(settings.containsProperty("debug")).isFalse();
        }
    }

    @Test
    void theNextSourceApplies() {
        Environment settings =
                start(Map.of("KUBESIM_DATA_DIR", "/labs", "SERVER_PORT", ""), Map.of(), "--kubesim.data-dir=");

        assertThat(settings.getProperty("kubesim.data-dir")).isEqualTo("/labs");
    }

    @Test
    void inTheImageTheImagesDefaultsApply() throws IOException {
        assertThat(Files.readString(Path.of("../Dockerfile"))).contains("ENV SPRING_PROFILES_INCLUDE=container");

        Environment settings = start(
                Map.of("SPRING_PROFILES_INCLUDE", "container", "SERVER_ADDRESS", "", "KUBESIM_DATA_DIR", ""), Map.of());

        assertThat(NAMES).map(settings::getProperty).containsExactly("0.0.0.0", "/data", null);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "spring.datasource.url=jdbc:h2:mem:labs;PASSWORD=hunter2",
                "spring.datasource.url=jdbc:h2:file:./labs",
                "spring.datasource.url=postgres://kubesim:hunter2@db/kubesim",
                "spring.datasource.url=jdbc:postgresql://kubesim:hunter2@db/kubesim",
                "spring.datasource.hikari.jdbc-url=jdbc:h2:mem:labs"
            })
    void anUnfitDatabaseIsRefusedWithoutQuotingItsUrl(String setting) {
        assertThatThrownBy(() -> start(Map.of(), Map.of(), "--" + setting))
                .hasMessageContaining(setting.split("=")[0])
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void aDatabaseInTheWorkingDirectoryIsNotPassedOver() throws IOException {
        Files.createFile(folder.resolve("kubesim.mv.db"));

        assertThatThrownBy(() -> DurableStorage.check(start(Map.of(), Map.of()), folder))
                .hasMessageContaining("The working directory holds a database");
        DurableStorage.check(start(Map.of("KUBESIM_DATA_DIR", "."), Map.of()), folder);
    }

    private static Environment start(
            Map<String, Object> variables, Map<String, Object> systemProperties, String... arguments) {
        SpringApplication application = new SpringApplication(NoBeans.class);
        application.setWebApplicationType(WebApplicationType.NONE);
        application.setEnvironment(new StandardEnvironment() {
            @Override
            public Map<String, Object> getSystemEnvironment() {
                return variables;
            }

            @Override
            public Map<String, Object> getSystemProperties() {
                return systemProperties;
            }
        });
        try (ConfigurableApplicationContext context = application.run(arguments)) {
            return context.getEnvironment();
        }
    }
}
