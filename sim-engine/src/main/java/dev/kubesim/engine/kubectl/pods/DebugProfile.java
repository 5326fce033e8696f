package dev.kubesim.engine.kubectl.pods;

import com.google.common.base.Ascii;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.text.BadInputException;
import java.util.List;
import java.util.stream.Stream;

/** What {@code kubectl debug --profile} gives the debugging container, and a Pod on a node. */
enum DebugProfile {
    LEGACY,
    GENERAL,
    BASELINE,
    RESTRICTED,
    NETADMIN,
    SYSADMIN;

    private static final JsonObject RESTRICTIONS = JsonObject.of(
            "runAsNonRoot",
            true,
            "allowPrivilegeEscalation",
            false,
            "capabilities",
            JsonObject.of("drop", List.of("ALL")),
            "seccompProfile",
            JsonObject.of("type", "RuntimeDefault"));

    static DebugProfile named(String name) {
        return Stream.of(values())
                .filter(profile -> Ascii.toLowerCase(profile.name()).equals(name))
                .findFirst()
                .orElseThrow(() -> new BadInputException("unknown profile: " + name));
    }

    /** The container's security context, from the one that it had. */
    JsonObject secured(JsonObject context, boolean isOnNode) {
        return switch (this) {
            case LEGACY -> context;
            case GENERAL -> isOnNode ? context : withCapability(context, "SYS_PTRACE");
            case BASELINE -> JsonObject.EMPTY;
            case RESTRICTED -> RESTRICTIONS;
            case NETADMIN -> withCapability(withCapability(context, "NET_ADMIN"), "NET_RAW");
            case SYSADMIN -> context.with("privileged", true);
        };
    }

    private static JsonObject withCapability(JsonObject context, String name) {
        return context.update(
                "capabilities",
                capabilities ->
                        capabilities.with("add", capabilities.array("add").plus(name)));
    }

    boolean joinsNodeNamespaces() {
        return this != BASELINE && this != RESTRICTED;
    }

    boolean mountsNodeFiles() {
        return joinsNodeNamespaces() && this != NETADMIN;
    }
}
