package dev.kubesim.engine.apiserver.rbac;

import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.engine.apiserver.StoreReader;
import dev.kubesim.engine.apiserver.UserInfo;
import dev.kubesim.engine.apiserver.rules.Access;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.text.GoStrings;
import java.util.List;

/** Decides, from the roles and bindings in the store, whether a user may do something. */
public final class Authorizer {
    /** The reason names the binding that allows it, or the bound roles that are missing. It may be "". */
    public record Decision(boolean allowed, String reason) {}

    private static final Decision SUPERUSER = new Decision(true, "");

    private Authorizer() {}

    public static Decision decide(Access access, StoreReader store) {
        if (isSuperuser(access.user())) {
            return SUPERUSER;
        }
        List<Grant> grants = Grant.to(access.user(), access.namespace(), store);
        for (Grant grant : grants) {
            if (grant.allows(access)) {
                return new Decision(true, "RBAC: allowed by " + grant.describe());
            }
        }
        String missing = Grant.missingRoles(grants);
        return new Decision(false, missing.isEmpty() ? "" : "RBAC: " + missing);
    }

    /** Throws the 403 if the user may not. */
    public static void require(Access access, StoreReader store) {
        Decision decision = decide(access, store);
        if (decision.allowed()) {
            return;
        }
        String subject = access.resource()
                + (access.group().isEmpty() ? "" : "." + access.group())
                + (access.name().isEmpty() ? "" : " " + GoStrings.quote(access.name()));
        String message = (access.nonResourcePath().isEmpty() ? subject + " is forbidden: " : "forbidden: ")
                + refusal(access)
                + (decision.reason().isEmpty() ? "" : ": " + decision.reason());
        throw ApiException.of(
                403,
                "Forbidden",
                message,
                JsonObject.EMPTY
                        .withUnlessEmpty("name", access.name())
                        .withUnlessEmpty("group", access.group())
                        .withUnlessEmpty("kind", access.resource()));
    }

    static boolean isSuperuser(UserInfo user) {
        return user.groups().contains("system:masters");
    }

    private static String refusal(Access access) {
        String cannot = "User " + GoStrings.quote(access.user().name()) + " cannot " + access.verb();
        if (!access.nonResourcePath().isEmpty()) {
            return cannot + " path " + GoStrings.quote(access.nonResourcePath());
        }
        return cannot + " resource " + GoStrings.quote(PolicyRule.resourceOf(access)) + " in API group "
                + GoStrings.quote(access.group())
                + (access.namespace().isEmpty()
                        ? " at the cluster scope"
                        : " in the namespace " + GoStrings.quote(access.namespace()));
    }
}
