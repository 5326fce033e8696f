package dev.kubesim.engine.apiserver.admission.podsecurity;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import dev.kubesim.engine.model.JsonObject;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The checks of the baseline level, which stop known ways out of a container. */
record BaselineChecks(Inspection inspection) {
    private static final ImmutableSet<String> DEFAULT_CAPABILITIES = ImmutableSet.of(
            "AUDIT_WRITE",
            "CHOWN",
            "DAC_OVERRIDE",
            "FOWNER",
            "FSETID",
            "KILL",
            "MKNOD",
            "NET_BIND_SERVICE",
            "SETFCAP",
            "SETGID",
            "SETPCAP",
            "SETUID",
            "SYS_CHROOT");
    private static final ImmutableSet<String> SELINUX_TYPES =
            ImmutableSet.of("", "container_t", "container_init_t", "container_kvm_t", "container_engine_t");
    /** With the minor version from which each is allowed. */
    private static final ImmutableMap<String, Integer> SAFE_SYSCTLS = ImmutableMap.<String, Integer>builder()
            .put("kernel.shm_rmid_forced", 0)
            .put("net.ipv4.ip_local_port_range", 0)
            .put("net.ipv4.tcp_syncookies", 0)
            .put("net.ipv4.ping_group_range", 0)
            .put("net.ipv4.ip_unprivileged_port_start", 0)
            .put("net.ipv4.ip_local_reserved_ports", 27)
            .put("net.ipv4.tcp_keepalive_time", 29)
            .put("net.ipv4.tcp_fin_timeout", 29)
            .put("net.ipv4.tcp_keepalive_intvl", 29)
            .put("net.ipv4.tcp_keepalive_probes", 29)
            .put("net.ipv4.tcp_rmem", 32)
            .put("net.ipv4.tcp_wmem", 32)
            .buildOrThrow();

    /** The restricted level has stricter forms of three checks, which replace these. */
    void run() {
        boolean restricted = inspection.isRestricted();
        appArmor();
        if (!restricted || !inspection.since(22)) {
            capabilities();
        }
        hostNamespaces();
        if (!restricted) {
            hostPaths();
        }
        hostPorts();
        if (inspection.since(34)) {
            probeHosts();
        }
        mustNotSet("privileged", inspection.containersWhere(context -> context.bool("privileged")), "privileged=true");
        procMount();
        seLinux();
        if (!restricted || !inspection.since(19)) {
            forbiddenSeccomp(inspection);
        }
        sysctls();
        mustNotSet(
                "hostProcess",
                inspection.settersWhere(
                        context -> context.object("windowsOptions").bool("hostProcess")),
                "windowsOptions.hostProcess=true");
    }

    /** Returns whether there was any. */
    static boolean forbiddenSeccomp(Inspection inspection) {
        String setters = inspection.settersWhere(context -> isUnconfined(context, "seccompProfile"));
        if (!setters.isEmpty()) {
            inspection.report(
                    "seccompProfile", setters + " must not set securityContext.seccompProfile.type to \"Unconfined\"");
        }
        return !setters.isEmpty();
    }

    private static boolean isUnconfined(JsonObject context, String profile) {
        return context.object(profile).string("type").equals("Unconfined");
    }

    private void mustNotSet(String reason, String setters, String what) {
        if (!setters.isEmpty()) {
            inspection.report(reason, setters + " must not set securityContext." + what);
        }
    }

    private void appArmor() {
        JsonObject annotations = inspection.pod().annotations();
        List<String> annotated = annotations.keys().stream()
                .filter(key -> key.startsWith("container.apparmor.security.beta.kubernetes.io/")
                        && annotations.string(key).equals("unconfined"))
                .map(key -> key + "=\"unconfined\"")
                .toList();
        String setters = inspection.settersWhere(context -> isUnconfined(context, "appArmorProfile"));
        List<String> values = new ArrayList<>(setters.isEmpty() ? List.of() : List.of("Unconfined"));
        values.addAll(annotated);
        if (!annotated.isEmpty()) {
            setters += (setters.isEmpty() ? "" : " and ") + Inspection.plural("annotation", annotated);
        }
        if (!values.isEmpty()) {
            inspection.report(
                    Inspection.plural("forbidden AppArmor profile", values),
                    setters + " must not set AppArmor profile type to " + Inspection.quoted(values));
        }
    }

