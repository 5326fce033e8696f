package dev.kubesim.engine.node.kubelet;

import com.google.common.collect.ImmutableSet;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.shell.process.SettingValues;
import java.util.Optional;
import java.util.stream.Stream;

/** The kernel parameters that a kubelet lets a Pod set (pkg/kubelet/sysctl). */
final class Sysctls {
    private static final ImmutableSet<String> SAFE = ImmutableSet.of(
            "kernel.shm_rmid_forced",
            "net.ipv4.ip_local_port_range",
            "net.ipv4.ip_local_reserved_ports",
            "net.ipv4.ip_unprivileged_port_start",
            "net.ipv4.ping_group_range",
            "net.ipv4.tcp_fin_timeout",
            "net.ipv4.tcp_keepalive_intvl",
            "net.ipv4.tcp_keepalive_probes",
            "net.ipv4.tcp_keepalive_time",
            "net.ipv4.tcp_rmem",
            "net.ipv4.tcp_syncookies",
            "net.ipv4.tcp_wmem");

    private Sysctls() {}

    static Optional<Obstacle> refusal(Pod pod) {
        return of(pod).map(Sysctls::nameOf)
                .filter(name -> !SAFE.contains(name))
                .findFirst()
                .map(name -> new Obstacle("SysctlForbidden", "forbidden sysctl: \"" + name + "\" not allowlisted"));
    }

    static Optional<String> invalidValue(Pod pod) {
        return of(pod).filter(sysctl -> SAFE.contains(nameOf(sysctl))
                        && !sysctl.string("value").isEmpty()
                        && !SettingValues.isValid(nameOf(sysctl), sysctl.string("value")))
                .findFirst()
                .map(sysctl -> "write /proc/sys/" + nameOf(sysctl).replace('.', '/') + ": invalid argument");
    }

    private static Stream<JsonObject> of(Pod pod) {
        return pod.spec().object("securityContext").objects("sysctls").stream();
    }

    private static String nameOf(JsonObject sysctl) {
        return sysctl.string("name").replace('/', '.');
    }
}
