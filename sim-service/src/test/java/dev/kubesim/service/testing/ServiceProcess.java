package dev.kubesim.service.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kubesim.service.KubeSimApplication;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The service in a JVM of its own, so that a test can kill it. */
public final class ServiceProcess implements AutoCloseable {
    private static final Pattern CONSOLE_LINK = Pattern.compile("Console: +(http://\\S+)");

    private final Process process;
    private final String consoleLink;
    private final Client admin;

    /** No admin token is set, so the first start makes one. */
    public ServiceProcess(Path dataDirectory) throws IOException {
        this(dataDirectory, 0);
    }

    /** @param port 0 for any that is free */
    public ServiceProcess(Path dataDirectory, int port) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        KubeSimApplication.class.getName())
                .redirectErrorStream(true);
        builder.environment()
                .putAll(Map.of(
                        "CLASSPATH", System.getProperty("java.class.path"),
                        "SERVER_PORT", Integer.toString(port),
                        "KUBESIM_KUBE_API_PORT", "0",
                        "KUBESIM_DATA_DIR", dataDirectory.toString(),
                        "KUBESIM_ADMIN_TOKEN", ""));
        process = builder.start();
        BufferedReader log = process.inputReader(UTF_8);
        consoleLink = awaitConsoleLink(log);
        String url = consoleLink.substring(0, consoleLink.indexOf("/#"));
        // A full pipe would stop the service.
        Thread drain = new Thread(() -> log.lines().forEach(System.out::println));
        drain.setDaemon(true);
        drain.setUncaughtExceptionHandler((thread, closedByTheKill) -> {});
        drain.start();
        admin = new Client(
                url, Files.readString(dataDirectory.resolve("admin-token")).strip());
    }

    private static String awaitConsoleLink(BufferedReader log) throws IOException {
        StringBuilder seen = new StringBuilder();
        for (String line = log.readLine(); line != null; line = log.readLine()) {
            Matcher link = CONSOLE_LINK.matcher(line);
            if (link.find()) {
                return link.group(1);
            }
            seen.append(line).append('\n');
        }
        throw new AssertionError("the service did not start:\n" + seen);
    }

    /** The one that signs in once. */
    public String consoleLink() {
        return consoleLink;
    }

    public Client admin() {
        return admin;
    }

    /** SIGTERM. */
    public void terminate() {
        process.toHandle().destroy();
        process.onExit().join();
    }

    /** SIGKILL. */
    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
