package dev.kubesim.service.kubeapi;

import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.YamlText;
import dev.kubesim.service.contract.KubeconfigApi;
import dev.kubesim.service.simulation.Session;
import dev.kubesim.service.simulation.Sessions;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

@RestController
class KubeconfigController implements KubeconfigApi {
    private final Sessions sessions;
    private final ClusterTokens tokens;
    private final KubernetesPort port;
    private final ServerIdentity identity;

    KubeconfigController(Sessions sessions, ClusterTokens tokens, KubernetesPort port, ServerIdentity identity) {
        this.sessions = sessions;
        this.tokens = tokens;
        this.port = port;
        this.identity = identity;
    }

    @Override
    public Mono<String> getKubeconfig(String name, ServerWebExchange exchange) {
        return sessions.open(exchange, name).map(session -> YamlText.writeUnfolded(kubeconfig(session)));
    }

    /** Its entries are named after the simulation, so that several can be merged into one file. */
    private JsonObject kubeconfig(Session session) {
        String name = "kubesim-" + session.key().name();
        return JsonObject.of("apiVersion", "v1", "kind", "Config", "current-context", name)
                .with(
                        "clusters",
                        named(
                                name,
                                "cluster",
                                JsonObject.of(
                                        "server", port.url(), "certificate-authority-data", identity.authorityData())))
                .with("users", named(name, "user", JsonObject.of("token", tokens.forAdministrator(session))))
                .with("contexts", named(name, "context", JsonObject.of("cluster", name, "user", name)));
    }

    private static JsonArray named(String name, String key, JsonObject value) {
        return JsonArray.of(JsonObject.of("name", name, key, value));
    }
}
