package dev.kubesim.engine.apiserver.admission.podsecurity;

import com.google.common.collect.ImmutableSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The checks that the restricted level adds to the baseline's. */
record RestrictedChecks(Inspection inspection) {
    private static final ImmutableSet<String> VOLUME_FIELDS = ImmutableSet.of(
            "name",
            "configMap",
            "csi",
            "downwardAPI",
            "emptyDir",
            "ephemeral",
            "image",
            "persistentVolumeClaim",
            "projected",
            "secret");

    void run() {
        boolean linux = !inspection.since(25)
                || !inspection.pod().spec().object("os").string("name").equals("windows");
        if (linux && inspection.since(8)) {
            report(
                    "allowPrivilegeEscalation != false",
                    inspection.containersWhere(context -> context.bool("allowPrivilegeEscalation", true)),
                    " must set securityContext.allowPrivilegeEscalation=false");
        }
        if (linux && inspection.since(22)) {
            capabilities();
        }
        inspection.reportUses(
                "restricted volume types",
                "volume",
                inspection.pod().volumes(),
                volume -> volume.keys().stream()
                        .filter(key -> !VOLUME_FIELDS.contains(key))
                        .toList(),
                types -> Inspection.plural("restricted volume type", types) + " " + Inspection.quoted(types));
        runAsNonRoot();
        if (inspection.since(23)) {
            report(
                    "runAsUser=0",
                    inspection.settersWhere(context -> context.integer("runAsUser", -1) == 0),
                    " must not set runAsUser=0");
        }
        if (linux && inspection.since(19) && !BaselineChecks.forbiddenSeccomp(inspection)) {
            requireInPodOrContainers(
                    "seccompProfile", "seccompProfile", ".type to \"RuntimeDefault\" or \"Localhost\"");
        }
    }

    private void report(String reason, String who, String what) {
        if (!who.isEmpty()) {
            inspection.report(reason, who + what);
        }
    }

    private void capabilities() {
        String keepers = inspection.containersWhere(
                context -> !context.object("capabilities").strings("drop").contains("ALL"));
        String detail = Stream.of(
                        keepers.isEmpty() ? "" : keepers + " must set securityContext.capabilities.drop=[\"ALL\"]",
                        BaselineChecks.addedCapabilities(inspection, ImmutableSet.of("NET_BIND_SERVICE")))
                .filter(text -> !text.isEmpty())
                .collect(Collectors.joining("; "));
        report("unrestricted capabilities", detail, "");
    }

    private void runAsNonRoot() {
        String refusers = inspection.settersWhere(context -> !context.bool("runAsNonRoot", true));
        report("runAsNonRoot != true", refusers, " must not set securityContext.runAsNonRoot=false");
        if (refusers.isEmpty()) {
            requireInPodOrContainers("runAsNonRoot != true", "runAsNonRoot", "=true");
        }
    }

    private void requireInPodOrContainers(String reason, String key, String value) {
        String silent = inspection.containersWhere(context -> !context.has(key));
        if (!silent.isEmpty() && !inspection.podContext().has(key)) {
            inspection.report(reason, "pod or " + silent + " must set securityContext." + key + value);
        }
    }
}
