package dev.kubesim.engine.apiserver.rbac;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import dev.kubesim.engine.apiserver.UserInfo;
import dev.kubesim.engine.apiserver.rules.Access;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.View;
import java.util.ArrayList;
import java.util.List;

/** One rule of a Role or ClusterRole. */
record PolicyRule(JsonObject json) implements View {
    private static final Json ALL = Json.of("*");

    static List<PolicyRule> of(JsonObject role) {
        return role.array("rules").view(PolicyRule::new);
    }

    boolean allows(Access access) {
        if (!lists("verbs", access.verb())) {
            return false;
        }
        if (!access.nonResourcePath().isEmpty()) {
            return json.strings("nonResourceURLs").stream().anyMatch(url -> coversPath(url, access.nonResourcePath()));
        }
        List<Json> names = json.array("resourceNames").items();
        return lists("apiGroups", access.group())
                && coversResource(access)
                && (names.isEmpty() || names.contains(Json.of(access.name())));
    }

    /** Everything that the rule allows, one verb on one thing at a time. */
    List<Access> grants(UserInfo user, String namespace) {
        List<Access> grants = new ArrayList<>();
        List<String> names = json.array("resourceNames").isEmpty() ? List.of("") : json.strings("resourceNames");
        for (List<String> parts : Lists.cartesianProduct(
                json.strings("apiGroups"), json.strings("resources"), json.strings("verbs"), names)) {
            List<String> resource = Splitter.on('/').limit(2).splitToList(parts.get(1));
            grants.add(new Access(
                    user,
                    parts.get(2),
                    parts.get(0),
                    resource.get(0),
                    resource.size() > 1 ? resource.get(1) : "",
                    namespace,
                    parts.get(3),
                    ""));
        }
        for (List<String> parts : Lists.cartesianProduct(json.strings("nonResourceURLs"), json.strings("verbs"))) {
            grants.add(new Access(user, parts.get(1), "", "", "", "", "", parts.get(0)));
        }
        return grants;
    }

    /** How many {@link #grants} there are, without listing them. */
    double grantCount() {
        double things = (double) json.array("apiGroups").size()
                * json.array("resources").size()
                * Math.max(1, json.array("resourceNames").size());
        return (things + json.array("nonResourceURLs").size())
                * json.array("verbs").size();
    }

    static String resourceOf(Access access) {
        return access.subresource().isEmpty() ? access.resource() : access.resource() + "/" + access.subresource();
    }

    private boolean coversResource(Access access) {
        return lists("resources", resourceOf(access))
                || (!access.subresource().isEmpty() && lists("resources", "*/" + access.subresource()));
    }

    private static boolean coversPath(String pattern, String path) {
        return pattern.equals(path)
                || (pattern.endsWith("*") && path.startsWith(CharMatcher.is('*').trimTrailingFrom(pattern)));
    }

    private boolean lists(String field, String value) {
        List<Json> items = json.array(field).items();
        return items.contains(ALL) || items.contains(Json.of(value));
    }
}
