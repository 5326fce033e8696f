package dev.kubesim.engine.program.helm.repository;

import static dev.kubesim.engine.text.GoStrings.quote;

import com.google.common.collect.ImmutableList;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.kubectl.text.Cut;
import dev.kubesim.engine.model.JsonBoolean;
import dev.kubesim.engine.program.chart.Chart;
import dev.kubesim.engine.program.chart.ChartLoader;
import dev.kubesim.engine.program.helm.run.HelmCall;
import dev.kubesim.engine.program.helm.run.HelmFailure;
import dev.kubesim.engine.program.helm.run.HelmFiles;
import dev.kubesim.engine.program.helm.run.HelmSteps;
import dev.kubesim.engine.program.helm.run.ProcessChartHost;
import dev.kubesim.engine.program.helm.run.StepResult;
import dev.kubesim.engine.program.sprig.PathFunctions;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import java.util.List;
import java.util.function.Supplier;

/** Finds the chart that a word names: a folder, an archive, a URL, or "repository/chart". */
public final class ChartSource {
    private static final String NO_SIGNATURES = "a lab has no PGP keys";
    private static final String NO_CERTIFICATES =
            "helm shows repositories no certificate, and trusts the usual authorities";

    public static final Flag USERNAME = Flag.text("username", "A user of the repository.");
    public static final Flag PASSWORD = Flag.text("password", "That user's password.");
    public static final Flag PASS_CREDENTIALS = Flag.bool("pass-credentials", "Send the password to other hosts too.");
    public static final Flag INSECURE =
            Flag.bool("insecure-skip-tls-verify", "Do not check the repository's certificate.");
    private static final Flag VERSION =
            Flag.text("version", "The chart's version, or a range such as ^1.2. By default, the newest.");
    private static final Flag DEVEL = Flag.bool("devel", "Let the newest version be a prerelease.");
    private static final Flag REPOSITORY = Flag.text("repo", "The URL of a repository that need not have been added.");
    public static final Flag VERIFY = Flag.lacking("verify", NO_SIGNATURES);
    public static final Flag KEYRING = Flag.lacking("keyring", NO_SIGNATURES);
    public static final Flag PLAIN_HTTP = Flag.lacking("plain-http", "OCI registries are not either");

    /** Of every command that may talk to a repository. */
    public static final List<Flag> ACCESS_FLAGS = List.of(
            USERNAME,
            PASSWORD,
            INSECURE,
            Flag.lacking("cert-file", NO_CERTIFICATES),
            Flag.lacking("key-file", NO_CERTIFICATES),
            Flag.lacking("ca-file", NO_CERTIFICATES));

    public static final List<Flag> FLAGS = ImmutableList.<Flag>builder()
            .add(VERSION, DEVEL, REPOSITORY, PASS_CREDENTIALS, VERIFY, KEYRING, PLAIN_HTTP)
            .addAll(ACCESS_FLAGS)
            .build();

    public record Download(String fileName, Bytes archive) {}

    private final HelmCall call;
    private final HelmSteps steps;
    private final ChartRepositories repositories;

    public ChartSource(HelmCall call) {
        this.call = call;
        this.steps = call.steps();
        this.repositories = new ChartRepositories(call);
    }

    /** One step. */
    public Chart find(String step, String word) {
        String name = word.strip();
        return loading(step, () -> {
            if (steps.tree("local", () -> isLocal(name)).equals(JsonBoolean.TRUE)) {
                return load("load", call.files().absolute(name));
            }
            Download download = download(name);
            return loading(
                    "load",
                    () -> ChartLoader.fromArchive(download.fileName, download.archive, new ProcessChartHost(call)));
        });
    }

    private boolean isLocal(String name) {
        if (!call.text(REPOSITORY).isEmpty()) {
            return false;
        } else if (!call.files().exists(name) && (name.startsWith("/") || name.startsWith("."))) {
            throw new BadInputException("path " + quote(name) + " not found");
        }
        return call.files().exists(name);
    }

    /** One step, for a folder or an archive. */
    public Chart load(String step, String path) {
        return loading(step, () -> {
            steps.beginAfresh();
            return loadNow(path);
        });
    }

