package dev.kubesim.engine.apiserver.kinds.pod;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.kubesim.engine.apiserver.validation.Field;
import dev.kubesim.engine.apiserver.validation.Format;
import java.util.List;
import java.util.stream.Stream;

/** What a Pod may not set once it names its operating system, and the rules of Windows' options. */
final class OperatingSystemRules {
    private static final String NOT_ON_WINDOWS = "cannot be set for a windows pod";
    private static final List<String> LINUX_POD_CONTEXT =
            List.of("seccompProfile", "fsGroup", "fsGroupChangePolicy", "sysctls");
    private static final List<String> LINUX_POD_IDENTITY =
            List.of("runAsUser", "runAsGroup", "supplementalGroups", "supplementalGroupsPolicy", "seLinuxChangePolicy");
    private static final List<String> LINUX_CONTAINER_CONTEXT = List.of(
            "appArmorProfile",
            "seLinuxOptions",
            "seccompProfile",
            "capabilities",
            "readOnlyRootFilesystem",
            "privileged",
            "allowPrivilegeEscalation",
            "procMount",
            "runAsUser",
            "runAsGroup");

    private OperatingSystemRules() {}

    static void check(Field os, Field spec) {
        if (os.at("name").require()) {
            os.holding(os.at("name").value()).oneOf(List.of("linux", "windows"));
        }
        if (os.at("name").is("linux")) {
            Stream.concat(Stream.of(spec), PodSpecRules.allContainers(spec).stream())
                    .forEach(holder -> holder.at("securityContext")
                            .at("windowsOptions")
                            .forbid("windows options cannot be set for a linux pod"));
        } else if (os.at("name").is("windows")) {
            Field context = spec.at("securityContext");
            forbid(context, List.of("appArmorProfile", "seLinuxOptions"));
            forbid(spec, List.of("hostUsers", "hostPID", "hostIPC"));
            forbid(context, LINUX_POD_CONTEXT);
            forbid(spec, List.of("shareProcessNamespace"));
            forbid(context, LINUX_POD_IDENTITY);
            PodSpecRules.allContainers(spec)
                    .forEach(container -> forbid(container.at("securityContext"), LINUX_CONTAINER_CONTEXT));
        }
    }

    static void windowsOptions(Field options) {
        options.at("gmsaCredentialSpecName").checkIfSet(Format.DNS_SUBDOMAIN);
        Field credentials = options.at("gmsaCredentialSpec");
        if (credentials.isSet() && credentials.isEmpty()) {
            credentials.invalid("gmsaCredentialSpec cannot be an empty string");
        } else if (credentials.size() > 64 * 1024) {
            credentials.invalid("gmsaCredentialSpec size must be under 64 KiB");
        }
        options.at("runAsUserName").ifSet(OperatingSystemRules::userName);
    }

    private static void userName(Field name) {
        List<String> parts = Splitter.on('\\').splitToList(name.text());
        String user = parts.get(parts.size() - 1);
        if (name.isEmpty()) {
            name.invalid("runAsUserName cannot be an empty string");
        } else if (CharMatcher.javaIsoControl().matchesAnyOf(name.text())) {
            name.invalid("runAsUserName cannot contain control characters");
        } else if (parts.size() > 2) {
            name.invalid("runAsUserName cannot contain more than one backslash");
        } else if (user.isEmpty()) {
            name.invalid("runAsUserName's User cannot be empty");
        } else if (user.length() > 104) {
            name.invalid("runAsUserName's User length must not be longer than 104 characters");
        } else if (CharMatcher.anyOf(". ").matchesAllOf(user)) {
            name.invalid("runAsUserName's User cannot contain only periods or spaces");
        } else if (CharMatcher.anyOf("\"/:;|=,+*?<>@[]").matchesAnyOf(user)) {
            name.invalid("runAsUserName's User cannot contain the following characters: \"/\\:;|=,+*?<>@[]");
        }
    }

    private static void forbid(Field holder, List<String> keys) {
        keys.forEach(key -> holder.at(key).forbid(NOT_ON_WINDOWS));
    }
}
