package dev.kubesim.engine.kubectl.client;

import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.engine.apiserver.ApiServer;
import dev.kubesim.engine.apiserver.UserInfo;
import dev.kubesim.engine.kubectl.cli.Arguments;
import dev.kubesim.engine.kubectl.cli.Failure;
import dev.kubesim.engine.kubectl.cli.GlobalFlags;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.GoStrings;
import dev.kubesim.engine.text.NotSimulatedException;

/**
 * What the flags, the kubeconfig or a Pod's ServiceAccount say about where to go and as whom.
 *
 * @param namespace the one to use where a command or an object names none
 */
public record Connection(String server, String token, String namespace) {
    private static final String SERVICE_ACCOUNT = "/var/run/secrets/kubernetes.io/serviceaccount/";
    private static final com.google.re2j.Pattern OWN_SERVER = com.google.re2j.Pattern.compile(
            "https://(kubernetes(\\.default(\\.svc(\\.cluster\\.local)?)?)?|10\\.96\\.0\\.1)(:443)?/?");

    public static Connection of(Context context, Arguments arguments) {
        String named = arguments.text(GlobalFlags.KUBECONFIG);
        if (!named.isEmpty() && !context.files().exists(named)) {
            throw new BadInputException("stat " + named + ": no such file or directory");
        }
        Kubeconfig config = Kubeconfig.load(context, Kubeconfig.paths(context, arguments));
        JsonObject current = entry(config, "context", arguments.text(GlobalFlags.CONTEXT), config.currentContext());
        JsonObject cluster = entry(config, "cluster", arguments.text(GlobalFlags.CLUSTER), current.string("cluster"));
        JsonObject user = entry(config, "user", arguments.text(GlobalFlags.USER), current.string("user"));
        Connection configured = cluster.isEmpty() && context.files().exists(SERVICE_ACCOUNT + "token")
                ? inCluster(context)
                : new Connection(cluster.string("server"), tokenOf(user, context), current.string("namespace"));
        return new Connection(
                firstOf(arguments.text(GlobalFlags.SERVER), configured.server),
                firstOf(arguments.text(GlobalFlags.TOKEN), configured.token),
                firstOf(arguments.text(GlobalFlags.NAMESPACE), firstOf(configured.namespace, "default")));
    }

    private static Connection inCluster(Context context) {
        String namespace = SERVICE_ACCOUNT + "namespace";
        return new Connection(
                Kubeconfig.SERVER,
                LocalFiles.readText(context, SERVICE_ACCOUNT + "token").strip(),
                context.files().exists(namespace)
                        ? LocalFiles.readText(context, namespace).strip()
                        : "");
    }

    private static JsonObject entry(Kubeconfig config, String section, String chosen, String otherwise) {
        if (!chosen.isEmpty() && !config.section(section).has(chosen)) {
            throw section.equals("context")
                    ? new Failure("Error in configuration: context was not found for specified context: " + chosen, 1)
                    : new BadInputException((section.equals("user") ? "auth info " : "cluster ")
                            + GoStrings.quote(chosen) + " does not exist");
        }
        return config.section(section).object(firstOf(chosen, otherwise));
    }

    private static String tokenOf(JsonObject user, Context context) {
        return user.has("tokenFile")
                ? LocalFiles.readText(context, user.string("tokenFile")).strip()
                : user.string("token");
    }

    private static String firstOf(String preferred, String otherwise) {
        return preferred.isEmpty() ? otherwise : preferred;
    }

    /** Who the API server takes the caller for. */
    UserInfo signIn(ApiServer api) {
        if (server.isEmpty()) {
            throw new Failure(
                    "The connection to the server localhost:8080 was refused - did you specify the right host or port?",
                    1);
        } else if (!server.equals(Kubeconfig.SERVER) && !OWN_SERVER.matches(server)) {
            throw new Failure(
                    "Unable to connect to the server: " + server + " is outside this lab, whose cluster is at "
                            + Kubeconfig.SERVER,
                    1);
        } else if (token.equals(UserInfo.ADMIN_TOKEN)) {
            return UserInfo.ADMIN;
        } else if (token.isEmpty()) {
            throw new NotSimulatedException(
                    "signing in without a token is not simulated: use --as, or a token from 'kubectl create token'");
        }
        return api.authenticate(token).orElseThrow(() -> ApiException.of(401, "Unauthorized", "Unauthorized", null));
    }
}
