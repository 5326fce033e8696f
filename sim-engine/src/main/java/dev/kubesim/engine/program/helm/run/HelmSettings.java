package dev.kubesim.engine.program.helm.run;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import com.google.common.primitives.Doubles;
import com.google.common.primitives.Ints;
import dev.kubesim.engine.kubectl.cli.Arguments;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.kubectl.cli.GlobalFlags;
import dev.kubesim.engine.kubectl.client.Connection;
import dev.kubesim.engine.program.sprig.PathFunctions;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Strconv;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** What the flags of every command, and the variables behind them, say. */
public final class HelmSettings {
    public static final Flag HELP = Flag.bool("help,h", "Show the command's help.");
    private static final Flag NAMESPACE = Flag.text("namespace,n", "The namespace of the release.");
    private static final Flag KUBECONFIG = Flag.text("kubeconfig", "The kubeconfig, instead of ~/.kube/config.");
    private static final Flag CONTEXT = Flag.text("kube-context", "The context to use, instead of the current one.");
    private static final Flag TOKEN = Flag.text("kube-token", "A bearer token to sign in with.");
    private static final Flag AS_USER = Flag.text("kube-as-user", "A user to act as.");
    private static final Flag AS_GROUP = Flag.repeated("kube-as-group", "A group to act as a member of.");
    private static final Flag SERVER = Flag.text("kube-apiserver", "The API server's address.");
    private static final Flag AUTHORITY = Flag.text("kube-ca-file", "The authority that vouches for the API server.");
    private static final Flag SERVER_NAME = Flag.text("kube-tls-server-name", "The name in its certificate.");
    private static final Flag INSECURE = Flag.bool("kube-insecure-skip-tls-verify", "Do not check its certificate.");
    private static final Flag DEBUG = Flag.bool("debug", "Also show values, hooks and manifests, even invalid ones.");
    private static final Flag REGISTRY_CONFIG = Flag.text("registry-config", "The file of registries' passwords.");
    private static final Flag REPOSITORY_CONFIG = Flag.text("repository-config", "The file that lists repositories.");
    private static final Flag REPOSITORY_CACHE = Flag.text("repository-cache", "The folder for their indexes.");
    private static final Flag CONTENT_CACHE = Flag.text("content-cache", "The folder for downloaded charts.");
    private static final Flag BURST_LIMIT = Flag.number("burst-limit", 100, "How many requests may go at once.");
    private static final Flag QPS = Flag.text("qps", "How many requests may go in a second.");
    private static final Flag COLOR = Flag.text("color", "When to use colours: never, auto or always.");
    private static final Flag COLOUR = Flag.text("colour", "The same as --color.");

    public static final List<Flag> FLAGS = List.of(
            HELP,
            NAMESPACE,
            KUBECONFIG,
            CONTEXT,
            TOKEN,
            AS_USER,
            AS_GROUP,
            SERVER,
            AUTHORITY,
            SERVER_NAME,
            INSECURE,
            DEBUG,
            REGISTRY_CONFIG,
            REPOSITORY_CONFIG,
            REPOSITORY_CACHE,
            CONTENT_CACHE,
            BURST_LIMIT,
            QPS,
            COLOR,
            COLOUR,
            Flag.lacking("v,v", "helm's requests are not logged"));

    private static final ImmutableSet<String> COLOR_MODES = ImmutableSet.of("never", "auto", "always");
    private static final int USUAL_HISTORY = 10;

    private final Context context;
    private final Arguments arguments;
    private @Nullable String namespace;

    HelmSettings(Context context, Arguments arguments) {
        this.context = context;
        this.arguments = arguments;
    }

    /** What kubectl would be told, to go to the same place as the same user. */
    public Arguments asKubectlFlags() {
        List<String> words = new ArrayList<>();
        BiConsumer<String, String> add = (name, value) -> {
            if (!value.isEmpty()) {
                words.add("--" + name + "=" + value);
            }
        };
        add.accept("namespace", setting(NAMESPACE, "HELM_NAMESPACE", ""));
        add.accept("kubeconfig", arguments.text(KUBECONFIG));
        add.accept("context", setting(CONTEXT, "HELM_KUBECONTEXT", ""));
        add.accept("token", setting(TOKEN, "HELM_KUBETOKEN", ""));
        add.accept("as", setting(AS_USER, "HELM_KUBEASUSER", ""));
        groups().forEach(group -> add.accept("as-group", group));
        add.accept("server", setting(SERVER, "HELM_KUBEAPISERVER", ""));
        add.accept("certificate-authority", setting(AUTHORITY, "HELM_KUBECAFILE", ""));
        add.accept("tls-server-name", setting(SERVER_NAME, "HELM_KUBETLS_SERVER_NAME", ""));
        add.accept("insecure-skip-tls-verify", isOn(INSECURE, "HELM_KUBEINSECURE_SKIP_TLS_VERIFY") ? "true" : "");
        return Arguments.parse(words, GlobalFlags.ALL);
    }

    /** A command that needs no cluster works with a broken kubeconfig too. */
    public String namespace() {
        if (namespace == null) {
            String named = setting(NAMESPACE, "HELM_NAMESPACE", "");
            try {
                namespace = named.isEmpty()
                        ? Connection.of(context, asKubectlFlags()).namespace()
                        : named;
            } catch (BadInputException broken) {
                namespace = "default";
            }
        }
        return namespace;
    }

