package dev.kubesim.service.kubeapi;

import dev.kubesim.engine.Simulation;
import dev.kubesim.engine.apiserver.ApiRequest;
import dev.kubesim.engine.apiserver.UserInfo;
import org.jspecify.annotations.Nullable;

/**
 * A request whose bearer token the service has verified. Whether a ServiceAccount's token is still good is for the
 * cluster to say.
 *
 * @param actor who the history credits
 */
record ClusterRequest(String actor, @Nullable String serviceAccountToken, ApiRequest asAdministrator) {
    ApiRequest authenticatedBy(Simulation simulation) {
        if (serviceAccountToken == null) {
            return asAdministrator;
        }
        UserInfo user = simulation.authenticate(serviceAccountToken).orElseThrow(Statuses::unauthorized);
        ApiRequest request = asAdministrator;
        return new ApiRequest(
                request.method(), request.path(), request.query(), request.headers(), null, request.rawBody(), user);
    }
}
