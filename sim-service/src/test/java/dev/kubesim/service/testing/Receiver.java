package dev.kubesim.service.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** The one address to which the tests' service may send webhooks. It refuses each delivery's first attempt. */
public final class Receiver {
    private static final Map<String, BlockingQueue<Post>> BY_PATH = new ConcurrentHashMap<>();
    private static final Set<String> SEEN = ConcurrentHashMap.newKeySet();
    private static final HttpServer SERVER = start();

    public record Post(String id, String timestamp, String signature, String body) {}

    private Receiver() {}

    public static String origin() {
        return "http://127.0.0.1:" + SERVER.getAddress().getPort();
    }

    public static Post next(String path) throws InterruptedException {
        return requireNonNull(queueOf(path).poll(Client.PATIENCE.toSeconds(), TimeUnit.SECONDS), "nothing arrived");
    }

    private static BlockingQueue<Post> queueOf(String path) {
        return BY_PATH.computeIfAbsent(path, absent -> new LinkedBlockingQueue<>());
    }

    private static HttpServer start() {
        try {
            HttpServer server =
                    HttpServer.create(new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0), 0);
            server.createContext("/", exchange -> {
                var headers = exchange.getRequestHeaders();
                Post post = new Post(
                        headers.getFirst("webhook-id"),
                        headers.getFirst("webhook-timestamp"),
                        headers.getFirst("webhook-signature"),
                        new String(exchange.getRequestBody().readAllBytes(), UTF_8));
                exchange.sendResponseHeaders(SEEN.add(post.id()) ? 500 : 204, -1);
                exchange.close();
                queueOf(exchange.getRequestURI().getPath()).add(post);
            });
            server.start();
            return server;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
