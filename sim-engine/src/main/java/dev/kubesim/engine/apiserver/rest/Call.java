package dev.kubesim.engine.apiserver.rest;

import com.google.common.base.Splitter;
import dev.kubesim.engine.apiserver.ApiRequest;
import dev.kubesim.engine.apiserver.ApiResponse;
import dev.kubesim.engine.apiserver.UserInfo;
import dev.kubesim.engine.apiserver.registry.Caller;
import dev.kubesim.engine.apiserver.registry.ResourceType;
import dev.kubesim.engine.apiserver.rules.FieldErrors;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.Resource;
import dev.kubesim.engine.text.Texts;
import dev.kubesim.engine.text.Work;
import java.util.List;
import java.util.Set;

/**
 * An authorised request for a resource that exists.
 *
 * @param warnings collects the texts of the answer's Warning headers
 */
record Call(ApiRequest request, Route route, ResourceType type, UserInfo user, Set<String> warnings, Work work) {
    private static final int MAX_MANAGER_LENGTH = 128;
    private static final List<String> VALIDATION_LEVELS = List.of("", "Ignore", "Strict", "Warn");

    /** The kind in the version that the client asked for. */
    Kind<Resource> kind() {
        return type.api().kind();
    }

    String namespace() {
        return kind().isNamespaced() ? route.namespace() : "";
    }

    ObjectKey key() {
        return new ObjectKey(namespace(), route.name());
    }

    String subresource() {
        return route.subresource();
    }

    /** The kind of what is sent and answered, which a subresource such as scale may have of its own. */
    Kind<Resource> bodyKind() {
        JsonObject row = type.api().subresources().getOrDefault(subresource(), JsonObject.EMPTY);
        String name = row.string("kind", kind().name());
        String apiVersion = row.has("group") ? row.string("group") + "/" + row.string("version") : kind().apiVersion();
        return name.equals(kind().name()) ? kind() : Kind.of(apiVersion, name, subresource(), kind().isNamespaced());
    }

    /** Checks the options of a write, whose type has this name, and says who makes it. */
    Caller caller(String optionsKind) {
        FieldErrors errors = new FieldErrors();
        String manager = request.parameter("fieldManager");
        if (manager.length() > MAX_MANAGER_LENGTH) {
            errors.add(
                    "FieldValueTooLong",
                    "fieldManager",
                    "Too long",
                    "may not be more than " + MAX_MANAGER_LENGTH + " bytes");
        }
        List<String> dryRun = request.hasOptionsInBody() ? List.of() : request.list("dryRun");
        if (!dryRun.stream().allMatch("All"::equals)) {
            errors.unsupported("dryRun", dryRun, List.of("All"));
        }
        if (!VALIDATION_LEVELS.contains(request.parameter("fieldValidation"))) {
            errors.unsupported("fieldValidation", request.parameter("fieldValidation"), VALIDATION_LEVELS);
        }
        errors.throwIfAny(optionsKind(optionsKind), "");
        return new Caller(
                user, manager.isEmpty() ? managerFromAgent() : manager, false, !dryRun.isEmpty(), warnings::add);
    }

    static Kind<Resource> optionsKind(String name) {
        return Kind.of("meta.k8s.io/v1", name, name, false);
    }

    private String managerFromAgent() {
        String program =
                Splitter.on('/').split(request.header("user-agent")).iterator().next();
        return program.isEmpty() ? "unknown" : Texts.truncate(program, MAX_MANAGER_LENGTH, "");
    }

    ApiResponse answer(int code, JsonObject body) {
        return ApiResponse.json(code, body, List.copyOf(warnings));
    }
}
