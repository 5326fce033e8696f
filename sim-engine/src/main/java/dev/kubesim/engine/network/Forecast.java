package dev.kubesim.engine.network;

import dev.kubesim.engine.model.ObjectKey;
import java.util.List;

/**
 * What would become of many requests now.
 *
 * @param successRate from 0 to 1
 * @param reason for the failure that takes the largest share; "" if none fails
 * @param shares of all requests, by the Pod and port that they reach
 */
public record Forecast(double successRate, String reason, List<Share> shares) {
    /** The part of a flow that one server gets. */
    public record Share(ObjectKey pod, String podUid, int port, double part) {}

    static Forecast failure(String reason) {
        return new Forecast(0, reason, List.of());
    }
}
