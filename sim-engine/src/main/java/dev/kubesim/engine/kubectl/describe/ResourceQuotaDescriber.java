package dev.kubesim.engine.kubectl.describe;

import com.google.common.collect.ImmutableMap;
import dev.kubesim.engine.model.Quantity;
import dev.kubesim.engine.model.Resource;
import java.util.List;

/** Describes a ResourceQuota. */
final class ResourceQuotaDescriber implements Describer {
    private static final ImmutableMap<String, String> SCOPES = ImmutableMap.of(
            "Terminating",
                    "Matches all pods that have an active deadline. These pods have a limited lifespan on a node before being actively terminated by the system.",
            "NotTerminating",
                    "Matches all pods that do not have an active deadline. These pods usually include long running pods whose container command is not expected to terminate.",
            "BestEffort",
                    "Matches all pods that do not have resource requirements set. These pods have a best effort quality of service.",
            "NotBestEffort",
                    "Matches all pods that have at least one resource requirement set. These pods have a burstable or guaranteed quality of service.");

    @Override
    public void describe(Resource quota, Description out, Lookup lookup) {
        usage(quota, out.identity(quota), " * ", "----");
    }

    /** kubectl's bullets and underlines differ between a quota and a namespace. */
    static void usage(Resource quota, Description out, String bullet, String underline) {
        List<String> scopes = quota.spec().strings("scopes").stream().sorted().toList();
        out.optional("Scopes", String.join(", ", scopes));
        scopes.stream().filter(SCOPES::containsKey).forEach(scope -> out.line(bullet + SCOPES.get(scope)));
        out.row("Resource", "Used", "Hard").row("--------", underline, underline);
        quota.status().object("hard").forEach((name, hard) -> {
            Quantity used = Quantity.from(quota.status().object("used").get(name));
            out.row(name, Quantity.of(used.amount(), Quantity.from(hard).format()), hard);
        });
    }

    @Override
    public boolean showsEvents() {
        return false;
    }
}
