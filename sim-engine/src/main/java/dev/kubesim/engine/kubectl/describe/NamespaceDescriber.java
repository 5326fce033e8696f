package dev.kubesim.engine.kubectl.describe;

import com.google.common.collect.Lists;
import dev.kubesim.engine.model.Condition;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.Resource;
import java.util.List;

/** Describes a Namespace with its quotas and limit ranges. */
final class NamespaceDescriber implements Describer {
    @Override
    public void describe(Resource namespace, Description out, Lookup lookup) {
        out.identity(namespace)
                .metadata(namespace)
                .field("Status", namespace.status().get("phase"));
        if (!namespace.conditions().isEmpty()) {
            conditions(namespace, out);
        }
        List<JsonObject> quotas = lookup.list(Kinds.RESOURCE_QUOTA, namespace.name(), "", "");
        out.line("").line(quotas.isEmpty() ? "No resource quota." : "Resource Quotas");
        for (Resource quota : Lists.transform(quotas, Resource::new)) {
            ResourceQuotaDescriber.usage(quota, out.nested().field("Name", quota.name()), "* ", "---");
        }
        List<JsonObject> ranges = lookup.list(Kinds.LIMIT_RANGE, namespace.name(), "", "");
        out.line("").line(ranges.isEmpty() ? "No LimitRange resource." : "Resource Limits");
        if (!ranges.isEmpty()) {
            LimitRangeDescriber.limits(ranges, out.indentedBy(" "));
        }
    }

    static void conditions(Resource object, Description out) {
        Description table =
                out.section("Conditions").header("Type", "Status", "LastTransitionTime", "Reason", "Message");
        for (Condition condition : object.conditions()) {
            table.row(
                    condition.type(),
                    condition.status(),
                    Description.timeText(condition.json().time("lastTransitionTime")),
                    condition.reason(),
                    condition.message());
        }
    }

    @Override
    public boolean showsEvents() {
        return false;
    }
}
