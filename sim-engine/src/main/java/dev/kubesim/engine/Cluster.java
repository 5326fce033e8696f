package dev.kubesim.engine;

import dev.kubesim.engine.apiserver.ApiRequest;
import dev.kubesim.engine.apiserver.ApiResponse;
import dev.kubesim.engine.apiserver.ApiServer;
import dev.kubesim.engine.apiserver.UserInfo;
import dev.kubesim.engine.chaos.Chaos;
import dev.kubesim.engine.kernel.Invariant;
import dev.kubesim.engine.kernel.Kernel;
import dev.kubesim.engine.model.JsonObject;
import java.util.List;
import java.util.Optional;

/** The parts of one simulation, wired together. */
final class Cluster {
    Cluster(Kernel kernel) {}

    void bootstrap() {}

    Commands commands() {
        return new Commands();
    }

    Chaos chaos() {
        return new Chaos();
    }

    ApiServer apiServer() {
        return Optional.<ApiServer>empty().orElseThrow();
    }

    ApiResponse write(String actor, ApiRequest request) {
        return apiServer().handle(request);
    }

    void setTraffic(String name, String url, double rate) {}

    void removeTraffic(String name) {}

    void addImage(JsonObject image) {}

    void setQuota(Input.SetQuota quota) {}

    void skipRevisionsTo(long revision) {}

    Optional<UserInfo> authenticate(String token) {
        return Optional.empty();
    }

    List<JsonObject> traffic() {
        return List.of();
    }

    List<JsonObject> images() {
        return List.of();
    }

    JsonObject overview() {
        return JsonObject.EMPTY;
    }

    JsonObject diagnose(String object, String namespace) {
        return JsonObject.EMPTY;
    }

    List<Invariant> invariants() {
        return List.of();
    }
}
