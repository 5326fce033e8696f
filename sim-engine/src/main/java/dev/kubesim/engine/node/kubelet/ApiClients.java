package dev.kubesim.engine.node.kubelet;

import dev.kubesim.engine.apiserver.Api;
import dev.kubesim.engine.apiserver.ApiServer;
import dev.kubesim.engine.apiserver.Component;
import dev.kubesim.engine.apiserver.StoreReader;
import dev.kubesim.engine.kernel.Outages;
import dev.kubesim.engine.kernel.SystemComponent;
import dev.kubesim.engine.machine.Machine;
import java.util.LinkedHashMap;
import java.util.Map;

/** Each kubelet's client of the API server, and whether it can be used. */
final class ApiClients {
    private final ApiServer server;
    private final Outages outages;
    private final Map<String, Api> byNode = new LinkedHashMap<>();

    ApiClients(ApiServer server, Outages outages) {
        this.server = server;
        this.outages = outages;
    }

    boolean isConnected(Machine machine) {
        return machine.isReachable() && !outages.isStopped(SystemComponent.Server.API_SERVER);
    }

    Api of(Machine machine) {
        return byNode.computeIfAbsent(machine.name(), name -> server.client(Component.kubelet(name)));
    }

    StoreReader store() {
        return server.store();
    }
}
