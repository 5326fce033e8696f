package dev.kubesim.engine;

import dev.kubesim.engine.apiserver.ApiRequest;
import dev.kubesim.engine.apiserver.ApiResponse;
import dev.kubesim.engine.apiserver.rest.KubeApiServer;
import dev.kubesim.engine.chaos.Chaos;
import dev.kubesim.engine.controller.ControllerManager;
import dev.kubesim.engine.kernel.EventType;
import dev.kubesim.engine.kernel.Invariant;
import dev.kubesim.engine.kernel.Kernel;
import dev.kubesim.engine.kernel.ObjectRef;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Resource;
import java.util.ArrayList;
import java.util.List;

/** The parts of one simulation, wired together. */
final class Cluster {
    private final Kernel kernel;
    private final KubeApiServer apiServer;
    private final ControllerManager controllers;
    private final Scheduling scheduling;
    private final List<Invariant> invariants = new ArrayList<>();

    Cluster(Kernel kernel) {
        this.kernel = kernel;
        apiServer = new KubeApiServer(kernel);
        controllers = new ControllerManager(kernel, apiServer);
        BuiltInControllers.install(kernel, apiServer, controllers);
        scheduling = new Scheduling(kernel, apiServer, controllers);
        invariants.addAll(BuiltInControllers.invariants(apiServer, controllers));
        invariants.addAll(scheduling.invariants());
    }

    void bootstrap() {
        apiServer.bootstrap();
        scheduling.bootstrap();
    }

    KubeApiServer apiServer() {
        return apiServer;
    }

    List<Invariant> invariants() {
        return invariants;
    }

    /** A write from outside, which the history records as it does a command. */
    ApiResponse write(String actor, ApiRequest request) {
        controllers.noteOutsideWrite();
        ApiResponse response = apiServer.handle(request);
        String line = request.method() + " " + request.path();
        Resource result = new Resource(response.body());
        kernel.feed()
                .emit(
                        EventType.COMMAND,
                        result.name().isEmpty() ? null : ObjectRef.to(result),
                        line,
                        JsonObject.of(
                                        "actor",
                                        actor,
                                        "via",
                                        "kubernetes-api",
                                        "command",
                                        line,
                                        "user",
                                        request.user().name(),
                                        "status",
                                        response.code())
                                .withUnlessEmpty("client", request.header("user-agent"))
                                .withUnlessEmpty(
                                        "dryRun", !request.parameter("dryRun").isEmpty())
                                .withUnlessEmpty(
                                        "error",
                                        response.isSuccess()
                                                ? ""
                                                : response.body().string("message")));
        return response;
    }

    void setQuota(Input.SetQuota quota) {
        apiServer.setQuota(quota.maxObjects(), quota.maxBytes());
    }

    Commands commands() {
        return new Commands();
    }

    Chaos chaos() {
        return new Chaos();
    }

    void setTraffic(String name, String url, double rate) {}

    void removeTraffic(String name) {}

    void addImage(JsonObject image) {}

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
}