    private void capabilities() {
        String detail = addedCapabilities(inspection, DEFAULT_CAPABILITIES);
        if (!detail.isEmpty()) {
            inspection.report("non-default capabilities", detail);
        }
    }

    /** Says who adds capabilities other than these; "" if nobody does. */
    static String addedCapabilities(Inspection inspection, Set<String> allowed) {
        Function<JsonObject, List<String>> added = context -> context.object("capabilities").strings("add").stream()
                .filter(name -> !allowed.contains(name))
                .toList();
        String containers =
                inspection.containersWhere(context -> !added.apply(context).isEmpty());
        return containers.isEmpty()
                ? ""
                : containers + " must not include " + Inspection.quoted(inspection.inContexts(added))
                        + " in securityContext.capabilities.add";
    }

    private void hostNamespaces() {
        String shared = Stream.of("hostNetwork", "hostPID", "hostIPC")
                .filter(inspection.pod().spec()::bool)
                .map(key -> key + "=true")
                .collect(Collectors.joining(", "));
        if (!shared.isEmpty()) {
            inspection.report("host namespaces", shared);
        }
    }

    private void hostPaths() {
        List<JsonObject> volumes = inspection.pod().volumes().stream()
                .filter(volume -> volume.has("hostPath"))
                .toList();
        if (!volumes.isEmpty()) {
            inspection.report("hostPath volumes", Inspection.named("volume", volumes));
        }
    }

    private void hostPorts() {
        inspection.reportUses(
                "hostPort",
                "container",
                inspection.containers(),
                container -> container.objects("ports").stream()
                        .filter(port -> port.integer("hostPort") != 0)
                        .map(port -> port.get("hostPort").asText())
                        .toList(),
                ports -> Inspection.plural("hostPort", ports) + " " + String.join(", ", ports));
    }

    private void probeHosts() {
        inspection.reportUses(
                "probe or lifecycle host",
                "container",
                inspection.containers(),
                BaselineChecks::hostsOf,
                hosts -> Inspection.plural("probe or lifecycle host", hosts) + " " + Inspection.quoted(hosts));
    }

    private static List<String> hostsOf(JsonObject container) {
        return Stream.of(
                        container.object("livenessProbe"),
                        container.object("readinessProbe"),
                        container.object("startupProbe"),
                        container.at("lifecycle", "postStart"),
                        container.at("lifecycle", "preStop"))
                .flatMap(handler -> Stream.of(
                        handler.object("httpGet").string("host"),
                        handler.object("tcpSocket").string("host")))
                .filter(host -> !host.isEmpty())
                .toList();
    }

    private void procMount() {
        mustNotSet(
                "procMount",
                inspection.containersWhere(
                        context -> context.string("procMount").equals("Unmasked")),
                "procMount to \"Unmasked\"");
    }

    private void seLinux() {
        Function<JsonObject, List<String>> types =
                context -> Stream.of(context.object("seLinuxOptions").string("type"))
                        .filter(type -> !SELINUX_TYPES.contains(type))
                        .toList();
        Function<JsonObject, List<String>> identity = context -> Stream.of("user", "role")
                .filter(context.object("seLinuxOptions")::has)
                .toList();
        String setters = inspection.settersWhere(context ->
                !types.apply(context).isEmpty() || !identity.apply(context).isEmpty());
        if (!setters.isEmpty()) {
            SortedSet<String> badTypes = inspection.inContexts(types);
            List<String> parts = new ArrayList<>(
                    badTypes.isEmpty()
                            ? List.of()
                            : List.of(Inspection.plural("type", badTypes) + " " + Inspection.quoted(badTypes)));
            Stream.of("user", "role")
                    .filter(inspection.inContexts(identity)::contains)
                    .forEach(key -> parts.add(key + " may not be set"));
            inspection.report(
                    "seLinuxOptions",
                    setters + " set forbidden securityContext.seLinuxOptions: " + String.join("; ", parts));
        }
    }

    private void sysctls() {
        String unsafe = inspection.podContext().objects("sysctls").stream()
                .map(sysctl -> sysctl.string("name"))
                .filter(name ->
                        !SAFE_SYSCTLS.containsKey(name) || !inspection.since(requireNonNull(SAFE_SYSCTLS.get(name))))
                .collect(Collectors.joining(", "));
        if (!unsafe.isEmpty()) {
            inspection.report("forbidden sysctls", unsafe);
        }
    }
}
