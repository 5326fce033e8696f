package dev.kubesim.engine.node.kubelet;

import com.google.common.base.CharMatcher;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.shell.files.FileException;
import dev.kubesim.engine.text.Texts;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Gives Pods their sandboxes: an address, a host name, the resolver's files, and their devices. */
final class Sandboxes {
    private static final String CLUSTER_DNS = "10.96.0.10";
    private static final String CLUSTER_DOMAIN = "cluster.local";
    private static final int MAX_HOSTNAME_LENGTH = 63;

    private final Fleet fleet;
    private ClaimPreparer preparer = ClaimPreparer.NONE;

    Sandboxes(Fleet fleet) {
        this.fleet = fleet;
    }

    void prepareClaimsWith(ClaimPreparer drivers) {
        preparer = drivers;
    }

    void prepareClaims(PodPass pass) throws Blocked {
        if (pass.pod.spec().array("resourceClaims").isEmpty()) {
            return;
        }
        PreparedClaims claims = preparer.prepare(pass.pod);
        if (!claims.problem().isEmpty()) {
            throw notPrepared(claims.problem());
        }
        pass.worker.claims = claims;
        try {
            claims.nodeFiles()
                    .forEach((path, text) -> fleet.runtime.storage().writeOnNode(pass.node.name, path, text.asText()));
        } catch (FileException refusal) {
            throw notPrepared(refusal.getMessage());
        }
    }

    private static Blocked notPrepared(@Nullable String cause) {
        return new Blocked("FailedPrepareDynamicResources", "Failed to prepare dynamic resources: " + cause);
    }

    void create(PodPass pass) {
        if (pass.sandbox().isPresent()) {
            pass.record("", "Normal", "SandboxChanged", "Pod sandbox changed, it will be killed and re-created.");
        }
        boolean hostNetwork = pass.pod.spec().bool("hostNetwork");
        fleet.runtime.runSandbox(pass.pod, hostNetwork ? pass.node.ip : takeAddress(pass.node), hostname(pass.pod));
    }

    void stop(PodPass pass) {
        pass.sandbox().ifPresent(sandbox -> {
            pass.callRuntime("StopPodSandbox", pass.pod.name());
            fleet.runtime.stopSandbox(sandbox);
        });
        PreparedClaims claims = pass.worker.claims;
        pass.worker.claims = null;
        if (claims != null) {
            claims.nodeFiles().keys().stream()
                    .filter(path -> fleet.workersOn(pass.node).stream()
                            .noneMatch(other -> other.claims != null
                                    && other.claims.nodeFiles().has(path)))
                    .forEach(path -> fleet.runtime.storage().removeFromNode(pass.node.name, path));
        }
    }

    /** A range has more addresses than its node may have Pods, but force-deleted Pods linger for a moment. */
    private String takeAddress(NodeAgent node) {
        for (int tried = 0; tried < node.podRange.size(); tried++) {
            node.lastPodOffset = node.podRange.offsetAfter(node.lastPodOffset);
            if (fleet.runtime
                    .sandboxAt(node.podRange.address(node.lastPodOffset))
                    .isEmpty()) {
                break;
            }
        }
        return node.podRange.address(node.lastPodOffset);
    }

    private static String hostname(Pod pod) {
        if (pod.spec().bool("hostNetwork")) {
            return pod.nodeName();
        }
        return pod.spec().bool("setHostnameAsFQDN") ? qualifiedName(pod) : shortName(pod);
    }

    private static String shortName(Pod pod) {
        String name = pod.spec().string("hostname", pod.name());
        return CharMatcher.anyOf("-.").trimTrailingFrom(Texts.truncate(name, MAX_HOSTNAME_LENGTH, ""));
    }

    private static String qualifiedName(Pod pod) {
        String subdomain = pod.spec().string("subdomain");
        return shortName(pod)
                + (subdomain.isEmpty() ? "" : "." + subdomain + "." + pod.namespace() + ".svc." + CLUSTER_DOMAIN);
    }

    /** pkg/kubelet/kubelet_pods.go, managedHostsFileContent. */
    static String hostsFile(Pod pod, String ip) {
        StringBuilder text = new StringBuilder("# Kubernetes-managed hosts file.\n127.0.0.1\tlocalhost\n")
                .append("::1\tlocalhost ip6-localhost ip6-loopback\n")
                .append(ip)
                .append(pod.spec().has("subdomain") ? "\t" + qualifiedName(pod) : "")
                .append('\t')
                .append(pod.spec().bool("hostNetwork") ? pod.nodeName() : shortName(pod))
                .append('\n');
        List<JsonObject> aliases = pod.spec().objects("hostAliases");
        text.append(aliases.isEmpty() ? "" : "\n# Entries added by HostAliases.\n");
        aliases.forEach(
                alias -> text.append(alias.string("ip") + "\t" + String.join("\t", alias.strings("hostnames")) + "\n"));
        return text.toString();
    }

    /** pkg/kubelet/network/dns. A node's own resolver knows no name of the cluster's. */
    static String resolverFile(Pod pod) {
        String policy = pod.spec().string("dnsPolicy");
        Set<String> servers = new LinkedHashSet<>();
        Set<String> searches = new LinkedHashSet<>();
        Map<String, String> options = new LinkedHashMap<>();
        if (policy.equals("ClusterFirstWithHostNet")
                || (policy.equals("ClusterFirst") && !pod.spec().bool("hostNetwork"))) {
            servers.add(CLUSTER_DNS);
            searches.addAll(
                    List.of(pod.namespace() + ".svc." + CLUSTER_DOMAIN, "svc." + CLUSTER_DOMAIN, CLUSTER_DOMAIN));
            options.put("ndots", "ndots:5");
        } else if (!policy.equals("None")) {
            servers.add("192.168.0.1");
        }
        JsonObject extra = pod.spec().object("dnsConfig");
        servers.addAll(extra.strings("nameservers"));
        searches.addAll(extra.strings("searches"));
        for (JsonObject option : extra.objects("options")) {
            options.put(
                    option.string("name"),
                    option.string("name") + (option.has("value") ? ":" + option.string("value") : ""));
        }
        return (searches.isEmpty() ? "" : "search " + String.join(" ", searches) + "\n")
                + servers.stream().map(server -> "nameserver " + server + "\n").collect(Collectors.joining())
                + (options.isEmpty() ? "" : "options " + String.join(" ", options.values()) + "\n");
    }
}
