package dev.kubesim.engine.program.helm.repository;

import static dev.kubesim.engine.text.GoStrings.quote;

import com.google.common.base.CharMatcher;
import dev.kubesim.engine.kubectl.text.Cut;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonNull;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.View;
import dev.kubesim.engine.model.YamlText;
import dev.kubesim.engine.network.Internet;
import dev.kubesim.engine.network.Url;
import dev.kubesim.engine.program.helm.run.HelmCall;
import dev.kubesim.engine.program.helm.run.HelmFailure;
import dev.kubesim.engine.program.helm.run.HelmFiles;
import dev.kubesim.engine.program.helm.run.HelmSteps;
import dev.kubesim.engine.program.helm.run.HelmTimes;
import dev.kubesim.engine.program.sprig.PathFunctions;
import dev.kubesim.engine.program.web.Uris;
import dev.kubesim.engine.shell.process.Fetched;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.NotSimulatedException;
import dev.kubesim.engine.text.SavedText;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The repositories that were added, and their indexes as last fetched. Every method that takes a step's name is one step. */
public final class ChartRepositories {
    public static final String UPDATING = "Hang tight while we grab the latest from your chart repositories...";
    public static final String UPDATED = "Update Complete. ⎈Happy Helming!⎈";

    /** An item of {@code repositories.yaml}. */
    public record Repository(JsonObject json) implements View {
        public static Repository of(String name, String url) {
            return new Repository(JsonObject.of(
                    "name", name,
                    "url", url,
                    "username", "",
                    "password", "",
                    "certFile", "",
                    "keyFile", "",
                    "caFile", "",
                    "insecure_skip_tls_verify", false,
                    "pass_credentials_all", false));
        }

        public Repository withCredentials(String username, String password, boolean goAnywhere) {
            return new Repository(json.with("username", username)
                    .with("password", password)
                    .with("pass_credentials_all", goAnywhere));
        }

        public Repository skippingVerification(boolean isSkipped) {
            return new Repository(json.with("insecure_skip_tls_verify", isSkipped));
        }

        public String name() {
            return json.string("name");
        }

        public String url() {
            return json.string("url");
        }

        boolean isAt(String other) {
            return CharMatcher.is('/')
                    .trimTrailingFrom(url())
                    .equals(CharMatcher.is('/').trimTrailingFrom(other));
        }

        /** Where a URL of its index leads. */
        String resolve(String reference) {
            if (reference.contains("://")) {
                return reference;
            }
            Cut base = Cut.at('?', url());
            int pathStart = (base.before() + "/").indexOf('/', base.before().indexOf("://") + 3);
            String folder = reference.startsWith("/") ? "" : base.before().substring(pathStart);
            return base.before().substring(0, pathStart)
                    + PathFunctions.clean("/" + folder + "/" + reference)
                    + (base.found() ? "?" + base.after() : "");
        }

        /** Its password goes only to its own host, unless it was told otherwise. */
        private String signed(String target) {
            int hostStart = target.indexOf("://") + "://".length();
            boolean isOwn = json.bool("pass_credentials_all") || target.startsWith(resolve("/"));
            return !isOwn
                            || json.string("username").isEmpty()
                            || json.string("password").isEmpty()
                    ? target
                    : target.substring(0, hostStart) + Uris.escapeComponent(json.string("username")) + ":"
                            + Uris.escapeComponent(json.string("password")) + "@" + target.substring(hostStart);
        }
    }

    private final HelmCall call;
    private final HelmSteps steps;

    public ChartRepositories(HelmCall call) {
        this.call = call;
        this.steps = call.steps();
    }

    public List<Repository> all(String step) {
        return steps.tree(step, () -> read().array("repositories")).asArray().view(Repository::new);
    }

    /** For the commands that take a broken file for an empty one. */
    public List<Repository> readable(String step) {
        try {
            return all(step);
        } catch (HelmFailure broken) {
            return List.of();
        }
    }

    public void save(String step, List<Repository> repositories) {
        steps.act(step, () -> {
            JsonObject file = read().withDefault("apiVersion", "")
                    .withDefault("generated", HelmTimes.ZERO)
                    .with("repositories", repositories);
            call.files()
                    .writePrivately(
                            call.settings().repositoryConfig(), Bytes.utf8(YamlText.write(file, call.context())));
        });
    }

    private JsonObject read() {
        String path = call.settings().repositoryConfig();
        return !call.files().exists(path)
                ? JsonObject.EMPTY
                : HelmFailure.explaining(
                                "error converting YAML to JSON",
                                () -> YamlText.parse(
                                        SavedText.decode(call.files().read(path)), call.context()))
                        .asObject();
    }

