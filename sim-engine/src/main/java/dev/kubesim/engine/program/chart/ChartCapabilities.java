package dev.kubesim.engine.program.chart;

import com.google.common.base.Joiner;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableMap;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.template.GoList;
import dev.kubesim.engine.model.template.GoStruct;
import dev.kubesim.engine.program.sprig.FunctionTable;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.GoStrings;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What templates see as {@code .Capabilities}. */
public record ChartCapabilities(String kubeVersion, List<String> apiVersions) {
    public static final String HELM_VERSION = "v4.2.0";
    public static final String GIT_COMMIT = "06468084e85c244c712834933d25ea232a4c2093";
    public static final String GO_VERSION = "go1.26.3";
    public static final String KUBE_CLIENT_VERSION = "v1.36";

    private static final String KUBE_VERSION = "common.KubeVersion";
    private static final String VERSION_SET = "common.VersionSet";
    private static final Pattern NUMBERS = Pattern.compile("\\s*v?([0-9]{1,9}(?:\\.[0-9]{1,9}){0,9}).*");

    /** When no cluster is asked: those of helm's own Kubernetes library. */
    public static ChartCapabilities clientOnly() {
        return new ChartCapabilities(KUBE_CLIENT_VERSION + ".0", ClientLibrary.apiVersions());
    }

    /** For {@code --kube-version}. */
    public ChartCapabilities withKubeVersion(String version) {
        Matcher numbers = NUMBERS.matcher(version);
        if (!numbers.matches()) {
            throw new BadInputException("could not parse " + GoStrings.quote(version) + " as version");
        } else if (!numbers.group(1).contains(".")) {
            throw new BadInputException("illegal version string " + GoStrings.quote(version));
        }
        return new ChartCapabilities(version.startsWith("v") ? version : "v" + version, apiVersions);
    }

    /** For {@code --api-versions}. */
    public ChartCapabilities plus(List<String> more) {
        return new ChartCapabilities(
                kubeVersion, Stream.concat(apiVersions.stream(), more.stream()).toList());
    }

    /** Without what a vendor adds: "v1.33.4-gke.1" is "v1.33.4". */
    String plainVersion() {
        return NUMBERS.matcher(kubeVersion).replaceFirst("v$1");
    }

    String number(int position) {
        return Splitter.on('.').splitToList(plainVersion().substring(1) + ".0").get(position);
    }

    GoStruct forTemplates() {
        ImmutableMap<String, Object> numbers =
                ImmutableMap.of("Version", kubeVersion, "Major", number(0), "Minor", number(1));
        GoStruct kubernetes = new GoStruct(
                KUBE_VERSION,
                numbers,
                "{" + String.join(" ", kubeVersion, plainVersion(), number(0), number(1)) + "}",
                plainVersion(),
                JsonObject.copyOf(numbers));
        ImmutableMap<String, Object> build = ImmutableMap.of(
                "Version",
                HELM_VERSION,
                "GitCommit",
                GIT_COMMIT,
                "GitTreeState",
                "clean",
                "GoVersion",
                GO_VERSION,
                "KubeClientVersion",
                KUBE_CLIENT_VERSION);
        GoStruct helm = new GoStruct(
                "version.BuildInfo",
                build,
                "{" + Joiner.on(' ').join(build.values()) + "}",
                JsonObject.of(
                        "version",
                        HELM_VERSION,
                        "git_commit",
                        GIT_COMMIT,
                        "git_tree_state",
                        "clean",
                        "go_version",
                        GO_VERSION,
                        "kube_client_version",
                        KUBE_CLIENT_VERSION));
        String text = "{" + kubernetes.text() + " [" + String.join(" ", apiVersions) + "] " + helm.text() + "}";
        return new GoStruct(
                "*common.Capabilities",
                ImmutableMap.of(
                        "KubeVersion",
                        kubernetes,
                        "APIVersions",
                        GoList.of(apiVersions, VERSION_SET),
                        "HelmVersion",
                        helm),
                "&" + text,
                text,
                JsonObject.of(
                        "KubeVersion", kubernetes.json(), "APIVersions", apiVersions, "HelmVersion", helm.json()));
    }

    static void addMethods(FunctionTable table) {
        table.addMethod(KUBE_VERSION, "GitVersion", "", call -> ((GoStruct) call.receiver()).field("Version"));
        table.addMethod(KUBE_VERSION, "String", "", call -> ((GoStruct) call.receiver()).printed());
        table.addMethod(VERSION_SET, "Has", "string", call -> {
            List<Object> versions = ((GoList) call.receiver()).items();
            call.budget().charge(10L * versions.size());
            return versions.contains(call.string(0));
        });
    }
}
