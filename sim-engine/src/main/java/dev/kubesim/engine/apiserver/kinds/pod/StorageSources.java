package dev.kubesim.engine.apiserver.kinds.pod;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.ImmutableMap;
import dev.kubesim.engine.apiserver.validation.Field;
import dev.kubesim.engine.apiserver.validation.Format;
import dev.kubesim.engine.apiserver.validation.Paths;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The rules of the volume sources that name outside storage, which Pods and PersistentVolumes share. */
public final class StorageSources {
    /** The fields that a source cannot do without, in the order in which they are reported. */
    private static final ImmutableListMultimap<String, String> REQUIRED =
            ImmutableListMultimap.<String, String>builder()
                    .putAll("hostPath", "path")
                    .putAll("local", "path")
                    .putAll("gcePersistentDisk", "pdName")
                    .putAll("awsElasticBlockStore", "volumeID")
                    .putAll("nfs", "server", "path")
                    .putAll("iscsi", "targetPortal", "iqn")
                    .putAll("glusterfs", "endpoints", "path")
                    .putAll("rbd", "monitors", "image")
                    .putAll("cinder", "volumeID")
                    .putAll("cephfs", "monitors")
                    .putAll("flexVolume", "driver")
                    .putAll("azureFile", "secretName", "shareName")
                    .putAll("azureDisk", "diskName", "diskURI")
                    .putAll("vsphereVolume", "volumePath")
                    .putAll("photonPersistentDisk", "pdID")
                    .putAll("portworxVolume", "volumeID")
                    .putAll("scaleIO", "gateway", "system", "volumeName")
                    .putAll("storageos", "volumeName")
                    .build();

    private static final List<String> HOST_PATH_TYPES = List.of(
            "", "BlockDevice", "CharDevice", "Directory", "DirectoryOrCreate", "File", "FileOrCreate", "Socket");
    private static final Pattern ISCSI_NAME = Pattern.compile(
            "iqn\\.\\d{4}-\\d{2}\\.[\\p{Alnum}.-]+:[^,;*&$|\\s]+|eui.\\p{Alnum}{16}|naa.\\p{Alnum}{32}");

    /** As Kubernetes names them when they are one source too many. */
    private static final ImmutableMap<String, String> MISSPELT =
            ImmutableMap.of("cephfs", "cephFS", "downwardAPI", "downwarAPI");

    private StorageSources() {}

    /** Checks the first source that is set, and refuses any other. */
    public static void exactlyOne(Field holder, List<String> types, Consumer<Field> check) {
        boolean found = false;
        for (String type : types) {
            if (holder.has(type) && found) {
                holder.at(type, MISSPELT.getOrDefault(type, type)).forbidden("may not specify more than 1 volume type");
            } else if (holder.has(type)) {
                found = true;
                check.accept(holder.at(type, type.equals("gcePersistentDisk") ? "persistentDisk" : type));
            }
        }
        if (!found) {
            holder.required("must specify a volume type");
        }
    }

    public static void check(Field source, Field volumeName, boolean persistent) {
        String type = source.key().equals("persistentDisk") ? "gcePersistentDisk" : source.key();
        REQUIRED.get(type).forEach(key -> source.at(key).require());
        switch (type) {
            case "hostPath", "local" -> {
                if (!source.at("path").isEmpty()) {
                    Paths.noBacksteps(source.at("path"));
                    source.at("type").oneOf(HOST_PATH_TYPES);
                }
            }
            case "nfs" -> {
                if (!source.at("path").text().startsWith("/")) {
                    source.at("path").invalid("must be an absolute path");
                }
            }
            case "gcePersistentDisk", "awsElasticBlockStore" ->
                source.at("partition").between(0, 255, "must be between 1 and 255, inclusive");
            case "iscsi" -> iscsi(source, volumeName, persistent);
            case "fc" -> fibreChannel(source);
            case "flocker" -> flocker(source);
            case "quobyte" -> quobyte(source);
            case "azureDisk" -> azureDisk(source);
            case "flexVolume" -> source.at("options").entries().forEach(StorageSources::flexOption);
            case "cinder" -> secretReference(source.at("secretRef"), persistent);
            case "storageos" -> {
                source.at("volumeName").checkUnlessEmpty(Format.DNS_LABEL);
                source.at("volumeNamespace").checkUnlessEmpty(Format.DNS_LABEL);
                secretReference(source.at("secretRef"), persistent);
            }
            default -> {}
        }
    }

