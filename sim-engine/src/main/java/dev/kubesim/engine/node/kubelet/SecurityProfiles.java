package dev.kubesim.engine.node.kubelet;

import dev.kubesim.engine.kernel.Notices;
import dev.kubesim.engine.model.JsonObject;
import java.util.Optional;

/** Finds the seccomp and AppArmor profiles that a container asks of its node, and fails as containerd does. */
final class SecurityProfiles {
    private static final String SECCOMP_FOLDER = "/var/lib/kubelet/seccomp/";

    private final Notices notices;

    SecurityProfiles(Notices notices) {
        this.notices = notices;
    }

    /** A privileged container is not confined by seccomp. No node has an AppArmor profile of its own. */
    void check(PodContainer container, JsonObject security) throws Blocked {
        JsonObject appArmor = security.object("appArmorProfile");
        if (appArmor.string("type").equals("Localhost")) {
            throw new Blocked(
                    "CreateContainerError",
                    "failed to get container spec opts: failed to generate apparmor spec opts: apparmor profile not found "
                            + appArmor.string("localhostProfile"));
        }
        Optional<String> missing =
                security.bool("privileged") ? Optional.empty() : missingSeccompProfile(container.pass(), security);
        if (missing.isPresent()) {
            throw new Blocked("CreateContainerError", "failed to create containerd container: " + missing.get());
        }
    }

    private Optional<String> missingSeccompProfile(PodPass pass, JsonObject security) {
        JsonObject profile = security.object("seccompProfile");
        if (!profile.string("type").equals("Localhost")) {
            return Optional.empty();
        }
        String path = SECCOMP_FOLDER + profile.string("localhostProfile");
        if (pass.kubelet.disk().find(path).isPresent()) {
            notices.on(pass.pod, "the rules of a seccomp profile are not simulated, so every system call is allowed");
            return Optional.empty();
        }
        return Optional.of(
                "cannot load seccomp profile \"" + path + "\": open " + path + ": no such file or directory");
    }
}
