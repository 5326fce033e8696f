package dev.kubesim.service.tenant;

import dev.kubesim.service.contract.Role;
import dev.kubesim.service.problem.Problem;
import org.springframework.web.server.ServerWebExchange;

/**
 * Who makes a call.
 *
 * @param tokenId by which {@link Tokens#current} tells whether the token is still good
 * @param admin whether the token also manages tenants
 */
public record Caller(String tokenId, String tenant, Role role, String subject, boolean admin) {
    static final String ATTRIBUTE = Caller.class.getName();

    public static Caller of(ServerWebExchange exchange) {
        return exchange.getRequiredAttribute(ATTRIBUTE);
    }

    public boolean isInstructor() {
        return role == Role.INSTRUCTOR;
    }

    /** @param action completes "a student may not ..." */
    public Caller requireInstructor(String action) {
        if (!isInstructor()) {
            throw Problem.forbidden("a student may not " + action);
        }
        return this;
    }

    void requireAdmin(String action) {
        if (!admin) {
            throw Problem.forbidden("only the admin token may " + action);
        }
    }
}
