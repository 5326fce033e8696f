package dev.kubesim.engine.kubectl.client;

import com.google.common.base.Joiner;
import com.google.common.collect.ImmutableMap;
import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.engine.apiserver.ApiRequest;
import dev.kubesim.engine.apiserver.ApiResponse;
import dev.kubesim.engine.apiserver.ApiServer;
import dev.kubesim.engine.apiserver.QueryString;
import dev.kubesim.engine.apiserver.UserInfo;
import dev.kubesim.engine.apiserver.WatchPage;
import dev.kubesim.engine.apiserver.rest.AnswerText;
import dev.kubesim.engine.kubectl.cli.Arguments;
import dev.kubesim.engine.kubectl.cli.GlobalFlags;
import dev.kubesim.engine.kubectl.text.Cut;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.Trees;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.GoStrings;
import dev.kubesim.engine.text.NotSimulatedException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Sends requests as one user, and shows the server's warnings. A refusal is an {@link ApiException}. */
public final class Client {
    public static final String VERSION = "v1.34.3";
    public static final String ACCEPT_TABLE = "application/json;as=Table;v=v1;g=meta.k8s.io,application/json";

    /** A request counts as this many shell instructions, so that a loop of them meets the same limit. */
    private static final int MAX_REQUESTS = 10;

    private static final int WORK_PER_REQUEST = 20;

    private static final int REQUEST_LOG_LEVEL = 6;
    private static final int NANOS_PER_VALUE = 100;
    private static final long NANOS_PER_ITEM = 1000;

    private final ApiServer api;
    private final Context context;
    private final Arguments arguments;
    private final UserInfo user;
    private final String userAgent;
    private final Consumer<String> showWarning;

    /** @param warnings those that have been shown, to which it adds */
    public Client(ApiServer api, Context context, Arguments arguments, Connection connection, Set<String> warnings) {
        this(api, context, arguments, connection, "kubectl/" + VERSION, warning -> {
            if (warnings.add(warning)) {
                context.stderr().println("Warning: " + warning);
            }
        });
    }

    /** For another program, which takes kubectl's flags for its connection. */
    public Client(
            ApiServer api,
            Context context,
            Arguments arguments,
            Connection connection,
            String userAgent,
            Consumer<String> showWarning) {
        if (arguments.text(GlobalFlags.AS).isEmpty()
                && (arguments.has(GlobalFlags.AS_GROUP) || arguments.has(GlobalFlags.AS_UID))) {
            throw new BadInputException("requesting uid, groups or user-extra for admin without impersonating a user");
        }
        this.api = api;
        this.userAgent = userAgent;
        this.showWarning = showWarning;
        this.context = context;
        this.arguments = arguments;
        this.user = connection.signIn(api, context);
    }

    /** The path of a collection; with no namespace, of all namespaces. */
    public static String path(Kind<?> kind, String namespace) {
        String scope =
                kind.isNamespaced() && !namespace.isEmpty() ? "/namespaces/" + segment("namespace", namespace) : "";
        return (kind.group().isEmpty() ? "/api/" : "/apis/") + kind.apiVersion() + scope + "/" + kind.plural();
    }

    public static String path(Kind<?> kind, ObjectKey key, String subresource) {
        if (key.name().isEmpty()) {
            throw new BadInputException("resource name may not be empty");
        }
        return path(kind, key.namespace()) + "/" + segment("resource name", key.name())
                + (subresource.isEmpty() ? "" : "/" + subresource);
    }

    private static String segment(String what, String name) {
        String offence = name.equals(".") || name.equals("..")
                ? "be '" + name
                : name.contains("/") ? "contain '/" : name.contains("%") ? "contain '%" : "";
        if (!offence.isEmpty()) {
            throw new BadInputException(
                    "invalid " + what + " " + GoStrings.quote(name) + ": [may not " + offence + "']");
        }
        return name;
    }

    public ApiRequest request(String method, String path) {
        Map<String, String> headers = new TreeMap<>();
        headers.put("user-agent", userAgent);
        headers.put("impersonate-user", arguments.text(GlobalFlags.AS));
        headers.put("impersonate-uid", arguments.text(GlobalFlags.AS_UID));
        headers.put("impersonate-group", String.join("\n", arguments.list(GlobalFlags.AS_GROUP)));
        headers.values().removeIf(String::isEmpty);
        return new ApiRequest(method, path, ImmutableMap.of(), headers, null, Bytes.EMPTY, user);
    }

