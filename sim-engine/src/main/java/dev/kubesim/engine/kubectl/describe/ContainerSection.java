package dev.kubesim.engine.kubectl.describe;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import dev.kubesim.engine.apiserver.tables.Cells;
import dev.kubesim.engine.model.Container;
import dev.kubesim.engine.model.ContainerState;
import dev.kubesim.engine.model.ContainerStatus;
import dev.kubesim.engine.model.JsonObject;
import java.util.Comparator;
import java.util.List;

/** One container, in a Pod or a template. */
final class ContainerSection {
    private ContainerSection() {}

    /** The status and the Pod's metadata are empty for a template. */
    static void write(Container container, ContainerStatus status, JsonObject podMetadata, Description out) {
        JsonObject json = container.json();
        if (status.isReported()) {
            out.field("Container ID", status.containerId());
        }
        out.field("Image", container.image());
        if (status.isReported()) {
            out.field("Image ID", status.imageId());
        }
        ports("Port", "containerPort", container, out);
        ports("Host Port", "hostPort", container, out);
        seccomp(json, out);
        words("Command", json.strings("command"), out);
        words("Args", json.strings("args"), out);
        if (status.isReported()) {
            status(status, out);
        }
        resources(json.object("resources"), out);
        probe("Liveness", json.object("livenessProbe"), out);
        probe("Readiness", json.object("readinessProbe"), out);
        probe("Startup", json.object("startupProbe"), out);
        EnvironmentSection.write(container, podMetadata, out);
        mounts(json, out);
    }

    static void seccomp(JsonObject holder, Description out) {
        JsonObject profile = holder.at("securityContext", "seccompProfile");
        out.optional("SeccompProfile", profile.get("type"))
                .optional("LocalhostProfile", profile.get("localhostProfile"));
    }

    static void resources(JsonObject resources, Description out) {
        if (!resources.object("limits").isEmpty()) {
            resources.object("limits").forEach(out.section("Limits")::field);
        }
        if (!resources.object("requests").isEmpty()) {
            resources.object("requests").forEach(out.section("Requests")::field);
        }
    }

    private static void ports(String title, String field, Container container, Description out) {
        List<String> ports = Lists.transform(
                container.ports(),
                port -> port.integer(field) + "/" + port.string("protocol")
                        + (port.has("name") ? " (" + port.string("name") + ")" : ""));
        out.field(ports.size() > 1 ? title + "s" : title, Cells.orNone(String.join(", ", ports)));
    }

    private static void words(String title, List<String> words, Description out) {
        if (!words.isEmpty()) {
            Description section = out.section(title);
            words.forEach(word -> Splitter.on('\n').split(word).forEach(section::row));
        }
    }

    private static void status(ContainerStatus status, Description out) {
        state("State", status.state(), out);
        if (status.lastState().termination().isPresent()) {
            state("Last State", status.lastState(), out);
        }
        out.field("Ready", Description.titleCase(status.isReady())).field("Restart Count", status.restartCount());
    }

    private static void state(String title, ContainerState state, Description out) {
        if (state.isRunning()) {
            out.field(title, "Running").nested().time("Started", state.runningSinceMillis());
        } else if (state.termination().isPresent()) {
            ContainerState.Terminated end = state.termination().get();
            out.field(title, "Terminated")
                    .nested()
                    .optional("Reason", end.reason())
                    .optional("Message", end.message())
                    .field("Exit Code", end.exitCode())
                    .optional("Signal", end.signal() > 0 ? end.signal() : "")
                    .field("Started", Description.timeText(end.startedAtMillis()))
                    .field("Finished", Description.timeText(end.finishedAtMillis()));
        } else {
            out.field(title, "Waiting").nested().optional("Reason", state.waitingReason());
        }
    }

    private static void probe(String title, JsonObject probe, Description out) {
        if (!probe.isEmpty()) {
            out.field(
                    title,
                    action(probe) + " delay=" + probe.integer("initialDelaySeconds") + "s timeout="
                            + probe.integer("timeoutSeconds")
                            + "s period=" + probe.integer("periodSeconds") + "s #success="
                            + probe.integer("successThreshold")
                            + " #failure=" + probe.integer("failureThreshold"));
        }
    }

    private static String action(JsonObject probe) {
        if (probe.has("exec")) {
            return "exec " + Description.slice(probe.object("exec").strings("command"));
        } else if (probe.has("httpGet")) {
            JsonObject get = probe.object("httpGet");
            String path = get.string("path").replace("?", "%3F");
            return "http-get " + Ascii.toLowerCase(get.string("scheme")) + "://" + address(get)
                    + (path.isEmpty() || path.startsWith("/") ? "" : "/") + path;
        } else if (probe.has("tcpSocket")) {
            return "tcp-socket " + address(probe.object("tcpSocket"));
        } else if (probe.has("grpc")) {
            return "grpc <pod>:" + probe.object("grpc").integer("port") + " "
                    + probe.object("grpc").string("service");
        }
        return "unknown";
    }

    private static String address(JsonObject action) {
        return action.string("host") + ":" + action.get("port").asText();
    }

    private static void mounts(JsonObject container, Description out) {
        Description section = out.line(container.has("volumeMounts") ? "Mounts:" : "Mounts:\t" + Cells.NONE)
                .nested();
        container.objects("volumeMounts").stream()
                .sorted(Comparator.comparing(mount -> mount.string("mountPath")))
                .forEach(mount -> {
                    String subPath = mount.has("subPath") ? ",path=\"" + mount.string("subPath") + "\"" : "";
                    section.row(mount.string("mountPath") + " from " + mount.string("name") + " ("
                            + (mount.bool("readOnly") ? "ro" : "rw") + subPath + ")");
                });
        if (container.has("volumeDevices")) {
            Description devices = out.section("Devices");
            container
                    .objects("volumeDevices")
                    .forEach(device -> devices.row(device.string("devicePath") + " from " + device.string("name")));
        }
    }
}
