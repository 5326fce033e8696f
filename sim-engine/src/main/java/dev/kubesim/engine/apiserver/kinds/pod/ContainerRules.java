package dev.kubesim.engine.apiserver.kinds.pod;

import com.google.common.collect.ImmutableSet;
import dev.kubesim.engine.apiserver.validation.Field;
import dev.kubesim.engine.apiserver.validation.Format;
import dev.kubesim.engine.apiserver.validation.Ports;
import dev.kubesim.engine.model.JsonObject;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** The rules of the containers of one Pod's spec. */
final class ContainerRules {
    private static final String NOT_FOR_INIT = "may not be set for init containers without restartPolicy=Always";
    private static final List<String> NOT_FOR_EPHEMERAL = List.of(
            "ports",
            "resources",
            "resizePolicy",
            "restartPolicy",
            "livenessProbe",
            "readinessProbe",
            "startupProbe",
            "lifecycle");

    private final Field spec;
    private final Map<String, JsonObject> volumes;
    private final Set<String> claims;
    private final Set<String> names = new TreeSet<>();

    ContainerRules(Field spec, Map<String, JsonObject> volumes, Set<String> claims) {
        this.spec = spec;
        this.volumes = volumes;
        this.claims = claims;
    }

    void checkAll() {
        Field containers = spec.at("containers");
        containers.require();
        for (Field container : containers.items()) {
            common(container);
            container.at("name").unique(names);
            ProbeRules.checkAll(container, gracePeriod());
        }
        hostPorts(containers.items());
        spec.at("initContainers").items().forEach(this::init);
        ImmutableSet<String> targets = ImmutableSet.copyOf(names);
        spec.at("ephemeralContainers").items().forEach(container -> ephemeral(container, targets));
    }

    private long gracePeriod() {
        return spec.at("terminationGracePeriodSeconds").number();
    }

    private void init(Field container) {
        common(container);

        if (!container.at("name").isEmpty() || names.contains("")) {
            container.at("name").unique(names);
        }
        hostPorts(List.of(container));
        if (container.at("restartPolicy").is("Always")) {
            ProbeRules.checkAll(container, gracePeriod());
            return;
        }
        for (String key : List.of("lifecycle", "livenessProbe", "readinessProbe", "startupProbe")) {
            container.at(key).forbid(NOT_FOR_INIT);
        }
    }

    private void ephemeral(Field container, Set<String> targets) {
        common(container);
        noSurroundingSpace(container.at("image"));
        container.at("name").unique(names);
        Field target = container.at("targetContainerName");
        if (!target.isEmpty() && !targets.contains(target.text())) {
            target.notFound();
        }
        NOT_FOR_EPHEMERAL.stream()
                .map(container::at)
                .filter(field -> !field.isEmpty())
                .forEach(field -> field.forbidden("cannot be set for an Ephemeral Container"));
        for (Field mount : container.at("volumeMounts").items()) {
            mount.at("subPath").forbid("cannot be set for an Ephemeral Container");
            mount.at("subPathExpr").forbid("cannot be set for an Ephemeral Container");
        }
    }

    static void noSurroundingSpace(Field image) {
        if (!image.text().equals(image.text().strip())) {
            image.invalid("must not have leading or trailing whitespace");
        }
    }

    private void common(Field container) {
        container.at("name").require(Format.DNS_LABEL);
        container.at("image").require();
        container.at("terminationMessagePolicy").requireOneOf("File", "FallbackToLogsOnError");
        ports(container.at("ports"));
        container.at("env").items().forEach(EnvironmentRules::variable);
        container.at("envFrom").items().forEach(source -> EnvironmentRules.source(source, container.at("envFrom")));
        MountRules.check(container, volumes);
        container.at("imagePullPolicy").requireOneOf("Always", "IfNotPresent", "Never");
        ResourceRules.container(container.at("resources"), claims);
        resizePolicies(container.at("resizePolicy"));
        container
                .at("securityContext")
                .ifSet(context -> SecurityRules.container(context, spec.object().bool("hostUsers", true)));
    }

    private static void ports(Field ports) {
        Set<String> portNames = new TreeSet<>();
        for (Field port : ports.items()) {
            Field name = port.at("name");
            name.checkUnlessEmpty(Format.PORT_NAME);
            if (!name.isEmpty() && Format.PORT_NAME.accepts(name.text())) {
                name.unique(portNames);
            }
            if (port.at("containerPort").number() == 0) {
                port.at("containerPort").required();
            } else {
                Ports.number(port.at("containerPort"));
            }
            if (port.at("hostPort").number() != 0) {
                Ports.number(port.at("hostPort"));
            }
            Ports.protocol(port.at("protocol"));
        }
    }

    private static void hostPorts(List<Field> runningTogether) {
        Set<String> taken = new TreeSet<>();
        for (Field container : runningTogether) {
            for (Field port : container.at("ports").items()) {
                Field hostPort = port.at("hostPort");
                if (hostPort.number() != 0) {
                    hostPort.holding(port.at("protocol").text() + "/"
                                    + port.at("hostIP").text() + "/" + hostPort.number())
                            .unique(taken);
                }
            }
        }
    }

    private void resizePolicies(Field policies) {
        Set<String> resources = new TreeSet<>();
        for (int index = 0; index < policies.size(); index++) {
            JsonObject policy = policies.item(index).object();
            String restart = policy.string("restartPolicy");
            policies.item(index).holding(policy.string("resourceName")).unique(resources);
            policies.holding(policy.string("resourceName")).requireOneOf("cpu", "memory");
            policies.holding(restart).requireOneOf("NotRequired", "RestartContainer");
            if (spec.at("restartPolicy").is("Never") && !restart.equals("NotRequired")) {
                policies.invalid(restart, "must be 'NotRequired' when `restartPolicy` is 'Never'");
            }
        }
    }
}
