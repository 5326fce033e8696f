package dev.kubesim.engine.apiserver.rbac;

import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.engine.apiserver.StoreReader;
import dev.kubesim.engine.apiserver.UserInfo;
import dev.kubesim.engine.apiserver.rules.Access;
import dev.kubesim.engine.apiserver.rules.FieldErrors;
import dev.kubesim.engine.apiserver.validation.Field;
import dev.kubesim.engine.apiserver.validation.Shown;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.text.Timestamps;
import java.util.List;

/** Answers the reviews behind {@code kubectl auth can-i} and {@code kubectl auth whoami}. None is stored. */
public final class AccessReviews {
    private AccessReviews() {}

    public static boolean answers(Kind<?> kind) {
        return kind.group().equals("authorization.k8s.io")
                || kind.resource().equals("selfsubjectreviews.authentication.k8s.io");
    }

    /** The review with its status filled in. The namespace is that of the request's path, or "". */
    public static JsonObject answer(
            Kind<?> kind, JsonObject review, String namespace, UserInfo user, StoreReader store) {
        JsonObject spec = review.object("spec");
        return switch (kind.name()) {
            case "SelfSubjectReview" ->
                review.with("metadata", JsonObject.of("creationTimestamp", Timestamps.format(store.now())))
                        .with(
                                "status",
                                JsonObject.of(
                                        "userInfo",
                                        JsonObject.of("username", user.name())
                                                .withUnlessEmpty("groups", user.groups())));
            case "SelfSubjectRulesReview" ->
                review.with("spec", JsonObject.EMPTY).with("status", rules(user, spec.string("namespace"), store));
            case "SelfSubjectAccessReview" -> {
                validate(kind, review, namespace);
                yield review.with("status", decide(spec, user, store));
            }
            default -> {
                validate(kind, review, namespace);
                yield review.with(
                        "status", decide(spec, new UserInfo(spec.string("user"), spec.strings("groups")), store));
            }
        };
    }

    private static void validate(Kind<?> kind, JsonObject review, String namespace) {
        FieldErrors errors = new FieldErrors();
        Field spec = Field.root(review, errors).at("spec");
        Field resource = spec.at("resourceAttributes");
        Field path = spec.at("nonResourceAttributes");
        String shownPath = Shown.internal(path.value(), "authorization.v1.NonResourceAttributes");
        if (resource.isSet() && path.isSet()) {
            path.invalidAs(shownPath, "cannot be specified in combination with resourceAttributes");
        } else if (!resource.isSet() && !path.isSet()) {
            resource.invalidAs("null", "exactly one of nonResourceAttributes or resourceAttributes must be specified");
        }
        if (!kind.name().startsWith("Self")
                && spec.at("user").isEmpty()
                && spec.at("groups").isEmpty()) {
            spec.at("user").invalid("at least one of user or group must be specified");
        }
        if (kind.isNamespaced() && resource.isSet() && !resource.at("namespace").is(namespace)) {
            resource.at("namespace").invalid("must match metadata.namespace");
        }
        if (kind.isNamespaced() && path.isSet()) {
            path.invalidAs(shownPath, "disallowed on this kind of request");
        }
        // Kubernetes names no kind in this refusal.
        errors.throwIfAny(Kind.of("v1", "", "", false), "");
    }

    private static JsonObject decide(JsonObject spec, UserInfo user, StoreReader store) {
        JsonObject resource = spec.object("resourceAttributes");
        JsonObject path = spec.object("nonResourceAttributes");
        Access access = new Access(
                user,
                resource.string("verb", path.string("verb")),
                resource.string("group"),
                resource.string("resource"),
                resource.string("subresource"),
                resource.string("namespace"),
                resource.string("name"),
                path.string("path"));
        Authorizer.Decision decision = Authorizer.decide(access, store);
        return JsonObject.of("allowed", decision.allowed()).withUnlessEmpty("reason", decision.reason());
    }

    private static JsonObject rules(UserInfo user, String namespace, StoreReader store) {
        if (namespace.isEmpty()) {
            throw ApiException.badRequest("no namespace on request");
        }
        List<Grant> grants = Grant.to(user, namespace, store);
        List<JsonObject> rules = grants.stream()
                .flatMap(grant -> grant.rules().stream())
                .map(PolicyRule::json)
                .toList();
        return JsonObject.of(
                        "resourceRules",
                        rules.stream().filter(rule -> rule.has("resources")).toList(),
                        "nonResourceRules",
                        rules.stream()
                                .filter(rule -> rule.has("nonResourceURLs"))
                                .toList(),
                        "incomplete",
                        false)
                .withUnlessEmpty("evaluationError", Grant.missingRoles(grants));
    }
}
