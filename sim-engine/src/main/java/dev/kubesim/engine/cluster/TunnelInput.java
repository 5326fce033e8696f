package dev.kubesim.engine.cluster;

import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.engine.apiserver.ApiRequest;
import dev.kubesim.engine.apiserver.ApiResponse;
import dev.kubesim.engine.kernel.Actor;
import dev.kubesim.engine.node.streaming.PortForwards;
import dev.kubesim.engine.node.streaming.TunnelFrame;
import dev.kubesim.engine.node.streaming.TunnelNews;
import dev.kubesim.engine.node.streaming.Tunnels;
import java.util.List;

/** The inputs of a port-forward from outside the lab: see {@link Tunnels}. */
public sealed interface TunnelInput<R> extends Input<R> {
    /** Takes a request for a Pod's {@code portforward}, and answers the tunnel's id. Refuses with an {@link ApiException}. */
    @JsonTypeName("open-tunnel")
    record Open(Actor actor, ApiRequest request) implements TunnelInput<Long> {
        @Override
        public Long applyTo(Cluster cluster) {
            ApiResponse response = cluster.apiServer().handle(request);
            if (!response.isSuccess()) {
                throw new ApiException(response.body());
            }
            long id =
                    cluster.tunnels().open(PortForwards.podUidOf(response.body().strings("command")));
            cluster.record(actor, request, response);
            return id;
        }
    }

    @JsonTypeName("send-through-tunnel")
    record Send(Actor actor, long tunnel, List<TunnelFrame> frames) implements TunnelInput<Done> {
        @Override
        public Done applyTo(Cluster cluster) {
            cluster.tunnels().send(tunnel, frames);
            return Done.DONE;
        }
    }

    /** The journal holds only how much was asked for, since a replay makes the same bytes again. */
    @JsonTypeName("take-from-tunnel")
    record Take(Actor actor, long tunnel, int maxBytes) implements TunnelInput<List<TunnelNews>> {
        @Override
        public List<TunnelNews> applyTo(Cluster cluster) {
            return cluster.tunnels().take(tunnel, maxBytes);
        }
    }

    @JsonTypeName("close-tunnel")
    record Close(Actor actor, long tunnel) implements TunnelInput<Done> {
        @Override
        public Done applyTo(Cluster cluster) {
            cluster.tunnels().close(tunnel);
            return Done.DONE;
        }
    }
}