    public static void requireProtocol(String url) {
        String scheme = url.contains("://") ? Cut.at(':', url).before() : "";
        if (scheme.equals("oci")) {
            throw new NotSimulatedException(
                    "OCI registries are not simulated: take a chart from a folder, a mirror or " + BuiltInCharts.URL);
        } else if (!isWebAddress(url)) {
            throw new BadInputException("could not find protocol handler for: " + scheme);
        }
    }

    static boolean isWebAddress(String text) {
        return text.startsWith("https://") || text.startsWith("http://");
    }

    /** @param from whose credentials go with it */
    Bytes download(String step, Repository from, String url) {
        return call.content(step, () -> {
            Fetched answer;
            try {
                answer = call.context().fetch(from.signed(url));
            } catch (Fetched.Unanswered unanswered) {
                throw unreachable(from, url, unanswered);
            }
            if (answer.status() != 200) {
                throw new BadInputException("failed to fetch " + url + " : " + answer.statusText());
            }
            return answer.body();
        });
    }

    private BadInputException unreachable(Repository from, String url, BadInputException cause) {
        String message = String.valueOf(cause.getMessage()).replace(from.signed(url), url);
        if (message.contains("x509: ")
                && (from.json.bool("insecure_skip_tls_verify") || call.isOn(ChartSource.INSECURE))) {
            return new NotSimulatedException(
                    "--insecure-skip-tls-verify is not simulated: use the repository's http URL");
        } else if (message.endsWith("no such host")
                && Internet.noticeForName(Url.parse(url).host()).isPresent()) {
            call.notice("every lab has a chart repository of its own: helm repo add kubesim " + BuiltInCharts.URL);
        }
        return new BadInputException(message, cause);
    }

    /** Its index as it is now, which is not kept. */
    RepositoryIndex fetch(String step, Repository repository) {
        return new RepositoryIndex(steps.tree(step, () -> parse(downloadIndex(repository), repository.url()))
                .asObject());
    }

    /** Fetches its index into the cache. */
    public void refresh(String step, Repository repository) {
        steps.act(step, () -> {
            Bytes file = downloadIndex(repository);
            RepositoryIndex index = new RepositoryIndex(parse(file, repository.url()));
            steps.act("keep", () -> {
                String names = index.charts().stream().map(name -> name + "\n").collect(Collectors.joining());
                call.files().writeWithFolders(cached(repository.name(), "charts.txt"), Bytes.utf8(names));
                call.files().write(cached(repository.name(), "index.yaml"), file);
            });
        });
    }

    /** Refreshes them all and says how it went. It gives the URLs of those that failed. */
    public List<String> refreshAll(String step, List<Repository> repositories, Consumer<String> out) {
        return steps
                .each(step, repositories, repository -> {
                    boolean isAdded = !repository.name().startsWith(ChartDependencies.UNMANAGED);
                    String which = "the " + quote(isAdded ? repository.name() : repository.url()) + " chart repository";
                    Optional<HelmFailure> failure = HelmFailure.attempt(() -> refresh("refresh", repository));
                    out.accept(failure.map(error -> "...Unable to get an update from " + which
                                    + (isAdded ? " (" + repository.url() + ")" : "") + ":\n\t" + error.message())
                            .orElse("...Successfully got an update from " + which));
                    return failure.isPresent() ? repository.url() : JsonNull.NULL;
                })
                .stream()
                .map(Json::asText)
                .toList();
    }

    private Bytes downloadIndex(Repository repository) {
        requireProtocol(repository.url());
        return download("download", repository, repository.resolve("index.yaml"));
    }

    private JsonObject parse(Bytes file, String source) {
        return steps.tree(
                        "parse", () -> RepositoryIndex.parse(file, source, call).json())
                .asObject();
    }

    public RepositoryIndex cachedIndex(String step, String name) {
        return indexFile(step, cached(name, "index.yaml"));
    }

    public RepositoryIndex indexFile(String step, String path) {
        return new RepositoryIndex(steps.tree(step, () -> {
                    Bytes file = call.files().read(path);
                    return HelmFailure.explaining(
                            "error loading " + path,
                            () -> RepositoryIndex.parse(file, path, call).json());
                })
                .asObject());
    }

    public void forget(String step, String name) {
        steps.act(
                step,
                () -> Stream.of("charts.txt", "index.yaml")
                        .forEach(file -> call.files().delete(cached(name, file))));
    }

    /** For completion: "repository/chart". */
    public List<String> chartNames() {
        return all("repositories").stream()
                .filter(repository -> call.files().exists(cached(repository.name(), "charts.txt")))
                .flatMap(repository -> call.files()
                        .read(cached(repository.name(), "charts.txt"))
                        .text()
                        .lines()
                        .map(chart -> repository.name() + "/" + chart))
                .toList();
    }

    private String cached(String name, String file) {
        return HelmFiles.join(call.settings().repositoryCache(), name + "-" + file);
    }
}