    public Chart loadNow(String path) {
        HelmFiles files = call.files();
        return files.stat(path).isDirectory()
                ? ChartLoader.fromFolder(files.absolute(path), files.readFolder(path), new ProcessChartHost(call))
                : ChartLoader.fromArchive(path, files.read(path), new ProcessChartHost(call));
    }

    private Chart loading(String step, Supplier<Chart> body) {
        return steps.once(step, StepResult.Loaded.class, () -> new StepResult.Loaded(body.get()))
                .chart();
    }

    /** Several steps. */
    public Download download(String reference) {
        String version = call.text(VERSION).isEmpty() && call.isOn(DEVEL)
                ? ">0.0.0-0"
                : call.text(VERSION).strip();
        if (!call.text(REPOSITORY).isEmpty()) {
            ChartRepositories.Repository repository = typed(call.text(REPOSITORY));
            return from(
                    repository,
                    steps.tree("url", () -> urlIn(repository, reference, version))
                            .asText());
        } else if (reference.contains("://")) {
            String scheme = Cut.at(':', reference).before();
            if (!ChartRepositories.isWebAddress(reference) && !scheme.equals("oci")) {
                throw new BadInputException("scheme " + quote(scheme) + " not supported");
            }
            ChartRepositories.requireProtocol(reference);
            return from(
                    repositories.all("repositories").stream()
                            .filter(added -> reference.startsWith(added.url())
                                    && !call.arguments().has(USERNAME))
                            .findFirst()
                            .orElse(typed(reference)),
                    reference);
        }
        Cut parts = Cut.at('/', reference);
        if (!parts.found()) {
            throw new BadInputException(
                    "non-absolute URLs should be in form of repo_name/path_to_chart, got: " + reference);
        }
        ChartRepositories.Repository repository = repositories.all("repositories").stream()
                .filter(added -> added.name().equals(parts.before()))
                .findFirst()
                .orElseThrow(() -> new BadInputException("repo " + parts.before() + " not found"));
        return from(
                repository,
                steps.tree("url", () -> cachedUrlIn(repository, parts.after(), version))
                        .asText());
    }

    private ChartRepositories.Repository typed(String url) {
        return ChartRepositories.Repository.of("", url)
                .withCredentials(call.text(USERNAME), call.text(PASSWORD), call.isOn(PASS_CREDENTIALS));
    }

    Download from(ChartRepositories.Repository repository, String url) {
        return new Download(
                PathFunctions.base(Cut.at('?', url).before()), repositories.download("archive", repository, url));
    }

    private String cachedUrlIn(ChartRepositories.Repository repository, String chart, String version) {
        RepositoryIndex index = HelmFailure.explaining(
                "no cached repo found. (try 'helm repo update')",
                () -> repositories.cachedIndex("index", repository.name()));
        return repository.resolve(HelmFailure.explaining(
                        "chart " + quote(chart) + " matching " + version + " not found in " + repository.name()
                                + " index. (try 'helm repo update')",
                        () -> index.find(chart, version, call))
                .url()
                .orElseThrow(() -> new BadInputException(
                        "chart " + quote(repository.name() + "/" + chart) + " has no downloadable URLs")));
    }

    /** Asks a repository that was not added. */
    String urlIn(ChartRepositories.Repository repository, String chart, String version) {
        ChartRepositories.requireProtocol(repository.url());
        RepositoryIndex index = HelmFailure.explaining(
                "looks like " + quote(repository.url()) + " is not a valid chart repository or cannot be reached",
                () -> repositories.fetch("index", repository));
        String described = "chart " + quote(chart) + (version.isEmpty() ? "" : " version " + quote(version));
        RepositoryIndex.Entry entry;
        try {
            entry = index.find(chart, version, call);
        } catch (BadInputException e) {
            throw new BadInputException(described + " not found in " + repository.url() + " repository", e);
        }
        return repository.resolve(
                entry.url().orElseThrow(() -> new BadInputException(described + " has no downloadable URLs")));
    }
}
