package dev.kubesim.engine.apiserver.rbac;

import com.google.common.base.Splitter;
import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.engine.apiserver.ApiRequest;
import dev.kubesim.engine.apiserver.StoreReader;
import dev.kubesim.engine.apiserver.UserInfo;
import dev.kubesim.engine.apiserver.rules.Access;
import dev.kubesim.engine.apiserver.validation.Format;
import java.util.List;
import java.util.stream.Stream;

/** Lets a user who is allowed to act as another, as {@code kubectl --as} asks. */
public final class Impersonation {
    private static final String AUTHENTICATED = "system:authenticated";
    private static final String UNAUTHENTICATED = "system:unauthenticated";

    private Impersonation() {}

    /** The user that the request acts as. Throws the refusal if its sender may not act as that one. */
    public static UserInfo userOf(ApiRequest request, StoreReader store) {
        String name = request.header("impersonate-user");
        List<String> groups = Splitter.on('\n').omitEmptyStrings().splitToList(request.header("impersonate-group"));
        String uid = request.header("impersonate-uid");
        if (name.isEmpty()) {
            if (groups.isEmpty() && uid.isEmpty()) {
                return request.user();
            }
            throw ApiException.badRequest("requested " + groups + " without impersonating a user");
        }
        List<String> parts = Splitter.on(':').splitToList(name);
        boolean isAccount = parts.size() == 4
                && name.startsWith("system:serviceaccount:")
                && Format.DNS_LABEL.accepts(parts.get(2))
                && Format.DNS_SUBDOMAIN.accepts(parts.get(3));
        UserInfo sender = request.user();
        Authorizer.require(
                isAccount
                        ? impersonate(sender, "", "serviceaccounts", parts.get(2), parts.get(3))
                        : impersonate(sender, "", "users", "", name),
                store);
        groups.forEach(group -> Authorizer.require(impersonate(sender, "", "groups", "", group), store));
        if (!uid.isEmpty()) {
            Authorizer.require(impersonate(sender, "authentication.k8s.io", "uids", "", uid), store);
        }
        return isAccount && groups.isEmpty()
                ? UserInfo.serviceAccount(parts.get(2), parts.get(3))
                : new UserInfo(name, withImpliedGroup(name, groups));
    }

    private static Access impersonate(UserInfo sender, String group, String resource, String namespace, String name) {
        return new Access(sender, "impersonate", group, resource, "", namespace, name, "");
    }

    private static List<String> withImpliedGroup(String name, List<String> groups) {
        String implied = name.equals("system:anonymous") ? UNAUTHENTICATED : AUTHENTICATED;
        return groups.contains(implied) || groups.contains(UNAUTHENTICATED)
                ? groups
                : Stream.concat(groups.stream(), Stream.of(implied)).toList();
    }
}
