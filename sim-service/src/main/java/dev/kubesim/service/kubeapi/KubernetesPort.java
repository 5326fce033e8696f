package dev.kubesim.service.kubeapi;

import static java.util.Objects.requireNonNull;

import com.google.common.net.HostAndPort;
import dev.kubesim.service.http.SlowReaders;
import java.net.URI;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.context.SmartLifecycle;
import org.springframework.stereotype.Component;
import reactor.netty.DisposableServer;
import reactor.netty.http.server.HttpServer;
import reactor.netty.resources.LoopResources;

/** Listens for Kubernetes clients. It has TLS because kubectl sends no bearer token over plain HTTP. */
@Component
public final class KubernetesPort implements SmartLifecycle {
    /** Label selectors and the arguments of an exec travel in the request line. */
    private static final int MAX_HEAD_BYTES = 64 << 10;

    private static final Duration IDLE_CONNECTION_TIMEOUT = Duration.ofMinutes(2);

    private final KubeApiProperties properties;
    private final HttpServer definition;

    /** Its own, since TLS handshakes take long and come before anyone can be charged for them. */
    private final LoopResources loops = LoopResources.create("kube-api");

    private volatile @Nullable DisposableServer server;

    KubernetesPort(
            KubeApiProperties properties, ServerIdentity identity, KubernetesRoutes routes, SlowReaders slowReaders) {
        this.properties = properties;

        definition = slowReaders
                .apply(HttpServer.create())
                .runOn(loops)
                .host(properties.address())
                .port(properties.port())
                .secure(spec -> spec.sslContext(identity.tls()))
                .idleTimeout(IDLE_CONNECTION_TIMEOUT)
                .httpRequestDecoder(
                        decoder -> decoder.maxInitialLineLength(MAX_HEAD_BYTES).maxHeaderSize(MAX_HEAD_BYTES))
                .handle(routes::handle);
    }

    /** The server that kubeconfigs name. */
    public String url() {
        URI configured = properties.url();
        return configured != null
                ? configured.toString()
                : "https://"
                        + HostAndPort.fromParts(
                                properties.host(), requireNonNull(server).port());
    }

    @Override
    public void start() {
        try {
            server = definition.bindNow();
        } catch (reactor.netty.ChannelBindException taken) {
            throw new IllegalStateException(
                    "the Kubernetes port " + properties.port() + " is in use; set KUBESIM_KUBE_API_PORT to another",
                    taken);
        }
    }

    @Override
    public void stop() {
        requireNonNull(server).disposeNow();
        server = null;
        loops.dispose();
    }

    @Override
    public boolean isRunning() {
        return server != null;
    }

    /** Starts before the REST API, which tells clients of it, and stops after hosting has ended the watches. */
    @Override
    public int getPhase() {
        return 0;
    }
}
