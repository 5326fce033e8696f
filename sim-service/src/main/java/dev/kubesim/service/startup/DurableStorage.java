package dev.kubesim.service.startup;

import dev.kubesim.service.database.PostgresConnections;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.springframework.boot.diagnostics.FailureAnalyzedException;
import org.springframework.context.ApplicationContextInitializer;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.env.Environment;

/** Refuses to start on a database of which the service cannot ensure that it keeps what was answered. */
final class DurableStorage implements ApplicationContextInitializer<ConfigurableApplicationContext> {
    private static final String URL = "spring.datasource.url";
    private static final String FILE = "kubesim.mv.db";

    /** Each would name a database behind the back of this check. */
    private static final List<String> OTHER_WAYS_IN = List.of(
            "spring.datasource.hikari.jdbc-url",
            "spring.datasource.hikari.data-source-class-name",
            "spring.datasource.jndi-name",
            "spring.flyway.url");

    private static final String CHOICES =
            "Leave SPRING_DATASOURCE_URL unset for the embedded database, which is " + FILE
                    + " in KUBESIM_DATA_DIR. Or set it to PostgreSQL, such as jdbc:postgresql://db.example.com:5432/kubesim.";

    @Override
    public void initialize(ConfigurableApplicationContext context) {
        check(context.getEnvironment(), Path.of(""));
    }

    static void check(Environment settings, Path workingDirectory) {
        for (String setting : OTHER_WAYS_IN) {
            if (settings.containsProperty(setting)) {
                throw new FailureAnalyzedException(
                        setting + " is set, and only " + URL + " may name the database.", CHOICES);
            }
        }
        String url = settings.getProperty(URL, "embedded");
        if (url.equalsIgnoreCase("embedded")) {
            requireNoDatabaseLeftBehind(settings.getRequiredProperty("kubesim.data-dir"), workingDirectory);
        } else if (!PostgresConnections.isPostgres(url)) {
            // The URL is not repeated, since it may hold a password.
            throw new FailureAnalyzedException(
                    URL + " names a database that is not PostgreSQL, and could lose what KubeSim has answered.",
                    CHOICES);
        } else if (url.matches("[^?]*//[^?/]*@.*")) {
            // The driver would take it for a part of the host's name, and put it in the log.
            throw new FailureAnalyzedException(
                    URL + " has a user before its host, which PostgreSQL's driver does not read.",
                    "Set SPRING_DATASOURCE_USERNAME and SPRING_DATASOURCE_PASSWORD instead.");
        }
    }

    /** Started inside its data folder, the service would make an empty one below it, and all would seem lost. */
    private static void requireNoDatabaseLeftBehind(String dataDirectory, Path workingDirectory) {
        if (dataDirectory.equals("data")
                && Files.exists(workingDirectory.resolve(FILE))
                && !Files.exists(workingDirectory.resolve(dataDirectory).resolve(FILE))) {
            throw new FailureAnalyzedException(
                    "The working directory holds a database, " + FILE + ", and the default data folder holds none.",
                    "Set KUBESIM_DATA_DIR=. to use that database, or KUBESIM_DATA_DIR=./data to begin a new one.");
        }
    }
}
