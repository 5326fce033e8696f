package dev.kubesim.engine.apiserver.tables;

import static dev.kubesim.engine.apiserver.tables.Cells.NONE;
import static dev.kubesim.engine.apiserver.tables.Cells.UNSET;
import static dev.kubesim.engine.apiserver.tables.Cells.orNone;
import static dev.kubesim.engine.apiserver.tables.Cells.selector;
import static dev.kubesim.engine.apiserver.tables.TablePrinter.named;

import com.google.common.collect.ImmutableMap;
import dev.kubesim.engine.model.Condition;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Resource;
import dev.kubesim.engine.text.Timestamps;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Quotas, access, admission and the API server's own configuration. */
final class PolicyTables {
    private PolicyTables() {}

    static ImmutableMap<String, TablePrinter> printers() {
        TablePrinter webhooks = named().typed(
                        "Webhooks",
                        "integer",
                        object -> object.json().array("webhooks").size())
                .age();
        return ImmutableMap.<String, TablePrinter>builder()
                .put(
                        "resourcequotas",
                        named().text("Request", quota -> usage(quota, false))
                                .text("Limit", quota -> usage(quota, true))
                                .age())
                .put("priorityclasses.scheduling.k8s.io", priorityClasses())
                .put("rolebindings.rbac.authorization.k8s.io", bindings())
                .put("clusterrolebindings.rbac.authorization.k8s.io", bindings())
                .put("certificatesigningrequests.certificates.k8s.io", signingRequests())
                .put("mutatingwebhookconfigurations.admissionregistration.k8s.io", webhooks)
                .put("validatingwebhookconfigurations.admissionregistration.k8s.io", webhooks)
                .put("validatingadmissionpolicies.admissionregistration.k8s.io", policies())
                .put("validatingadmissionpolicybindings.admissionregistration.k8s.io", policyBindings())
                .put("apiservices.apiregistration.k8s.io", apiServices())
                .put("flowschemas.flowcontrol.apiserver.k8s.io", flowSchemas())
                .put("prioritylevelconfigurations.flowcontrol.apiserver.k8s.io", priorityLevels())
                .buildOrThrow();
    }

    private static String usage(Resource quota, boolean limits) {
        JsonObject hard = quota.status().object("hard");
        return hard.keys().stream()
                .filter(name -> name.startsWith("limits.") == limits)
                .map(name -> name + ": " + quota.status().object("used").string(name, "0") + "/" + hard.string(name))
                .collect(Collectors.joining(", "));
    }

    private static TablePrinter priorityClasses() {
        return named().typed("Value", "integer", object -> object.json().integer("value"))
                .typed("Global-Default", "boolean", object -> object.json().bool("globalDefault"))
                .age()
                .text("PreemptionPolicy", object -> object.json().string("preemptionPolicy"));
    }

    private static TablePrinter bindings() {
        return named().text(
                        "Role",
                        binding -> binding.json().object("roleRef").string("kind") + "/"
                                + binding.json().object("roleRef").string("name"))
                .age()
                .wide("Users", binding -> subjects(binding, "User"))
                .wide("Groups", binding -> subjects(binding, "Group"))
                .wide("ServiceAccounts", binding -> subjects(binding, "ServiceAccount"));
    }

    private static String subjects(Resource binding, String kind) {
        return binding.json().objects("subjects").stream()
                .filter(subject -> subject.string("kind").equals(kind))
                .map(subject -> (kind.equals("ServiceAccount") ? subject.string("namespace") + "/" : "")
                        + subject.string("name"))
                .collect(Collectors.joining(", "));
    }

    private static TablePrinter signingRequests() {
        return named().age()
                .text("SignerName", request -> orNone(request.spec().string("signerName")))
                .text("Requestor", request -> request.spec().string("username"))
                .text(
                        "RequestedDuration",
                        request -> request.spec().has("expirationSeconds")
                                ? Timestamps.humanDuration(request.spec().integer("expirationSeconds") * 1000L)
                                : NONE)
                .text("Condition", Cells::signingStatus);
    }

    private static TablePrinter policies() {
        return named().typed(
                        "Validations",
                        "integer",
                        policy -> policy.spec().array("validations").size())
                .text("ParamKind", policy -> pair(policy.spec().object("paramKind"), "apiVersion", "kind", UNSET))
                .age();
    }

    private static TablePrinter policyBindings() {
        return named().text("PolicyName", binding -> binding.spec().string("policyName"))
                .text("ParamRef", binding -> parameters(binding.spec().object("paramRef")))
                .age();
    }

    private static String parameters(JsonObject reference) {
        if (reference.has("name")) {
            return reference.string("namespace", "*") + "/" + reference.string("name");
        }
        return reference.has("selector") ? selector(reference.get("selector")) : UNSET;
    }

    private static String pair(JsonObject holder, String first, String second, String absent) {
        return holder.isEmpty() ? absent : holder.string(first) + "/" + holder.string(second);
    }

    private static TablePrinter apiServices() {
        return named().text("Service", object -> pair(object.spec().object("service"), "namespace", "name", "Local"))
                .text(
                        "Available",
                        object -> object.condition("Available")
                                .map(condition ->
                                        condition.isTrue() || condition.reason().isEmpty()
                                                ? condition.status()
                                                : condition.status() + " (" + condition.reason() + ")")
                                .orElse("Unknown"))
                .age();
    }

    private static TablePrinter flowSchemas() {
        return named().text(
                        "PriorityLevel",
                        schema -> schema.spec()
                                .object("priorityLevelConfiguration")
                                .string("name"))
                .text("MatchingPrecedence", schema -> schema.spec().integer("matchingPrecedence"))
                .text(
                        "DistinguisherMethod",
                        schema -> schema.spec().object("distinguisherMethod").string("type", NONE))
                .age()
                .text(
                        "MissingPL",
                        schema -> schema.condition("Dangling")
                                .map(Condition::status)
                                .orElse("?"));
    }

    private static TablePrinter priorityLevels() {
        return named().text("Type", level -> level.spec().string("type"))
                .text(
                        "NominalConcurrencyShares",
                        level -> numberOrNone(level.spec().object("limited").get("nominalConcurrencyShares")))
                .text("Queues", queuing("queues"))
                .text("HandSize", queuing("handSize"))
                .text("QueueLengthLimit", queuing("queueLengthLimit"))
                .age();
    }

    private static Function<Resource, Object> queuing(String field) {
        return level -> numberOrNone(
                level.spec().at("limited", "limitResponse", "queuing").get(field));
    }

    private static Object numberOrNone(Json number) {
        return number.isNull() ? NONE : number;
    }
}
