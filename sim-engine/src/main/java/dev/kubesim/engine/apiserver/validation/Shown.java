package dev.kubesim.engine.apiserver.validation;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.kubesim.engine.apiserver.schema.BuiltInApi;
import dev.kubesim.engine.apiserver.schema.Schema;
import dev.kubesim.engine.apiserver.schema.Struct;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonBoolean;
import dev.kubesim.engine.model.JsonNull;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.JsonText;
import dev.kubesim.engine.model.Trees;
import dev.kubesim.engine.text.UnifiedDiff;
import dev.kubesim.engine.text.Work;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Values as Kubernetes' messages show them. That is Go's encoding of the server's internal structures, whose fields are
 * capitalised and never left out. A type is named as in "core.v1.Toleration".
 */
public final class Shown {
    private static final String META = "io.k8s.apimachinery.pkg.apis.meta.v1.";
    private static final Pattern INITIALISM =
            Pattern.compile("(api|aws|csi|dns|fc|fs|gce|gmsa|grpc|http|ip|iscsi|nfs|os|rbd|se|tcp|tty|uid)(?![a-z])|.");

    /** By the field's name, or by its type's and its own. */
    private static final ImmutableMap<String, String> IRREGULAR_NAMES = ImmutableMap.<String, String>builder()
            .put("cephfs", "CephFS")
            .put("storageos", "StorageOS")
            .put("pdName", "PDName")
            .put("iqn", "IQN")
            .put("chapAuthDiscovery", "DiscoveryCHAPAuth")
            .put("chapAuthSession", "SessionCHAPAuth")
            .put("wwids", "WWIDs")
            .put("diskURI", "DataDiskURI")
            .put("sslEnabled", "SSLEnabled")
            .put("GlusterfsVolumeSource.endpoints", "EndpointsName")
            .put("RBDVolumeSource.monitors", "CephMonitors")
            .put("RBDVolumeSource.image", "RBDImage")
            .put("RBDVolumeSource.pool", "RBDPool")
            .put("RBDVolumeSource.user", "RadosUser")
            .buildOrThrow();

    /** Inside the server, these belong to a Pod's security context. */
    private static final List<String> HOST_FIELDS =
            List.of("hostNetwork", "hostPID", "hostIPC", "shareProcessNamespace", "hostUsers");

    private static final Schema POD_SPEC = type("core.v1.PodSpec");

    /** The types whose internal fields are not those of the API in the same order. */
    private static final ImmutableMap<String, String> LAYOUTS =
            ImmutableMap.of("PodSpec", """
            volumes initContainers containers ephemeralContainers restartPolicy terminationGracePeriodSeconds
            activeDeadlineSeconds dnsPolicy nodeSelector serviceAccountName automountServiceAccountToken nodeName
            securityContext imagePullSecrets hostname subdomain setHostnameAsFQDN affinity schedulerName tolerations
            hostAliases priorityClassName priority preemptionPolicy dnsConfig readinessGates runtimeClassName overhead
            enableServiceLinks topologySpreadConstraints os schedulingGates resourceClaims resources hostnameOverride""", "Volume", """
            name hostPath emptyDir gcePersistentDisk awsElasticBlockStore gitRepo secret nfs iscsi glusterfs
            persistentVolumeClaim rbd quobyte flexVolume cinder cephfs flocker downwardAPI fc azureFile configMap
            vsphereVolume azureDisk photonPersistentDisk projected portworxVolume scaleIO storageos csi ephemeral image""", "PodSecurityContext", """
            hostNetwork hostPID hostIPC shareProcessNamespace hostUsers seLinuxOptions windowsOptions runAsUser
            runAsGroup runAsNonRoot supplementalGroups supplementalGroupsPolicy fsGroup fsGroupChangePolicy sysctls
            seccompProfile appArmorProfile seLinuxChangePolicy""");

    private final boolean indented;

