package dev.kubesim.engine.program.helm.verb;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.program.chart.ChartCapabilities;
import dev.kubesim.engine.program.chart.FileGlob;
import dev.kubesim.engine.program.chart.ManifestSorter;
import dev.kubesim.engine.program.helm.kube.HelmClient;
import dev.kubesim.engine.program.helm.release.ReleaseFlags;
import dev.kubesim.engine.program.helm.release.ReleaseHook;
import dev.kubesim.engine.program.helm.release.ReleaseInstall;
import dev.kubesim.engine.program.helm.release.ReleaseRendering;
import dev.kubesim.engine.program.helm.run.HelmCall;
import dev.kubesim.engine.program.helm.run.HelmFailure;
import dev.kubesim.engine.program.helm.run.HelmFiles;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

final class HelmTemplate implements HelmVerb {
    static final Flag KUBE_VERSION = Flag.text("kube-version", "The version of Kubernetes that templates are told.");
    private static final Flag API_VERSIONS =
            Flag.list("api-versions,a", "More API versions that templates are told of.");
    private static final Flag SHOW_ONLY = Flag.repeated("show-only,s", "Show only what this template gives.");
    private static final Flag OUTPUT_FOLDER =
            Flag.text("output-dir", "Write a file for each template into this folder.");
    private static final Flag BY_RELEASE =
            Flag.bool("release-name", "With --output-dir, add a folder for the release.");
    private static final Flag INCLUDE_CRDS = Flag.bool("include-crds", "Show the definitions in crds/ too.");
    private static final Flag SKIP_TESTS = Flag.bool("skip-tests", "Leave out the tests.");
    private static final Flag IS_UPGRADE = Flag.bool("is-upgrade", "Tell templates that it is an upgrade.");
    private static final Flag VALIDATE =
            Flag.bool("validate", "--dry-run=server").deprecated("use '--dry-run=server' instead");
    private static final List<Flag> OF_NOTES = List.of(ReleaseFlags.HIDE_NOTES, ReleaseFlags.SUBCHART_NOTES);
    private static final Pattern SOURCE = Pattern.compile("# Source: [^/]+/(.+)");

    private static final CommandUsage USAGE = CommandUsage.of(
                    "template", "[NAME] [CHART]", "Render a chart's templates, without a cluster")
            .withExamples("web ./chart --set replicaCount=2", "./chart -s templates/service.yaml")
            .with(ChartOrder.FLAGS.stream()
                    .map(flag -> OF_NOTES.contains(flag)
                            ? flag.deprecated(
                                    "this flag has no effect for 'helm template' and will be removed in Helm 5")
                            : flag)
                    .toList())
            .with(ChartOrder.FLAGS_OF_A_NEW_RELEASE)
            .with(KUBE_VERSION, API_VERSIONS, SHOW_ONLY, OUTPUT_FOLDER, BY_RELEASE, INCLUDE_CRDS, SKIP_TESTS)
            .with(IS_UPGRADE, VALIDATE, ReleaseFlags.DRY_RUN.byDefault("client"));

    private record Document(String path, String content) {
        String text() {
            return "---\n# Source: " + path + "\n" + content + "\n";
        }
    }

    @Override
    public CommandUsage usage() {
        return USAGE;
    }

    @Override
    public Operands operands() {
        return Operands.atLeast(1);
    }

    static ChartCapabilities capabilities(HelmCall call) {
        String version = call.text(KUBE_VERSION);
        try {
            return version.isEmpty()
                    ? ChartCapabilities.clientOnly()
                    : ChartCapabilities.clientOnly().withKubeVersion(version);
        } catch (BadInputException e) {
            throw HelmFailure.of(e).after("invalid kube version '" + version + "'");
        }
    }

