package dev.kubesim.engine.kubectl.describe;

import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Resource;

/** Describes a RoleBinding or a ClusterRoleBinding. */
final class RoleBindingDescriber implements Describer {
    @Override
    public void describe(Resource binding, Description out, Lookup lookup) {
        JsonObject role = binding.json().object("roleRef");
        out.field("Name", binding.name())
                .metadata(binding)
                .section("Role")
                .field("Kind", role.get("kind"))
                .field("Name", role.get("name"));
        Description table = out.section("Subjects").header("Kind", "Name", "Namespace");
        binding.json()
                .objects("subjects")
                .forEach(subject -> table.row(subject.get("kind"), subject.get("name"), subject.get("namespace")));
    }

    @Override
    public boolean showsEvents() {
        return false;
    }
}
