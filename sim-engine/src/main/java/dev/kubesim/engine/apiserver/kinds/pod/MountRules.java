package dev.kubesim.engine.apiserver.kinds.pod;

import com.google.common.base.Splitter;
import dev.kubesim.engine.apiserver.validation.Field;
import dev.kubesim.engine.apiserver.validation.Paths;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonObject;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** The rules of a container's volume mounts and devices. */
final class MountRules {
    private MountRules() {}

    static void check(Field container, Map<String, JsonObject> volumes) {
        Field mounts = container.at("volumeMounts");
        Field devices = container.at("volumeDevices");
        Set<String> paths = new TreeSet<>();
        for (Field mount : mounts.items()) {
            Field name = mount.at("name");
            Field path = mount.at("mountPath");
            name.require();
            if (!volumes.containsKey(name.text())) {
                name.notFound();
            }
            path.require();
            unique(path, paths);
            absentFrom(devices, "name", name, "must not already exist in volumeDevices");
            absentFrom(devices, "devicePath", path, "must not already exist as a path in volumeDevices");
            options(
                    mount,
                    mounts.holding(mount.value()),
                    container.at("securityContext").at("privileged").isTrue());
        }
        devices(devices, mounts, volumes);
    }

    /** Most of these messages leave the mount's index out of the path. */
    private static void options(Field mount, Field unindexed, boolean privileged) {
        Paths.descending(unindexed.at("subPath"));
        if (!mount.at("subPathExpr").isEmpty() && !mount.at("subPath").isEmpty()) {
            mount.at("subPathExpr").invalid("subPathExpr and subPath are mutually exclusive");
        }
        Paths.descending(unindexed.at("subPathExpr"));
        Field propagation = unindexed.at("mountPropagation");
        propagation.oneOfIfSet("Bidirectional", "HostToContainer", "None");
        if (propagation.is("Bidirectional") && !privileged) {
            propagation.forbidden("Bidirectional mount propagation is available only to privileged containers");
        }
        Field recursive = unindexed.at("recursiveReadOnly");
        recursive.oneOfIfSet("Disabled", "Enabled", "IfPossible");
        if (recursive.is("Enabled") || recursive.is("IfPossible")) {
            if (!mount.at("readOnly").isTrue()) {
                recursive.forbidden("may only be specified when readOnly is true");
            }
            if (propagation.isSet() && !propagation.is("None")) {
                recursive.forbidden("may only be specified when mountPropagation is None or not specified");
            }
        }
    }

    private static void devices(Field devices, Field mounts, Map<String, JsonObject> volumes) {
        Set<String> names = new TreeSet<>();
        Set<String> paths = new TreeSet<>();
        for (Field device : devices.items()) {
            Field name = device.at("name");
            Field path = device.at("devicePath");
            name.require();
            unique(name, names);
            JsonObject volume = volumes.get(name.text());
            if (volume == null) {
                name.notFound();
            } else if (!volume.has("persistentVolumeClaim") && !volume.has("ephemeral")) {
                name.invalid("can only use volume source type of PersistentVolumeClaim or Ephemeral for block mode");
            }
            path.require();
            unique(path, paths);
            if (Splitter.on('/').splitToList(path.text()).contains("..")) {
                path.invalid("can not contain backsteps ('..')");
            }
            absentFrom(mounts, "name", name, "must not already exist in volumeMounts");
            absentFrom(mounts, "mountPath", path, "must not already exist as a path in volumeMounts");
        }
    }

    private static void unique(Field field, Set<String> seen) {
        if (!seen.add(field.text())) {
            field.invalid("must be unique");
        }
    }

    private static void absentFrom(Field others, String key, Field field, String detail) {
        for (Json other : others.value().asArray()) {
            if (field.is(other.asObject().string(key))) {
                field.invalid(detail);
                return;
            }
        }
    }
}
