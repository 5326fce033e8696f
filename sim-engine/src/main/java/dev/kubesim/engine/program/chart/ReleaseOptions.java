package dev.kubesim.engine.program.chart;

import dev.kubesim.engine.model.template.GoInteger;
import dev.kubesim.engine.model.template.GoMap;

/** What templates see as {@code .Release}. Revision 0 is for lint, which neither installs nor upgrades. */
public record ReleaseOptions(String name, String namespace, int revision, boolean isUpgrade) {
    GoMap forTemplates() {
        return GoMap.empty()
                .put("Name", name)
                .put("Namespace", namespace)
                .put("IsUpgrade", isUpgrade)
                .put("IsInstall", !isUpgrade && revision > 0)
                .put("Revision", GoInteger.of(revision))
                .put("Service", "Helm");
    }
}
