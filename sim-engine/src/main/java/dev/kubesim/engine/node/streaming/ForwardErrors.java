package dev.kubesim.engine.node.streaming;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import dev.kubesim.engine.node.runtime.ContainerRuntime;
import dev.kubesim.engine.node.runtime.Sandbox;
import java.util.Optional;

/** Why a forwarded connection fails, in containerd's words. It knows a Pod only by its sandbox's id. */
final class ForwardErrors {
    private ForwardErrors() {}

    /** Empty if the port takes a connection from the Pod's own loopback. */
    static Optional<String> ofConnecting(ContainerRuntime runtime, String podUid, int port) {
        Sandbox sandbox = runtime.sandbox(podUid).orElse(null);
        String id = hash("sandbox", podUid);
        if (sandbox == null) {
            return Optional.of(of(podUid, port, "failed to find sandbox \"" + id + "\" in store: not found"));
        } else if (!sandbox.isUp()) {
            return Optional.of(of(podUid, port, "network namespace for sandbox \"" + id + "\" is closed"));
        } else if (runtime.ports().isOpen(sandbox, port, true)) {
            return Optional.empty();
        }
        return Optional.of(of(
                podUid,
                port,
                "failed to execute portforward in network namespace \"" + namespaceOf(sandbox)
                        + "\": failed to connect to localhost:" + port + " inside namespace \"" + id
                        + "\", IPv4: dial tcp4 127.0.0.1:" + port
                        + ": connect: connection refused IPv6 dial tcp6 [::1]:"
                        + port + ": connect: connection refused "));
    }

    static String of(String podUid, int port, String cause) {
        return "error forwarding port " + port + " to pod " + hash("sandbox", podUid) + ", uid : " + cause;
    }

    private static String namespaceOf(Sandbox sandbox) {
        return sandbox.isOnHostNetwork()
                ? "host"
                : hash("network", sandbox.podUid())
                        .replaceFirst("(.{8})(.{4})(.{4})(.{4})(.{12}).*", "/var/run/netns/cni-$1-$2-$3-$4-$5");
    }

    private static String hash(String purpose, String podUid) {
        return Hashing.sha256().hashString(purpose + " " + podUid, UTF_8).toString();
    }
}
