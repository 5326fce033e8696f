package dev.kubesim.engine.apiserver.kinds.access;

import dev.kubesim.engine.apiserver.rules.Write;
import dev.kubesim.engine.apiserver.validation.Defaults;
import dev.kubesim.engine.apiserver.validation.Field;
import dev.kubesim.engine.apiserver.validation.Format;
import dev.kubesim.engine.apiserver.validation.KindRules;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import java.util.List;

/** The rules of a RoleBinding or a ClusterRoleBinding. */
public final class BindingStrategy extends KindRules {
    private static final String GROUP = Kinds.ROLE.group();

    public BindingStrategy() {
        super(Format.PATH_SEGMENT);
    }

    @Override
    public JsonObject defaults(JsonObject binding) {
        return binding.update("roleRef", reference -> Defaults.text(reference, "apiGroup", GROUP))
                .updateEach(
                        "subjects",
                        subject -> List.of("User", "Group").contains(subject.string("kind"))
                                ? Defaults.text(subject, "apiGroup", GROUP)
                                : subject);
    }

    @Override
    public boolean createsOnUpdate() {
        return true;
    }

    @Override
    protected void check(Field root, Write write) {
        boolean namespaced = write.kind().isNamespaced();
        Field role = root.at("roleRef");
        role.at("apiGroup").oneOf(List.of(GROUP));
        role.at("kind").oneOf(namespaced ? List.of("Role", "ClusterRole") : List.of("ClusterRole"));
        role.at("name").require(Format.PATH_SEGMENT);
        root.at("subjects").items().forEach(subject -> subject(subject, namespaced));
    }

    @Override
    protected void checkUpdate(Field root, JsonObject old, Write write) {
        JsonObject role = root.at("roleRef").object();
        if (!role.equals(old.object("roleRef"))) {
            root.at("roleRef").invalidStructure("rbac.v1.RoleRef", "cannot change roleRef");
        }
    }

    private static void subject(Field subject, boolean namespaced) {
        subject.at("name").require();
        switch (subject.at("kind").text()) {
            case "ServiceAccount" -> {
                subject.at("name").checkUnlessEmpty(Format.DNS_SUBDOMAIN);
                subject.at("apiGroup").oneOf(List.of(""));
                if (!namespaced) {
                    subject.at("namespace").require();
                }
            }
            case "User", "Group" -> subject.at("apiGroup").oneOf(List.of(GROUP));
            default -> subject.at("kind").unsupported(List.of("ServiceAccount", "User", "Group"));
        }
    }
}
