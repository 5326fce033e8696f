package dev.kubesim.service.kubeapi;

import com.google.common.base.Throwables;
import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.service.http.Problems;
import dev.kubesim.service.problem.Problem;

/** The service's own refusals, as the Status objects that Kubernetes clients understand. */
final class Statuses {
    private Statuses() {}

    static ApiException unauthorized() {
        return ApiException.of(401, "Unauthorized", "Unauthorized", null);
    }

    static ApiException of(Throwable failure) {
        for (Throwable cause : Throwables.getCausalChain(failure)) {
            if (cause instanceof ApiException refusal) {
                return refusal;
            }
        }
        Problem problem = Problems.of(failure);
        return switch (problem.status()) {
            case 400 -> ApiException.badRequest(problem.detail());
            // To a token, a simulation that it can no longer reach is not a missing object.
            case 401, 404 -> unauthorized();
            case 403 -> ApiException.of(403, "Forbidden", problem.detail(), null);
            case 408 -> ApiException.of(408, "Timeout", problem.detail(), null);
            case 429 -> ApiException.of(429, "TooManyRequests", problem.detail(), null);
            case 409, 503 -> ApiException.of(503, "ServiceUnavailable", problem.detail(), null);
            default -> ApiException.of(500, "InternalError", problem.detail(), null);
        };
    }
}