    public boolean isDebugging() {
        return isOn(DEBUG, "HELM_DEBUG");
    }

    public String repositoryConfig() {
        return setting(REPOSITORY_CONFIG, "HELM_REPOSITORY_CONFIG", configHome() + "/repositories.yaml");
    }

    public String repositoryCache() {
        return setting(REPOSITORY_CACHE, "HELM_REPOSITORY_CACHE", cacheHome() + "/repository");
    }

    public String dataHome() {
        return home("DATA", ".local/share");
    }

    public String driver() {
        return variable("HELM_DRIVER", "");
    }

    public int maxHistory() {
        return requireNonNullElse(Ints.tryParse(variable("HELM_MAX_HISTORY", "")), USUAL_HISTORY);
    }

    public String colorMode() {
        String preset = variable("NO_COLOR", "").isEmpty() ? Ascii.toLowerCase(variable("HELM_COLOR", "")) : "never";
        Flag flag = arguments.has(COLOUR) ? COLOUR : COLOR;
        return arguments.has(flag) ? arguments.text(flag) : COLOR_MODES.contains(preset) ? preset : "auto";
    }

    public boolean hasValidColorMode() {
        return COLOR_MODES.contains(colorMode());
    }

    /** @param code of an ANSI colour or attribute */
    public String painted(String text, int code) {
        boolean isOn = colorMode().equals("always")
                || (colorMode().equals("auto")
                        && context.screen().isPresent()
                        && !variable("TERM", "").equals("dumb"));
        return isOn ? "\033[" + code + "m" + text + (code == 1 ? "\033[22m" : "\033[0m") : text;
    }

    /** What {@code helm env} shows. */
    public SortedMap<String, String> variables() {
        SortedMap<String, String> all = new TreeMap<>();
        all.put("HELM_BIN", context.calledAs());
        all.put("HELM_CACHE_HOME", cacheHome());
        all.put("HELM_CONFIG_HOME", configHome());
        all.put("HELM_DATA_HOME", dataHome());
        all.put("HELM_DEBUG", Boolean.toString(isDebugging()));
        all.put("HELM_PLUGINS", variable("HELM_PLUGINS", dataHome() + "/plugins"));
        all.put("HELM_REPOSITORY_CACHE", repositoryCache());
        all.put("HELM_REPOSITORY_CONFIG", repositoryConfig());
        all.put("HELM_NAMESPACE", namespace());
        all.put("HELM_MAX_HISTORY", Integer.toString(maxHistory()));
        all.put("HELM_KUBEASGROUPS", String.join(",", groups()));
        double rate = requireNonNullElse(Doubles.tryParse(setting(QPS, "HELM_QPS", "")), 0.0);
        all.put("HELM_QPS", String.format(Locale.ROOT, "%.2f", rate));
        String insecure = "HELM_KUBEINSECURE_SKIP_TLS_VERIFY";
        all.put(insecure, Boolean.toString(isOn(INSECURE, insecure)));
        ImmutableMap.of(
                        "HELM_KUBECONTEXT", CONTEXT,
                        "HELM_KUBETOKEN", TOKEN,
                        "HELM_KUBEASUSER", AS_USER,
                        "HELM_KUBEAPISERVER", SERVER,
                        "HELM_KUBECAFILE", AUTHORITY,
                        "HELM_KUBETLS_SERVER_NAME", SERVER_NAME,
                        "HELM_BURST_LIMIT", BURST_LIMIT)
                .forEach((name, flag) -> all.put(name, setting(flag, name, flag.defaultValue())));
        all.put("HELM_CONTENT_CACHE", setting(CONTENT_CACHE, "HELM_CONTENT_CACHE", cacheHome() + "/content"));
        all.put(
                "HELM_REGISTRY_CONFIG",
                setting(REGISTRY_CONFIG, "HELM_REGISTRY_CONFIG", configHome() + "/registry/config.json"));
        if (!arguments.text(KUBECONFIG).isEmpty()) {
            all.put("KUBECONFIG", arguments.text(KUBECONFIG));
        }
        return all;
    }

    private List<String> groups() {
        return arguments.has(AS_GROUP)
                ? arguments.list(AS_GROUP)
                : Splitter.on(',').omitEmptyStrings().splitToList(variable("HELM_KUBEASGROUPS", ""));
    }

    private String configHome() {
        return home("CONFIG", ".config");
    }

    private String cacheHome() {
        return home("CACHE", ".cache");
    }

    private String home(String kind, String usualFolder) {
        String own = variable("HELM_" + kind + "_HOME", "");
        String shared = variable("XDG_" + kind + "_HOME", "");
        String base = shared.isEmpty() ? HelmFiles.join(variable("HOME", ""), usualFolder) : shared;
        return own.isEmpty() ? HelmFiles.join(base, "helm") : PathFunctions.clean(own);
    }

    private boolean isOn(Flag flag, String variable) {
        return Strconv.tryParseBool(setting(flag, variable, "")).orElse(false);
    }

    private String setting(Flag flag, String variable, String otherwise) {
        return arguments.has(flag) ? arguments.text(flag) : variable(variable, otherwise);
    }

    private String variable(String name, String otherwise) {
        return context.environment().getOrDefault(name, otherwise);
    }
}
