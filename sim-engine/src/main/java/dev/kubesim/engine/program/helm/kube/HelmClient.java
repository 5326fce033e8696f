package dev.kubesim.engine.program.helm.kube;

import static dev.kubesim.engine.text.GoStrings.quote;

import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.engine.apiserver.ApiRequest;
import dev.kubesim.engine.kernel.Notices;
import dev.kubesim.engine.kubectl.cli.Arguments;
import dev.kubesim.engine.kubectl.cli.GlobalFlags;
import dev.kubesim.engine.kubectl.client.Client;
import dev.kubesim.engine.kubectl.client.Connection;
import dev.kubesim.engine.kubectl.client.Discovery;
import dev.kubesim.engine.kubectl.client.Kubeconfig;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.program.chart.ChartCapabilities;
import dev.kubesim.engine.program.chart.ChartHost;
import dev.kubesim.engine.program.helm.run.HelmCall;
import dev.kubesim.engine.program.helm.run.HelmFailure;
import dev.kubesim.engine.program.helm.run.ProcessChartHost;
import dev.kubesim.engine.text.BadInputException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Helm's way to the API server, as the kubeconfig's user. A refusal is an {@link ApiException}. */
public final class HelmClient {
    private static final String USER_AGENT = "Helm/" + ChartCapabilities.HELM_VERSION.substring(1);
    private static final String UNREACHABLE = "kubernetes cluster unreachable";

    private final HelmCall call;
    private final Set<String> notices = new TreeSet<>();
    private @Nullable Client client;

    public HelmClient(HelmCall call) {
        this.call = call;
    }

    public HelmCall call() {
        return call;
    }

    public Client client() {
        if (client == null) {
            client = HelmFailure.explaining(UNREACHABLE, this::connect);
        }
        return client;
    }

    private Client connect() {
        Arguments flags = call.settings().asKubectlFlags();
        String named = flags.text(GlobalFlags.CONTEXT);
        if (!named.isEmpty()
                && !Kubeconfig.load(call.context(), Kubeconfig.paths(call.context(), flags))
                        .section("context")
                        .has(named)) {
            throw new BadInputException("context " + quote(named) + " does not exist");
        }
        Connection connection = Connection.of(call.context(), flags);
        if (connection.server().isEmpty()) {
            throw new BadInputException(
                    "Get \"http://localhost:8080/version\": dial tcp 127.0.0.1:8080: connect: connection refused");
        }
        try {
            return new Client(call.api(), call.context(), flags, connection, USER_AGENT, this::showWarning);
        } catch (ApiException unknown) {
            throw new BadInputException("the server has asked for the client to provide credentials", unknown);
        }
    }

    /** In klog's words, since that is where client-go sends it. A lab's own notice is shown as one. */
    private void showWarning(String warning) {
        if (warning.startsWith(Notices.PREFIX)) {
            if (notices.add(warning)) {
                call.remark(warning);
            }
            return;
        }
        OffsetDateTime now = Instant.ofEpochMilli(call.context().now()).atOffset(ZoneOffset.UTC);
        call.remark(String.format(
                Locale.ROOT,
                "I%s %7d warnings.go:107] %s",
                DateTimeFormatter.ofPattern("MMdd HH:mm:ss.SSSSSS", Locale.ROOT).format(now),
                call.context().id().pid(),
                quote("Warning: " + warning)));
    }

    public void requireReachable() {
        call.steps().act("reach", this::version);
    }

    private String version() {
        Client connected = client();
        return HelmFailure.explaining(UNREACHABLE, () -> connected.send(connected.request("GET", "/version")))
                .string("gitVersion");
    }

    public JsonObject get(String path) {
        return client().send(client().request("GET", path));
    }

    /** @param container "" for the only one */
    public String log(ObjectKey pod, String container) {
        ApiRequest request = client().request("GET", Client.path(Kinds.POD, pod, "log"));
        return client().encode(
                        client().exchange(container.isEmpty() ? request : request.withQuery("container", container)))
                .text();
    }

    /** It knows the kinds that there are when it is first asked. */
    public Discovery discovery() {
        return new Discovery(this::client);
    }

    /** What templates may ask about the cluster. */
    public ChartCapabilities capabilities() {
        JsonArray found = call.steps()
                .tree("capabilities", () -> JsonArray.of(version(), apiVersions()))
                .asArray();
        return new ChartCapabilities(
                found.get(0).asText(),
                found.get(1).asArray().items().stream().map(Json::asText).toList());
    }

    private Set<String> apiVersions() {
        Set<String> versions = new TreeSet<>();
        for (String version : discovery().groupVersions()) {
            versions.add(version);
            // An aggregated API that is down has no kinds.
            HelmFailure.attempt(() -> get((version.equals("v1") ? "/api/" : "/apis/") + version)
                    .objects("resources")
                    .forEach(resource -> versions.add(version + "/" + resource.string("kind"))));
        }
        return versions;
    }

    /** Where a template may look things up in the cluster. */
    public ChartHost host() {
        Discovery discovery = discovery();
        return new ProcessChartHost(call) {
            @Override
            public JsonObject lookup(String apiVersion, String kind, String namespace, String name) {
                Kind<?> type = discovery
                        .find(apiVersion, kind)
                        .orElseThrow(() -> unknownKind(discovery, apiVersion, kind))
                        .kind();
                if (!name.isEmpty()) {
                    return client().find(Client.path(type, new ObjectKey(namespace, name), ""))
                            .orElse(JsonObject.EMPTY);
                }
                JsonObject list = get(Client.path(type, namespace));
                return list.with("items", Client.itemsOf(type, list));
            }
        };
    }

    private static BadInputException unknownKind(Discovery discovery, String apiVersion, String kind) {
        String described = (apiVersion.contains("/") ? "" : "/") + apiVersion + ", Kind=" + kind;
        return new BadInputException(
                discovery.groupVersions().contains(apiVersion)
                        ? "the server could not find the requested resource"
                        : "unable to get apiresource from unstructured: " + described
                                + ": the server could not find the requested resource");
    }
}
