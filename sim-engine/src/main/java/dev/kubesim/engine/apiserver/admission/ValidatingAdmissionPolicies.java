package dev.kubesim.engine.apiserver.admission;

import com.google.common.collect.ImmutableMap;
import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.engine.apiserver.rules.AdmissionPlugin;
import dev.kubesim.engine.apiserver.rules.Write;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonNull;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.LabelSelector;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.Resource;
import dev.kubesim.engine.model.Trees;
import dev.kubesim.engine.text.BadInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Evaluates every ValidatingAdmissionPolicy that is bound to a write, and denies or warns as each binding says. */
final class ValidatingAdmissionPolicies implements AdmissionPlugin {
    private static final ImmutableMap<String, Integer> CODES =
            ImmutableMap.of("Forbidden", 403, "RequestEntityTooLarge", 413);

    /** Policies do not apply to policies and bindings, so a bad one can always be removed. */
    @Override
    public boolean handles(Write write) {
        return write.store().count(Kinds.VALIDATING_ADMISSION_POLICY_BINDING) > 0
                && !write.kind().equals(Kinds.VALIDATING_ADMISSION_POLICY)
                && !write.kind().equals(Kinds.VALIDATING_ADMISSION_POLICY_BINDING);
    }

    @Override
    public void validate(JsonObject object, Write write) {
        PolicyRequest request = new PolicyRequest(object, write);
        List<ApiException> denials = new ArrayList<>();
        for (Resource binding : write.store().list(Kinds.VALIDATING_ADMISSION_POLICY_BINDING)) {
            Optional<Resource> policy = write.store()
                    .find(
                            Kinds.VALIDATING_ADMISSION_POLICY,
                            ObjectKey.clusterScoped(binding.spec().string("policyName")));
            JsonObject constraints =
                    policy.map(found -> found.spec().object("matchConstraints")).orElse(JsonObject.EMPTY);
            Trees.charge(write.kernel().meter(), JsonArray.of(constraints, binding.spec()), 50, 1);
            if (policy.isPresent()
                    && request.matches(constraints)
                    && request.matches(binding.spec().object("matchResources"))) {
                apply(policy.get(), binding, request, denials);
            }
        }
        if (!denials.isEmpty()) {
            throw denials.get(0);
        }
    }

    private static void apply(Resource policy, Resource binding, PolicyRequest request, List<ApiException> denials) {
        List<Json> allParameters;
        try {
            allParameters =
                    parameters(policy.spec().object("paramKind"), binding.spec().object("paramRef"), request.write());
        } catch (BadInputException e) {
            if (PolicyEvaluation.failsClosed(policy)) {
                denials.add(denial(
                        policy,
                        binding,
                        new PolicyEvaluation.Failure("Invalid", "failed to configure binding: " + e.getMessage()),
                        request));
            }
            return;
        }
        List<String> actions = binding.spec().strings("validationActions");
        for (Json parameters : allParameters) {
            for (PolicyEvaluation.Failure failure : new PolicyEvaluation(policy, request, parameters).failures()) {
                request.write()
                        .kernel()
                        .meter()
                        .charge(3000 + 5L * failure.message().length());
                if (actions.contains("Deny")) {
                    denials.add(denial(policy, binding, failure, request));
                } else if (actions.contains("Warn")) {
                    request.write()
                            .warnings()
                            .accept("Validation failed for " + subject(policy, binding) + ": " + failure.message());
                }
            }
        }
    }

    /** The policy is evaluated once for each. */
    private static List<Json> parameters(JsonObject type, JsonObject reference, Write write) {
        if (type.isEmpty() || reference.isEmpty()) {
            return List.of(JsonNull.NULL);
        }
        Kind<Resource> kind = write.store()
                .kindOf(type.string("apiVersion"), type.string("kind"))
                .orElseThrow(() -> new BadInputException("failed to find resource referenced by paramKind: '"
                        + type.string("apiVersion") + ", Kind=" + type.string("kind") + "'"));
        String namespace =
                reference.string("namespace", kind.isNamespaced() ? write.key().namespace() : "");
        if (kind.isNamespaced() == namespace.isEmpty()) {
            throw new BadInputException(
                    kind.isNamespaced()
                            ? "cannot use namespaced paramRef in policy binding that matches cluster-scoped resources"
                            : "paramRef.namespace must not be provided for a cluster-scoped `paramKind`");
        }
        List<Resource> found = reference.has("name")
                ? write.store().find(kind, new ObjectKey(namespace, reference.string("name"))).stream()
                        .toList()
                : write.store().select(kind, namespace, LabelSelector.from(reference.get("selector")));
        if (found.isEmpty() && reference.string("parameterNotFoundAction").equals("Deny")) {
            throw new BadInputException("no params found for policy binding with `Deny` parameterNotFoundAction");
        }
        return found.stream().<Json>map(Resource::json).toList();
    }

    private static ApiException denial(
            Resource policy, Resource binding, PolicyEvaluation.Failure failure, PolicyRequest request) {
        String message = subject(policy, binding) + " denied request: " + failure.message();
        return new ApiException(Writes.forbidden(request.object(), request.write(), message)
                .status()
                .with("reason", failure.reason())
                .with("code", CODES.getOrDefault(failure.reason(), 422))
                .update("details", details -> details.with("causes", List.of(JsonObject.of("message", message)))));
    }

    private static String subject(Resource policy, Resource binding) {
        return "ValidatingAdmissionPolicy '" + policy.name() + "' with binding '" + binding.name() + "'";
    }
}