    public static void driverName(Field driver) {
        driver.require();
        driver.atMostBytes(63);
        Format.DNS_SUBDOMAIN.problems(driver.text().toLowerCase(Locale.ROOT)).forEach(driver::invalid);
    }

    private static void secretReference(Field secret, boolean persistent) {
        if (secret.isSet()) {
            secret.at("name").require();
            if (persistent) {
                secret.at("namespace").require();
            }
        }
    }

    private static void iscsi(Field source, Field volumeName, boolean persistent) {
        iscsiName(source.at("iqn"), persistent);
        source.at("lun").between(0, 255);
        if (source.at("chapAuthDiscovery").isTrue()
                || source.at("chapAuthSession").isTrue()) {
            source.at("secretRef").requireSet("");
        }
        iscsiName(source.at("initiatorName", "initiatorname"), persistent);
        if (source.has("initiatorName")
                && volumeName.size() + 1 + source.at("targetPortal").size() > 64) {
            volumeName.invalid(
                    "Total length of <volume name>:<iscsi.targetPortal> must be under 64 characters if iscsi.initiatorName is specified.");
        }
    }

    private static void iscsiName(Field name, boolean persistent) {
        if (!name.isEmpty() && !ISCSI_NAME.matcher(name.text()).matches()) {
            boolean knownScheme = Stream.of("iqn", "eui", "naa").anyMatch(name.text()::startsWith);
            name.invalid(
                    knownScheme || persistent
                            ? "must be valid format"
                            : "must be valid format starting with iqn, eui, or naa");
        }
    }

    private static void fibreChannel(Field source) {
        Field targets = source.at("targetWWNs");
        if (source.at("wwids").isEmpty()) {
            targets.require("must specify either targetWWNs or wwids, but not both");
        } else if (!targets.isEmpty()) {
            targets.invalid("targetWWNs and wwids can not be specified simultaneously");
        }
        if (!targets.isEmpty() && source.at("lun").requireSet("lun is required if targetWWNs is specified")) {
            source.at("lun").between(0, 255);
        }
    }

    private static void flocker(Field source) {
        Field name = source.at("datasetName");
        if (name.isEmpty() && source.at("datasetUUID").isEmpty()) {
            source.required("one of datasetName and datasetUUID is required");
        } else if (!name.isEmpty() && !source.at("datasetUUID").isEmpty()) {
            source.invalid("resource", "datasetName and datasetUUID can not be specified simultaneously");
        }
        if (name.text().contains("/")) {
            name.invalid("must not contain '/'");
        }
    }

    private static void quobyte(Field source) {
        String form = "must be a host:port pair or multiple pairs separated by commas";
        Field registry = source.at("registry");
        if (registry.require(form) && source.at("tenant").size() > 64) {
            source.at("tenant").required("must be a UUID and may not exceed a length of 64 characters");
        } else if (!registry.isEmpty()
                && !Splitter.on(',')
                        .splitToStream(registry.text())
                        .allMatch(pair -> pair.matches("([^:]*|\\[.*]):[^:]*"))) {
            registry.invalid(form);
        }
        source.at("volume").require();
    }

    private static void azureDisk(Field source) {
        source.at("cachingMode").oneOfIfSet("None", "ReadOnly", "ReadWrite");
        source.at("kind").oneOfIfSet("Dedicated", "Managed", "Shared");
        Field uri = source.at("diskURI");
        if (source.at("kind").is("Managed") && !uri.text().startsWith("/subscriptions/")) {
            uri.unsupported(List.of(
                    "/subscriptions/{sub-id}/resourcegroups/{group-name}/providers/microsoft.compute/disks/{disk-id}"));
        } else if (!source.at("kind").is("Managed") && !uri.text().startsWith("https://")) {
            uri.unsupported(List.of("https://{account-name}.blob.core.windows.net/{container-name}/{disk-name}.vhd"));
        }
    }

    private static void flexOption(Field option) {
        String domain = "." + Splitter.on('/').splitToList(option.key()).get(0).toLowerCase(Locale.ROOT);
        if (domain.endsWith(".kubernetes.io") || domain.endsWith(".k8s.io")) {
            option.invalid(option.key(), "kubernetes.io and k8s.io namespaces are reserved");
        }
    }
}
