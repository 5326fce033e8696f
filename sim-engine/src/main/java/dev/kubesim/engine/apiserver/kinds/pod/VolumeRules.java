package dev.kubesim.engine.apiserver.kinds.pod;

import dev.kubesim.engine.apiserver.validation.Field;
import dev.kubesim.engine.apiserver.validation.Format;
import dev.kubesim.engine.apiserver.validation.Metadata;
import dev.kubesim.engine.apiserver.validation.Paths;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Quantity;
import dev.kubesim.engine.text.GoStrings;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** The rules of a Pod's volumes, and of the sources that the kubelet itself fills. */
final class VolumeRules {
    /** In the order in which Kubernetes looks for them. */
    private static final List<String> SOURCES = List.of(
            "emptyDir",
            "hostPath",
            "gitRepo",
            "gcePersistentDisk",
            "awsElasticBlockStore",
            "secret",
            "nfs",
            "iscsi",
            "glusterfs",
            "flocker",
            "persistentVolumeClaim",
            "rbd",
            "cinder",
            "cephfs",
            "quobyte",
            "downwardAPI",
            "fc",
            "flexVolume",
            "configMap",
            "azureFile",
            "vsphereVolume",
            "photonPersistentDisk",
            "portworxVolume",
            "azureDisk",
            "storageos",
            "projected",
            "scaleIO",
            "csi",
            "ephemeral");

    private static final int MIN_TOKEN_SECONDS = 600;

    private VolumeRules() {}

    /** Returns the valid volumes by name: a mount of any other is reported as not found. A template's podName is "". */
    static Map<String, JsonObject> check(Field volumes, String podName) {
        Map<String, JsonObject> valid = new TreeMap<>();
        for (Field volume : volumes.items()) {
            int errorsBefore = volume.errorCount();
            Field name = volume.at("name");
            StorageSources.exactlyOne(volume, SOURCES, source -> source(source, name));
            if (volume.has("ephemeral") && !podName.isEmpty() && !name.isEmpty()) {
                String claim = podName + "-" + name.text();
                Format.DNS_SUBDOMAIN
                        .problems(claim)
                        .forEach(problem -> name.invalid("PVC name " + GoStrings.quote(claim) + ": " + problem));
            }
            name.require(Format.DNS_LABEL);
            if (valid.containsKey(name.text())) {
                name.duplicate();
            }
            if (volume.errorCount() == errorsBefore) {
                valid.put(name.text(), volume.object());
            }
        }
        return valid;
    }

    private static void source(Field source, Field volumeName) {
        switch (source.key()) {
            case "emptyDir" -> {
                if (Quantity.from(source.at("sizeLimit").value()).signum() < 0) {
                    source.at("sizeLimit").forbidden("SizeLimit field must be a valid resource quantity");
                }
            }
            case "gitRepo" -> {
                source.at("repository").require();
                Paths.descending(source.at("directory"));
            }
            case "secret", "configMap" -> {
                source.at(source.key().equals("secret") ? "secretName" : "name").require();
                fileMode(source.at("defaultMode"));
                source.at("items").items().forEach(VolumeRules::keyToPath);
            }
            case "downwardAPI" -> {
                fileMode(source.at("defaultMode"));
                source.at("items").items().forEach(item -> downwardFile(source.holding(item.value())));
            }
            case "persistentVolumeClaim" -> source.at("claimName").require();
            case "projected" -> projected(source);
            case "ephemeral" -> ephemeral(source.at("volumeClaimTemplate"));
            case "csi" -> {
                StorageSources.driverName(source.at("driver"));
                source.at("nodePublishSecretRef").ifSet(secret -> {
                    if (secret.at("name").require()) {
                        source.at("name").holding(secret.at("name").value()).check(Format.DNS_SUBDOMAIN);
                    }
                });
            }
            default -> StorageSources.check(source, volumeName, false);
        }
    }

    private static void ephemeral(Field template) {
        if (template.requireSet("")) {
            Metadata.onlyLabelsAndAnnotations(template.at("metadata"));
            ClaimSpecRules.check(template.at("spec"));
        }
    }

    private static void fileMode(Field mode) {
        mode.between(0, 511, "must be a number between 0 and 0777 (octal), both inclusive");
    }

    private static void keyToPath(Field item) {
        item.at("key").require();
        item.at("path").require();
        Paths.inVolume(item.at("path"));
        fileMode(item.at("mode"));
    }

    private static void downwardFile(Field file) {
        file.at("path").require();
        Paths.inVolume(file.at("path"));
        if (file.has("fieldRef")) {
            EnvironmentRules.fieldReference(file.at("fieldRef"), true);
            if (file.has("resourceFieldRef")) {
                file.invalid("resource", "fieldRef and resourceFieldRef can not be specified simultaneously");
            }
        } else if (file.has("resourceFieldRef")) {
            EnvironmentRules.resourceReference(file.at("resourceFieldRef"), true);
        } else {
            file.required("one of fieldRef and resourceFieldRef is required");
        }
        fileMode(file.at("mode"));
    }

    private static void projected(Field projected) {
        fileMode(projected.at("defaultMode"));
        Set<String> paths = new TreeSet<>();
        for (Field source : projected.at("sources").items()) {
            for (String type : List.of("secret", "configMap")) {
                source.at(type).ifSet(reference -> reference.at("name").require());
                for (Field item : source.at(type).at("items").items()) {
                    keyToPath(item);
                    claimPath(
                            item,
                            paths,
                            projected.holding(source.at(type).at("name").text()));
                }
            }
            for (Field item : source.at("downwardAPI").at("items").items()) {
                downwardFile(source.at("downwardAPI").holding(item.value()));
                claimPath(item, paths, projected.holding(item.at("path").text()));
            }
            source.at("serviceAccountToken").ifSet(token -> {
                token.at("expirationSeconds")
                        .atLeast(MIN_TOKEN_SECONDS, "may not specify a duration less than 10 minutes");
                token.at("expirationSeconds")
                        .between(Long.MIN_VALUE, 1L << 32, "may not specify a duration larger than 2^32 seconds");
                Field path = projected.holding(token.value()).at("path");
                path.require();
                Paths.inVolume(path);
            });
            if (source.size() > 1) {
                source.forbidden("may not specify more than 1 volume type per source");
            }
        }
    }

    private static void claimPath(Field item, Set<String> paths, Field blamed) {
        if (!item.at("path").isEmpty() && !paths.add(item.at("path").text())) {
            blamed.invalid("conflicting duplicate paths");
        }
    }
}