    private Shown(boolean indented) {
        this.indented = indented;
    }

    /** A list is shown as a list of the type. */
    public static String internal(Json value, String type) {
        return new Shown(false).show(value, type(type));
    }

    /** One of the types that all API groups share, such as "LabelSelector". These keep their JSON names. */
    public static String shared(Json value, String type) {
        return new Shown(false).show(value, BuiltInApi.type(META + type));
    }

    public static String selector(Field selector) {
        return shared(selector.value(), "LabelSelector");
    }

    /** The hunks of a unified diff, with which Kubernetes follows a refusal to change a spec. */
    public static String difference(JsonObject before, JsonObject after, String type, Work work) {
        Trees.charge(work, JsonArray.of(before, after), 3000, 30);
        Shown lines = new Shown(true);
        String diff = UnifiedDiff.of(
                "", lines.show(before, type(type)) + "\n", "", lines.show(after, type(type)) + "\n", work);
        return diff.substring(Math.max(0, diff.indexOf("@@")));
    }

    private static Schema type(String name) {
        return BuiltInApi.type("io.k8s.api." + name);
    }

    private String show(Json value, Schema schema) {
        if (value instanceof JsonArray items) {
            Schema item = schema.shape() == Schema.Shape.LIST ? schema.element() : schema;
            return enclose("[", Lists.transform(items.items(), each -> show(each, item)), "]");
        } else if (value instanceof JsonObject object && schema.shape() == Schema.Shape.STRUCT) {
            return enclose(
                    "{",
                    members(
                            schema.struct().shortName().equals("PodSpec") ? withHostFieldsMoved(object) : object,
                            schema.struct()),
                    "}");
        }
        return JsonText.indented(value, indented ? " " : "");
    }

    private List<String> members(JsonObject object, Struct struct) {
        boolean shared = struct.name().startsWith(META);
        String layout = LAYOUTS.get(struct.shortName());
        List<String> names = layout == null
                ? struct.fields().stream().map(field -> field.name()).toList()
                : Splitter.on(CharMatcher.whitespace()).splitToList(layout);
        List<String> members = new ArrayList<>();
        for (String name : names) {
            var field = requireNonNull((struct.field(name) == null ? POD_SPEC.struct() : struct).field(name));
            Json given = object.get(name);
            if (name.equals("metadata")) {
                members.addAll(members(given.asObject(), field.schema().struct()));
            } else if (!shared || object.has(name)) {
                members.add("\"" + (shared ? name : goName(struct, name)) + (indented ? "\": " : "\":")
                        + show(given.isNull() && !field.isPointer() ? zero(field.schema()) : given, field.schema()));
            }
        }
        return members;
    }

    private String enclose(String open, List<String> parts, String close) {
        if (!indented || parts.isEmpty()) {
            return open + String.join(",", parts) + close;
        }
        return open + ("\n" + String.join(",\n", parts)).replace("\n", "\n ") + "\n" + close;
    }

    private static JsonObject withHostFieldsMoved(JsonObject spec) {
        return spec.update(
                "securityContext", context -> context.withAll(JsonObject.copyOf(Maps.toMap(HOST_FIELDS, spec::get))));
    }

    private static Json zero(Schema schema) {
        return switch (schema.shape()) {
            case STRUCT -> JsonObject.EMPTY;
            case STRING -> Json.of("");
            case BOOLEAN -> JsonBoolean.FALSE;
            case INT32, INT64, DOUBLE, INT_OR_STRING -> Json.of(0);
            case QUANTITY -> Json.of("0");
            default -> JsonNull.NULL;
        };
    }

    private static String goName(Struct struct, String name) {
        String regular = INITIALISM.matcher(name).replaceFirst(start -> Ascii.toUpperCase(start.group()));
        return IRREGULAR_NAMES.getOrDefault(
                struct.shortName() + "." + name, IRREGULAR_NAMES.getOrDefault(name, regular));
    }
}
