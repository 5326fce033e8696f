package dev.kubesim.engine.apiserver;

import java.util.List;

/** Who makes a request. */
public record UserInfo(String name, List<String> groups) {
    public static final UserInfo ADMIN = new UserInfo("admin", List.of("system:masters", "system:authenticated"));

    public UserInfo {
        groups = List.copyOf(groups);
    }

    public static UserInfo serviceAccount(String namespace, String name) {
        return new UserInfo(
                "system:serviceaccount:" + namespace + ":" + name,
                List.of("system:serviceaccounts", "system:serviceaccounts:" + namespace, "system:authenticated"));
    }
}
