package dev.kubesim.engine.program.helm.release;

import static dev.kubesim.engine.text.GoStrings.quote;

import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.program.chart.Chart;
import dev.kubesim.engine.program.chart.ChartCapabilities;
import dev.kubesim.engine.program.chart.ChartFile;
import dev.kubesim.engine.program.chart.ReleaseOptions;
import dev.kubesim.engine.program.chart.UserValues;
import dev.kubesim.engine.program.helm.kube.Adoption;
import dev.kubesim.engine.program.helm.kube.HelmClient;
import dev.kubesim.engine.program.helm.kube.ManifestObjects;
import dev.kubesim.engine.program.helm.kube.ObjectWaiter;
import dev.kubesim.engine.program.helm.kube.ObjectWriter;
import dev.kubesim.engine.program.helm.kube.ReleaseObject;
import dev.kubesim.engine.program.helm.run.HelmCall;
import dev.kubesim.engine.program.helm.run.HelmFailure;
import dev.kubesim.engine.program.helm.run.HelmSteps;
import dev.kubesim.engine.program.helm.run.ProcessChartHost;
import dev.kubesim.engine.text.BadInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Makes the first revision of a release, or only renders it. */
public final class ReleaseInstall {
    private static final long DEFINITIONS_TIMEOUT_MILLIS = 60_000;

    /**
     * @param replaces whether it may take the name of a release that failed or was uninstalled
     * @param offline what templates are told when no cluster is asked
     */
    public record Order(
            String name,
            ReleaseFlags.Rehearsal rehearsal,
            boolean replaces,
            boolean posesAsUpgrade,
            ChartCapabilities offline) {
        public Order(String name, ReleaseFlags.Rehearsal rehearsal, boolean replaces) {
            this(name, rehearsal, replaces, false, ChartCapabilities.clientOnly());
        }
    }

    private final HelmClient cluster;
    private final HelmCall call;
    private final HelmSteps steps;
    private final Order order;
    private final boolean isReal;
    private final boolean usesCluster;
    private final boolean isServerSide;

    public ReleaseInstall(HelmClient cluster, Order order) {
        this.cluster = cluster;
        this.call = cluster.call();
        this.steps = call.steps();
        this.order = order;
        this.isReal = order.rehearsal == ReleaseFlags.Rehearsal.NONE;
        this.usesCluster = order.rehearsal != ReleaseFlags.Rehearsal.CLIENT;
        this.isServerSide = ReleaseFlags.installsOnServer(call);
    }

    public HelmRelease run(Chart chart, UserValues values) {
        HelmRelease release = HelmRelease.from(
                        steps, "prepare", () -> render(chart, values).release())
                .withLabels(ReleaseFlags.labels(call))
                .appliedOnServer(isServerSide)
                .withStatus(HelmRelease.PENDING + "install", "Initial install underway");
        List<ReleaseObject> objects = objectsOf(release);
        List<ReleaseObject> adopted = adopted(release, objects);
        return isReal
                ? install(release, objects, adopted)
                : release.withInfo("description", HelmRelease.DRY_RUN_COMPLETE);
    }

    /** Renders it, and with a cluster checks that it could be installed. */
    public ReleaseRendering.Rendered rehearse(Chart chart, UserValues values) {
        ReleaseRendering.Rendered rendered = render(chart, values);
        adopted(rendered.release(), objectsOf(rendered.release()));
        return rendered;
    }

