package dev.kubesim.service.kubeapi;

import dev.kubesim.service.budget.Lease;
import dev.kubesim.service.http.Outlet;
import dev.kubesim.service.simulation.Session;
import reactor.netty.http.server.HttpServerRequest;
import reactor.netty.http.server.HttpServerResponse;

/** One admitted request on its way through the port: whose it is, what it asks, and where its answer goes. */
record Passage(
        Session session,
        ClusterRequest asked,
        Lease lease,
        HttpServerRequest request,
        HttpServerResponse response,
        Outlet outlet) {}