    @Override
    public void run(HelmCall call) {
        ChartCapabilities capabilities = capabilities(call).plus(call.list(API_VERSIONS));
        ReleaseFlags.Rehearsal typed = ReleaseFlags.rehearsal(call, true);
        ReleaseFlags.Rehearsal rehearsal = call.isOn(VALIDATE) ? ReleaseFlags.Rehearsal.SERVER : typed;
        String name = ChartOrder.releaseName(call, "release-name");
        ChartOrder order = ChartOrder.read(call, true);
        ReleaseInstall install = new ReleaseInstall(
                new HelmClient(call),
                new ReleaseInstall.Order(name, rehearsal, true, call.isOn(IS_UPGRADE), capabilities));
        try {
            show(call, name, install.rehearse(order.chart(), order.values()));
        } catch (HelmFailure failure) {
            if (!failure.is(HelmFailure.Cause.RENDERING)) {
                throw failure;
            } else if (!call.settings().isDebugging()) {
                throw new BadInputException(
                        failure.message() + "\n\nUse --debug flag to render out invalid YAML", failure);
            }
            print(call, failure.detail().strip() + "\n");
            throw failure;
        }
    }

    private static void show(HelmCall call, String name, ReleaseRendering.Rendered rendered) {
        List<Document> definitions = rendered.chart().crds().stream()
                .filter(_file -> call.isOn(INCLUDE_CRDS))
                .map(file -> new Document(file.name(), file.data().text()))
                .toList();
        List<Document> manifests = rendered.rendering().manifests().stream()
                .map(manifest -> new Document(manifest.path(), manifest.content()))
                .toList();
        List<Document> hooks = rendered.rendering().hooks().stream()
                .filter(hook -> !call.isOn(ReleaseFlags.NO_HOOKS)
                        && !(call.isOn(SKIP_TESTS) && hook.events().contains(ReleaseHook.TEST)))
                .map(hook ->
                        new Document(hook.manifest().path(), hook.manifest().content()))
                .toList();
        String folder = call.text(OUTPUT_FOLDER);
        if (folder.isEmpty()) {
            print(call, (textOf(definitions) + textOf(manifests)).strip() + "\n" + textOf(hooks));
            return;
        }
        String ofRelease = call.isOn(BY_RELEASE) ? HelmFiles.join(folder, name) : folder;
        Set<String> written = new TreeSet<>();
        definitions.forEach(document -> write(call, folder, document, !written.add(document.path)));
        manifests.forEach(document -> write(call, ofRelease, document, !written.add(document.path)));
        // The real one appends a hook even to the file of an earlier run.
        hooks.forEach(hook -> write(call, ofRelease, hook, call.files().exists(ofRelease + "/" + hook.path)));
        print(call, "\n");
    }

    private static String textOf(List<Document> documents) {
        return documents.stream().map(Document::text).collect(Collectors.joining());
    }

    private static void write(HelmCall call, String folder, Document document, boolean appends) {
        String path = folder + "/" + document.path;
        if (appends) {
            call.files().append(path, Bytes.utf8(document.text()));
        } else {
            call.files().writeWithFolders(path, Bytes.utf8(document.text()));
        }
        call.println("wrote " + path);
    }

    private static void print(HelmCall call, String stream) {
        if (call.list(SHOW_ONLY).isEmpty()) {
            call.print(stream);
            return;
        }
        List<String> documents = ManifestSorter.split(stream);
        StringBuilder chosen = new StringBuilder();
        for (String pattern : call.list(SHOW_ONLY)) {
            call.context().charge(20L * stream.length());
            List<String> matching = documents.stream()
                    .filter(document -> {
                        Matcher source = SOURCE.matcher(document);
                        return source.find() && FileGlob.plain(pattern).matches(source.group(1), call.context());
                    })
                    .toList();
            if (matching.isEmpty()) {
                throw new BadInputException("could not find template " + pattern + " in chart");
            }
            matching.forEach(document -> chosen.append("---\n").append(document).append('\n'));
        }
        call.print(chosen);
    }
}