    private ReleaseRendering.Rendered render(Chart given, UserValues values) {
        checkOrder();
        Chart chart =
                logging("chart dependencies processing failed", () -> ReleaseRendering.enable(call, given, values));
        if (usesCluster && !call.isOn(ReleaseFlags.SKIP_CRDS) && !chart.crds().isEmpty()) {
            if (isReal) {
                steps.act("definitions", () -> installDefinitions(chart.crds()));
            } else {
                call.warn(
                        "This chart or one of its subcharts contains CRDs. Rendering may fail or contain inaccuracies.");
            }
        }
        ChartCapabilities capabilities = usesCluster ? cluster.capabilities() : order.offline;
        ReleaseStore.requireOwnLabelsFree(ReleaseFlags.labels(call));
        return ReleaseRendering.render(
                call,
                chart,
                values,
                new ReleaseOptions(order.name, call.settings().namespace(), 1, order.posesAsUpgrade),
                capabilities,
                () -> usesCluster ? cluster.host() : new ProcessChartHost(call));
    }

    private void checkOrder() {
        if (usesCluster) {
            HelmFailure.attempt(cluster::requireReachable).ifPresent(failure -> {
                throw logged(failure.after("cluster reachability check failed"));
            });
        }
        if (isReal && call.isOn(ReleaseFlags.HIDE_SECRET)) {
            throw logged(HelmFailure.of(new BadInputException("hiding Kubernetes secrets requires a dry-run mode")));
        }
        logging("release name check failed", () -> {
            HelmRelease.whyBadName(order.name).ifPresent(problem -> {
                throw new BadInputException("release name " + quote(order.name) + ": " + problem);
            });
            if (isReal
                    && namesake()
                            .filter(last -> !order.replaces || !isOver(last))
                            .isPresent()) {
                throw new BadInputException("cannot reuse a name that is still in use");
            }
            return order.name;
        });
    }

    private HelmFailure logged(HelmFailure failure) {
        if (!failure.is(HelmFailure.Cause.NOT_SIMULATED)) {
            call.logError(failure.message());
        }
        return failure;
    }

    private <T> T logging(String words, Supplier<T> action) {
        try {
            return action.get();
        } catch (BadInputException e) {
            call.logError(words, "error", String.valueOf(e.getMessage()));
            throw HelmFailure.of(e).after(words);
        }
    }

    private static boolean isOver(HelmRelease release) {
        return release.is(HelmRelease.UNINSTALLED) || release.is(HelmRelease.FAILED);
    }

    /** A history that cannot be read is no obstacle yet. */
    private Optional<HelmRelease> namesake() {
        ReleaseStore store = new ReleaseStore(cluster);
        try {
            return store.last("namesake", order.name);
        } catch (HelmFailure unreadable) {
            return Optional.empty();
        }
    }

    private void installDefinitions(List<ChartFile> files) {
        ObjectWriter writer = new ObjectWriter(cluster, ReleaseFlags.method(call, isServerSide));
        List<ReleaseObject> created = new ArrayList<>();
        for (int index = 0; index < files.size(); index++) {
            ChartFile file = files.get(index);
            String step = Integer.toString(index);
            HelmFailure.explain(
                    "failed to install CRD " + file.name().substring(file.name().indexOf("/crds/") + 1), () -> {
                        List<ReleaseObject> objects = ManifestObjects.read(
                                cluster, step + "/build", file.data().text(), false);
                        if (objects.isEmpty()) {
                            throw new BadInputException("resources are empty");
                        }
                        created.addAll(writer.create(step + "/create", objects, true));
                    });
        }
        // Without --wait, the real one relies on the server being quicker than its next request.
        new ObjectWaiter(
                        cluster,
                        new ObjectWaiter.Patience(ObjectWaiter.Strategy.WATCHER, DEFINITIONS_TIMEOUT_MILLIS, ""))
                .untilReady("wait", created, false);
    }

    private List<ReleaseObject> objectsOf(HelmRelease release) {
        return !usesCluster
                ? List.of()
                : HelmFailure.explaining(
                        "unable to build kubernetes objects from release manifest",
                        () -> ReleaseRendering.ownedObjects(cluster, release, !call.isOn(ReleaseFlags.SKIP_OPENAPI)));
    }

