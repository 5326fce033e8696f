package dev.kubesim.engine.apiserver.kinds.pod;

import dev.kubesim.engine.apiserver.validation.Field;
import dev.kubesim.engine.apiserver.validation.Paths;
import dev.kubesim.engine.model.JsonNull;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The rules of security contexts and of the host's namespaces. */
final class SecurityRules {
    private static final String SYSCTL_PART = "[a-z0-9]([-_a-z0-9]*[a-z0-9])?";
    private static final Pattern SYSCTL = Pattern.compile("^(" + SYSCTL_PART + "[\\./])*" + SYSCTL_PART + "$");
    private static final String NOT_WITHOUT_HOST_USERS = "when `hostUsers` is false";

    private SecurityRules() {}

    static void pod(Field spec) {
        Field context = spec.at("securityContext");
        List.of("fsGroup", "runAsUser", "runAsGroup").forEach(key -> identifier(context.at(key)));
        context.at("supplementalGroups").items().forEach(SecurityRules::identifier);
        if (spec.at("shareProcessNamespace").isTrue() && spec.at("hostPID").isTrue()) {
            context.pretendChild("shareProcessNamespace", JsonNull.NULL)
                    .invalid(true, "ShareProcessNamespace and HostPID cannot both be enabled");
        }
        sysctls(context.at("sysctls"), spec);
        context.at("fsGroupChangePolicy").oneOfIfSet("Always", "OnRootMismatch");
        context.at("seccompProfile").ifSet(SecurityRules::seccomp);
        context.at("windowsOptions").ifSet(OperatingSystemRules::windowsOptions);
        context.at("appArmorProfile").ifSet(SecurityRules::appArmor);
        context.at("supplementalGroupsPolicy").oneOfIfSet("Merge", "Strict");
        context.at("seLinuxChangePolicy").oneOfIfSet("Recursive");
    }

    static void container(Field context, boolean hostUsers) {
        identifier(context.at("runAsUser"));
        identifier(context.at("runAsGroup"));
        Field procMount = context.at("procMount");
        procMount.oneOfIfSet("Default", "Unmasked");
        if (hostUsers && procMount.is("Unmasked")) {
            procMount.invalid("`hostUsers` must be false to use `Unmasked`");
        }
        context.at("seccompProfile").ifSet(SecurityRules::seccomp);
        if (!context.object().bool("allowPrivilegeEscalation", true)) {
            if (context.at("privileged").isTrue()) {
                context.invalidStructure(
                        "core.v1.SecurityContext",
                        "cannot set `allowPrivilegeEscalation` to false and `privileged` to true");
            }
            if (context.at("capabilities").at("add").texts().contains("CAP_SYS_ADMIN")) {
                context.invalidStructure(
                        "core.v1.SecurityContext",
                        "cannot set `allowPrivilegeEscalation` to false and `capabilities.Add` CAP_SYS_ADMIN");
            }
        }
        context.at("windowsOptions").ifSet(OperatingSystemRules::windowsOptions);
        context.at("appArmorProfile").ifSet(SecurityRules::appArmor);
    }

    static void hostUsers(Field spec) {
        if (spec.object().bool("hostUsers", true)) {
            return;
        }
        Stream.of(spec.at("hostNetwork"), spec.at("hostPID", "HostPID"), spec.at("hostIPC", "HostIPC"))
                .filter(Field::isTrue)
                .forEach(shared -> shared.forbidden(NOT_WITHOUT_HOST_USERS));
        PodSpecRules.allContainers(spec)
                .forEach(container -> container.at("volumeDevices").forbid(NOT_WITHOUT_HOST_USERS));
    }

    /** Windows' host processes: all of a Pod's containers are such, or none. */
    static void hostProcess(Field spec) {
        Field ofPod = spec.at("securityContext").at("windowsOptions").at("hostProcess");
        List<Field> containers = PodSpecRules.allContainers(spec);
        int hostProcesses = 0;
        for (Field container : containers) {
            Field own = container.at("securityContext").at("windowsOptions").at("hostProcess");
            if (own.isSet() && ofPod.isSet() && own.isTrue() != ofPod.isTrue()) {
                own.invalid("pod hostProcess value must be identical if both are specified, was " + ofPod.isTrue());
            }
            hostProcesses += (own.isSet() ? own : ofPod).isTrue() ? 1 : 0;
        }
        if (hostProcesses > 0 && hostProcesses != containers.size()) {
            spec.invalid(
                    "",
                    "If pod contains any hostProcess containers then all containers must be HostProcess containers");
        }
        if (hostProcesses > 0 && !spec.at("hostNetwork").isTrue()) {
            spec.at("hostNetwork")
                    .invalid(false, "hostNetwork must be true if pod contains any hostProcess containers");
        }
    }

    private static void identifier(Field id) {
        id.between(0, Integer.MAX_VALUE);
    }

    private static void sysctls(Field sysctls, Field spec) {
        Set<String> names = new TreeSet<>();
        for (Field sysctl : sysctls.items()) {
            Field name = sysctl.at("name");
            if (name.size() > 253
                    || (name.require() && !SYSCTL.matcher(name.text()).matches())) {
                name.invalid("must have at most 253 characters and match regex " + SYSCTL);
            } else if (!name.isEmpty()) {
                name.unique(names);
            }
            String dotted = name.text().replace('/', '.');
            if (spec.at("hostNetwork").isTrue() && dotted.startsWith("net.")) {
                name.invalid("may not be specified when 'hostNetwork' is true");
            } else if (spec.at("hostIPC").isTrue()
                    && Stream.of("kernel.sem", "kernel.shm", "kernel.msg", "fs.mqueue.")
                            .anyMatch(dotted::startsWith)) {
                name.invalid("may not be specified when 'hostIPC' is true");
            }
        }
    }

    private static void seccomp(Field profile) {
        Field type = profile.at("type");
        Field file = profile.at("localhostProfile");
        if (type.require("type is required when seccompProfile is set")) {
            type.oneOf(List.of("Localhost", "RuntimeDefault", "Unconfined"));
        }
        if (type.is("Localhost") && file.requireSet("must be set when seccomp type is Localhost")) {
            Paths.descending(file);
        } else if (file.isSet()) {
            file.holding(profile.value())
                    .invalidStructure("core.v1.SeccompProfile", "can only be set when seccomp type is Localhost");
        }
    }

    private static void appArmor(Field profile) {
        Field name = profile.at("localhostProfile");
        switch (profile.at("type").text()) {
            case "Localhost" -> {
                if (!name.text().equals(name.text().strip())) {
                    name.invalid("must not be padded with whitespace");
                }
                name.require("must be set when AppArmor type is Localhost");
                name.atMostBytes(4095);
            }
            case "RuntimeDefault", "Unconfined" ->
                name.ifSet(given -> given.invalid("can only be set when AppArmor type is Localhost"));
            case "" -> profile.at("type").required("type is required when appArmorProfile is set");
            default -> profile.at("type").unsupported(List.of("Localhost", "RuntimeDefault", "Unconfined"));
        }
    }
}
