package dev.kubesim.engine.node.kubelet;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableSortedSet;
import dev.kubesim.engine.apiserver.Change;
import dev.kubesim.engine.kernel.TimerSetting;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.node.runtime.ContainerRun;
import dev.kubesim.engine.node.runtime.Sandbox;
import dev.kubesim.engine.node.runtime.Storage;
import dev.kubesim.engine.shell.files.FileException;
import dev.kubesim.engine.shell.files.Layer;
import dev.kubesim.engine.shell.files.Mount;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Sets up a Pod's volumes, keeps the projected ones fresh, and says where each container finds them. */
final class PodVolumes {
    private static final String PROJECTED = "projected";
    private static final String FROZEN = "projected-at-start";
    private static final String NETWORK_FILES = "network";
    private static final int SHARED_FOLDER_MODE = 02777;
    private static final List<Mount> SYSTEM_MOUNTS = Stream.of("hosts", "resolv.conf", "hostname")
            .map(name -> Mount.generated("/etc/" + name, NETWORK_FILES, "").withSubPath(name))
            .toList();

    private final Fleet fleet;
    private final Storage storage;
    private final ProjectedCopies copies;

    /** The UIDs of the Pods that mount each ConfigMap and Secret. */
    private final Map<String, SortedSet<String>> readers = new LinkedHashMap<>();

    PodVolumes(Fleet fleet) {
        this.fleet = fleet;
        this.storage = fleet.runtime.storage();
        this.copies = new ProjectedCopies(fleet);
        fleet.workers().stream()
                .filter(worker -> worker.stage != PodWorker.Stage.STOPPED)
                .forEach(worker -> follow(worker.pod()));
        generate(
                PROJECTED, (pass, run, volume) -> Projection.toLayer(pass.worker.projections.object(volume), pass.pod));
        generate(
                FROZEN,
                (pass, run, volume) -> Projection.toLayer(
                        pass.container(run.name()).worker().frozenProjections.object(volume), pass.pod));
        generate(NETWORK_FILES, (pass, run, unused) -> {
            Sandbox sandbox = pass.sandbox().orElseThrow();
            return Layer.EMPTY
                    .extend()
                    .file("/hosts", Sandboxes.hostsFile(pass.pod, sandbox.ip()))
                    .file("/resolv.conf", Sandboxes.resolverFile(pass.pod))
                    .file("/hostname", sandbox.hostname() + "\n")
                    .build();
        });
    }

    void checkCopies(Consumer<String> violations) {
        if (!copies.isExact()) {
            violations.accept("the count of the projected volumes' bytes has drifted");
        }
    }

    private interface Generator {
        Layer files(PodPass pass, ContainerRun run, String argument);
    }

    private void generate(String name, Generator generator) {
        storage.volumes()
                .generate(
                        name,
                        (userland, argument) -> fleet.runtime
                                .runOf(userland)
                                .map(run -> generator.files(
                                        new PodPass(fleet, requireNonNull(fleet.worker(run.podUid()))), run, argument))
                                .orElse(Layer.EMPTY));
    }

    void follow(Pod pod) {
        subjectsOf(pod)
                .forEach(subject -> readers.computeIfAbsent(subject, unused -> new TreeSet<>())
                        .add(pod.uid()));
    }

    private static Stream<String> subjectsOf(Pod pod) {
        return pod.volumes().stream().flatMap(volume -> Projection.subjectsOf(pod, volume));
    }

    /** A Pod that waits for the object tries again at once. One that has it mounted sees it at its next sync. */
    void noteChange(Change change) {
        for (String uid :
                readers.getOrDefault(Projection.subject(change.kind(), change.key()), ImmutableSortedSet.of())) {
            PodWorker worker = requireNonNull(fleet.worker(uid));
            if (worker.stage == PodWorker.Stage.MOUNTING) {
                worker.stageDueAtMillis = fleet.now();
                fleet.wake(Wakeup.Task.SYNC, uid, fleet.now() + ContainerStarter.RELIST_MILLIS);
            } else {
                refreshAtNextSync(worker);
            }
        }
    }

    void refreshAtNextSync(PodWorker worker) {
        long period = fleet.kernel.settings().millis(TimerSetting.KUBELET_SYNC);
        fleet.wake(
                Wakeup.Task.REFRESH,
                worker.pod().uid(),
                fleet.now() + period - (fleet.now() - worker.admittedAtMillis) % period);
    }

    /** A volume whose source has gone keeps the files that it had. */
    void refresh(PodPass pass) {
        pass.worker.refreshMissed = !pass.canReachApi();
        if (pass.worker.refreshMissed) {
            return;
        }
        for (JsonObject volume : mountedVolumes(pass)) {
            try {
                if (Projection.isProjected(volume)) {
                    project(pass, volume);
                }
            } catch (Blocked blocked) {
                pass.warn("FailedMount", setUpFailed(volume, blocked).obstacle().message());
            }
        }
    }

