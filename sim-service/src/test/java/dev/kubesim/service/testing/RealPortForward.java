package dev.kubesim.service.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;

/** A running {@code kubectl port-forward} of the real kubectl, on local ports that the system chooses. */
public record RealPortForward(Process process, Path log) implements AutoCloseable {
    private static final Pattern LISTENING = Pattern.compile("Forwarding from 127.0.0.1:(\\d+)");
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    /** Returns once it listens. */
    public static RealPortForward start(ProcessBuilder kubectl, String target, int... remotePorts) throws IOException {
        List<String> command = new ArrayList<>(kubectl.command());
        command.addAll(List.of("port-forward", "--address=127.0.0.1", target));
        for (int port : remotePorts) {
            command.add(":" + port);
        }
        Path log = Files.createTempFile(kubectl.directory().toPath(), "forward", ".log");
        RealPortForward forward = new RealPortForward(
                kubectl.command(command)
                        .redirectErrorStream(true)
                        .redirectOutput(log.toFile())
                        .start(),
                log);
        Eventually.await(
                "it listens",
                () -> forward.ports().size() == remotePorts.length
                        || !forward.process().isAlive());
        return forward;
    }

    /** In the order of the remote ones. */
    public List<Integer> ports() throws IOException {
        return LISTENING
                .matcher(Files.readString(log))
                .results()
                .map(found -> Integer.valueOf(found.group(1)))
                .toList();
    }

    public String url(String path) throws IOException {
        assertThat(ports()).as(Files.readString(log)).isNotEmpty();
        return "http://127.0.0.1:" + ports().get(0) + path;
    }

    public Socket connect(int index) throws IOException {
        Socket socket = new Socket(InetAddress.getLoopbackAddress(), ports().get(index));
        socket.setSoTimeout((int) PATIENCE.toMillis());
        return socket;
    }

    /** Sends on a new connection, and reads it to its end. */
    public String exchange(int index, String sent) throws IOException {
        try (Socket socket = connect(index)) {
            socket.getOutputStream().write(sent.getBytes(UTF_8));
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }

    /** All that it has printed, once it has failed. */
    public String lastWords() throws IOException, InterruptedException {
        assertThat(process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS)).isTrue();
        assertThat(process.exitValue()).isEqualTo(1);
        return Files.readString(log);
    }

    @Override
    public void close() {
        process.destroyForcibly();
    }
}