    private List<ReleaseObject> adopted(HelmRelease release, List<ReleaseObject> objects) {
        return order.posesAsUpgrade
                ? List.of()
                : HelmFailure.explaining(
                        "unable to continue with install",
                        () -> Adoption.existing(
                                cluster, objects, release.key(), call.isOn(ReleaseFlags.TAKE_OWNERSHIP)));
    }

    private HelmRelease install(HelmRelease first, List<ReleaseObject> objects, List<ReleaseObject> adopted) {
        ReleaseStore store = new ReleaseStore(cluster);
        if (call.isOn(ReleaseFlags.CREATE_NAMESPACE)) {
            createNamespace(first.namespace());
        }
        Optional<HelmRelease> replaced = order.replaces ? namesake() : Optional.empty();
        replaced.filter(last -> !last.is(HelmRelease.FAILED))
                .ifPresent(last ->
                        store.update("replace", last.withStatus(HelmRelease.SUPERSEDED, "superseded by new release")));
        HelmRelease release =
                first.withRevision(replaced.map(HelmRelease::revision).orElse(0) + 1);
        store.create(release, 0);
        RevisionRollout rollout =
                new RevisionRollout(cluster, release, RevisionRollout.cancellably(call), isServerSide);
        HelmFailure.attempt(() -> {
                    HelmFailure.explain("failed pre-install", () -> rollout.runHooks("pre-install"));
                    write(objects, adopted);
                    rollout.awaitReady(objects);
                    HelmFailure.explain("failed post-install", () -> rollout.runHooks("post-install"));
                })
                .ifPresent(failure -> {
                    throw fail(rollout.release(), failure);
                });
        HelmRelease deployed =
                rollout.release().withStatus(HelmRelease.DEPLOYED, ReleaseFlags.description(call, "Install complete"));
        HelmFailure.attempt(() -> store.update("deployed", deployed))
                .ifPresent(failure -> call.logError("failed to record the release", "error", failure.message()));
        return deployed;
    }

    private void createNamespace(String name) {
        JsonObject namespace =
                Kinds.NAMESPACE.newObject(JsonObject.of("name", name, "labels", JsonObject.of("name", name)));
        new ObjectWriter(cluster, ObjectWriter.Method.plain(isServerSide))
                .create("namespace", List.of(new ReleaseObject(Kinds.NAMESPACE, namespace)), true);
        // A Pod needs the namespace's ServiceAccount, which a real cluster makes while helm stores the release.
        steps.act("account", steps::beginAfresh);
    }

    private void write(List<ReleaseObject> objects, List<ReleaseObject> adopted) {
        if (!adopted.isEmpty()) {
            new ObjectWriter(cluster, ReleaseFlags.method(call, isServerSide))
                    .update(
                            adopted,
                            objects,
                            call.isOn(ReleaseFlags.TAKE_OWNERSHIP)
                                    ? ObjectWriter.Origin.FOREIGN
                                    : ObjectWriter.Origin.PATCHED)
                    .failure()
                    .ifPresent(failure -> {
                        throw failure;
                    });
        } else if (!objects.isEmpty()) {
            new ObjectWriter(cluster, ObjectWriter.Method.plain(isServerSide)).create("create", objects, false);
        }
    }

    private HelmFailure fail(HelmRelease release, HelmFailure failure) {
        if (!ReleaseFlags.undoesFailure(call)) {
            String description = "Release " + quote(order.name) + " failed: " + failure.message();
            HelmFailure.attempt(() ->
                    new ReleaseStore(cluster).update("failed", release.withStatus(HelmRelease.FAILED, description)));
            return failure.settled();
        }
        return HelmFailure.attempt(() -> steps.group("undo", () -> new ReleaseUninstall(cluster).run(order.name)))
                .map(second -> second.after("an error occurred while uninstalling the release. original install error: "
                        + failure.message()))
                .orElse(failure.after("release " + order.name
                        + " failed, and has been uninstalled due to rollback-on-failure being set"));
    }
}