    void mount(PodPass pass) throws Blocked {
        for (JsonObject volume : mountedVolumes(pass)) {
            try {
                if (Projection.isProjected(volume)) {
                    project(pass, volume);
                } else {
                    prepare(pass, volume);
                }
            } catch (Blocked blocked) {
                throw setUpFailed(volume, blocked);
            } catch (FileException refusal) {
                throw setUpFailed(volume, Blocked.mount(refusal.reason().text()));
            }
        }
    }

    private static Blocked setUpFailed(JsonObject volume, Blocked cause) {
        return Blocked.mount("MountVolume.SetUp failed for volume \"" + volume.string("name") + "\" : "
                + cause.obstacle().message());
    }

    /** The kubelet sets up only those that some container mounts. */
    private static List<JsonObject> mountedVolumes(PodPass pass) {
        Set<String> names = new TreeSet<>();
        pass.containers()
                .forEach(container -> container
                        .spec()
                        .json()
                        .objects("volumeMounts")
                        .forEach(mount -> names.add(mount.string("name"))));
        return pass.pod.volumes().stream()
                .filter(volume -> names.contains(volume.string("name")))
                .toList();
    }

    private void project(PodPass pass, JsonObject volume) throws Blocked {
        JsonObject before = pass.worker.projections;
        pass.worker.projections = copies.with(before, volume.string("name"), Projection.of(pass, volume));
        if (!before.equals(pass.worker.projections)) {
            fleet.runtime.noteFilesChange(pass.pod.uid());
        }
    }

    private void prepare(PodPass pass, JsonObject volume) throws Blocked {
        VolumeLocation location = VolumeLocation.of(pass, volume);
        JsonObject security = pass.pod.spec().object("securityContext");
        if (location.isOnNode()) {
            location.checkType(storage);
        } else if (security.has("fsGroup")) {
            storage.open(location.volume())
                    .changeAttributes(
                            Storage.pathIn("/"),
                            top -> top.ownedBy(0, security.integer("fsGroup")).withMode(SHARED_FOLDER_MODE));
        }
    }

    /** Ends what lives only as long as the Pod runs. */
    void unmount(PodPass pass) {
        String uid = pass.pod.uid();
        subjectsOf(pass.pod)
                .forEach(subject -> readers.computeIfPresent(
                        subject, (unused, uids) -> uids.remove(uid) && uids.isEmpty() ? null : uids));
        pass.pod
                .volumes()
                .forEach(volume -> storage.volumes().remove(VolumeLocation.ownVolume(pass.pod, volume.string("name"))));
        pass.worker.projections = copies.without(pass.worker.projections);
        pass.worker.containers.forEach(
                container -> container.frozenProjections = copies.without(container.frozenProjections));
        fleet.schedule(Wakeup.Task.REFRESH, uid, Long.MAX_VALUE);
    }

    /** A reboot empties the volumes that are in memory. */
    void emptyMemoryVolumes(Pod pod) {
        pod.volumes().stream()
                .filter(volume -> volume.object("emptyDir").string("medium").equals("Memory"))
                .forEach(volume -> storage.volumes().remove(VolumeLocation.ownVolume(pod, volume.string("name"))));
    }

    List<Mount> mountsOf(PodContainer container, Map<String, String> variables) throws Blocked {
        List<Mount> mounts = new ArrayList<>(SYSTEM_MOUNTS);
        container.worker().frozenProjections = copies.without(container.worker().frozenProjections);
        for (JsonObject spec : container.spec().json().objects("volumeMounts")) {
            String subPath = spec.has("subPathExpr")
                    ? Variables.expand(spec.string("subPathExpr"), variables)
                    : spec.string("subPath");
            if (("/" + subPath + "/").contains("/../")) {
                throw Blocked.configuration("unable to provision SubPath `" + subPath + "`: must not contain '..'");
            }
            Mount mount = mountOf(container, spec, subPath);
            mounts.add(spec.bool("readOnly") ? mount.asReadOnly() : mount);
        }
        return mounts;
    }

    /** A subPath is bound to the file as it was when the container started, so updates do not reach it. */
    private Mount mountOf(PodContainer container, JsonObject spec, String subPath) throws Blocked {
        PodPass pass = container.pass();
        String name = spec.string("name");
        String path = spec.string("mountPath");
        JsonObject volume = pass.pod.volumes().stream()
                .filter(candidate -> candidate.string("name").equals(name))
                .findFirst()
                .orElseThrow(() -> Blocked.configuration(
                        "cannot find volume \"" + name + "\" to mount into container \"" + container.name() + "\""));
        if (!Projection.isProjected(volume)) {
            return VolumeLocation.of(pass, volume).mountAt(path, subPath);
        }
        if (!pass.worker.projections.has(name)) {
            project(pass, volume);
        }
        if (subPath.isEmpty()) {
            return Mount.generated(path, PROJECTED, name);
        }
        container.worker().frozenProjections =
                copies.with(container.worker().frozenProjections, name, pass.worker.projections.object(name));
        return Mount.generated(path, FROZEN, name).withSubPath(subPath);
    }
}