    /** A request for a collection, with the selectors that are not empty. */
    public ApiRequest listing(Kind<?> kind, String namespace, String labelSelector, String fieldSelector) {
        ApiRequest request = request("GET", path(kind, namespace));
        request = labelSelector.isEmpty() ? request : request.withQuery("labelSelector", labelSelector);
        return fieldSelector.isEmpty() ? request : request.withQuery("fieldSelector", fieldSelector);
    }

    /** The request with a body that the server has yet to parse. */
    public static ApiRequest withRawBody(ApiRequest request, Bytes body) {
        return new ApiRequest(
                request.method(), request.path(), request.query(), request.headers(), null, body, request.user());
    }

    /** Only the proxy redirects. As Go's client does, it makes at most ten requests. */
    private ApiResponse following(ApiRequest request) {
        ApiResponse response = api.handle(request);
        for (int sent = 1; response.code() / 100 == 3 && !response.location().isEmpty(); sent++) {
            if (sent == MAX_REQUESTS) {
                throw new BadInputException("stopped after " + MAX_REQUESTS + " redirects");
            } else if (!response.location().startsWith("/api/")) {
                throw new NotSimulatedException(
                        "following a redirect that leaves the API server's proxy is not simulated");
            }
            Cut target = Cut.at('?', response.location());
            boolean keepsMethod = response.code() >= 307;
            response = api.handle(new ApiRequest(
                    keepsMethod ? request.method() : "GET",
                    target.before(),
                    new QueryString(target.after()).parameters(),
                    request.headers(),
                    null,
                    keepsMethod ? request.rawBody() : Bytes.EMPTY,
                    request.user()));
        }
        return response;
    }

    /** The whole answer, for when it is not JSON. */
    public ApiResponse exchange(ApiRequest request) {
        ApiResponse response = following(request);
        JsonObject body = response.body();
        context.spend(WORK_PER_REQUEST
                + body.array("items").size()
                + body.array("rows").size());
        // Whatever asked goes through the answer at least once. Of a list, only a printer reads more than a few fields.
        if (!body.has("items") && !body.has("rows")) {
            Trees.charge(context, body, NANOS_PER_VALUE, 2);
        }
        context.charge(NANOS_PER_ITEM
                * (body.array("items").size() + body.array("rows").size()));
        if (arguments.number(GlobalFlags.VERBOSITY) >= REQUEST_LOG_LEVEL) {
            String query = request.query().isEmpty()
                    ? ""
                    : "?" + Joiner.on('&').withKeyValueSeparator('=').join(request.query());
            context.stderr()
                    .println("\"Response\" verb=\"" + request.method() + "\" url=\"" + Kubeconfig.SERVER
                            + request.path() + query + "\" status=\"" + response.code() + "\"");
        }
        response.warnings().forEach(showWarning);
        if (!response.isSuccess()) {
            throw body.has("message")
                    ? new ApiException(body)
                    : UnexpectedAnswer.of(request.method(), response, encode(response));
        }
        return response;
    }

    public JsonObject send(ApiRequest request) {
        return exchange(request).body();
    }

    /** An answer's bytes as they would come over the wire. */
    public Bytes encode(ApiResponse response) {
        return AnswerText.whole(response);
    }

    public Bytes encode(JsonObject body) {
        Trees.charge(context, body, 150, 4);
        return api.encode(body);
    }

    public WatchPage watch(ApiRequest request, String cursor) {
        WatchPage page = api.watch(request.withQuery("watch", "true"), cursor);
        context.spend(WORK_PER_REQUEST + page.events().size());
        return page;
    }

    public JsonObject get(Kind<?> kind, ObjectKey key) {
        return send(request("GET", path(kind, key, "")));
    }

    /** Empty if there is no such thing. */
    public Optional<JsonObject> find(String path) {
        try {
            return Optional.of(send(request("GET", path)));
        } catch (ApiException e) {
            if (e.isNotFound()) {
                return Optional.empty();
            }
            throw e;
        }
    }

    public List<JsonObject> list(Kind<?> kind, String namespace, String labelSelector, String fieldSelector) {
        return itemsOf(kind, send(listing(kind, namespace, labelSelector, fieldSelector)));
    }

    /** A list's items, each with the apiVersion and kind that the server leaves out. */
    public static List<JsonObject> itemsOf(Kind<?> kind, JsonObject list) {
        return list.array("items")
                .view(item -> item.withDefault("apiVersion", kind.apiVersion()).withDefault("kind", kind.name()));
    }

    public JsonObject post(String path, JsonObject body) {
        return send(request("POST", path).withBody(body));
    }
}
