package dev.kubesim.service.testing;

import java.nio.file.Path;
import java.util.stream.Stream;
import org.springframework.boot.SpringApplication;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.http.client.ReactorResourceFactory;

/** One more service in this JVM, on PostgreSQL. */
public final class Replica implements AutoCloseable {
    private final ConfigurableApplicationContext context;

    public Replica(Postgres database, Path dataDirectory, String... settings) {
        this(
                dataDirectory,
                Stream.concat(Stream.of("--spring.datasource.url=" + database.url()), Stream.of(settings))
                        .toArray(String[]::new));
    }

    /** On the embedded database, for a test that needs other settings or data than the shared service has. */
    public Replica(Path dataDirectory, String... settings) {
        this(new TestClock(), dataDirectory, settings);
    }

    public Replica(TestClock clock, Path dataDirectory, String... settings) {
        Stream<String> common = Stream.of(
                "--server.port=0",
                "--kubesim.kube-api.port=0",
                "--kubesim.data-dir=" + dataDirectory,
                "--kubesim.admin-token=" + TestService.ADMIN_TOKEN);
        SpringApplication application = clock.application();
        application.addInitializers((GenericApplicationContext starting) ->
                starting.registerBean(ReactorResourceFactory.class, Replica::ownEventLoops));
        context = application.run(Stream.concat(common, Stream.of(settings)).toArray(String[]::new));
    }

    /** With Netty's global loops, stopping this service would stop every other in the JVM. */
    private static ReactorResourceFactory ownEventLoops() {
        ReactorResourceFactory resources = new ReactorResourceFactory();
        resources.setUseGlobalResources(false);
        return resources;
    }

    public Client admin() {
        return new Client(
                "http://127.0.0.1:" + context.getEnvironment().getProperty("local.server.port"),
                TestService.ADMIN_TOKEN);
    }

    public <T> T bean(Class<T> type) {
        return context.getBean(type);
    }

    /** What SIGTERM would do. */
    public void stop() {
        context.close();
    }

    @Override
    public void close() {
        stop();
    }
}
