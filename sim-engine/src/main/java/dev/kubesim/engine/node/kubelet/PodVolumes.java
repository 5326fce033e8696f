package dev.kubesim.engine.node.kubelet;

import com.google.common.collect.ImmutableSortedSet;
import com.google.common.collect.Sets;
import dev.kubesim.engine.apiserver.Change;
import dev.kubesim.engine.apiserver.StoreReader;
import dev.kubesim.engine.kernel.Kernel;
import dev.kubesim.engine.kernel.TimerSetting;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.model.Resource;
import dev.kubesim.engine.node.runtime.ContainerRun;
import dev.kubesim.engine.node.runtime.RuntimeService;
import dev.kubesim.engine.shell.files.FileException;
import dev.kubesim.engine.shell.files.Layer;
import dev.kubesim.engine.shell.files.Mount;
import dev.kubesim.engine.shell.files.VolumeFiles;
import dev.kubesim.engine.shell.files.Volumes;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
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

    /** The UIDs of the Pods whose refresh fell due while the API server was out of reach. */
    private record State(SortedSet<String> missedRefreshes) {}

    private final Kernel kernel;
    private final StoreReader store;
    private final Wakeups wakeups;
    private final PodManager pods;
    private final RuntimeService runtime;
    private final Volumes volumes;
    private final SortedSet<String> missedRefreshes;
    private final ProjectedCopies copies;

    /** The UIDs of the Pods that mount each ConfigMap and Secret. */
    private final Map<String, SortedSet<String>> readers = new LinkedHashMap<>();

    PodVolumes(
            Kernel kernel,
            StoreReader store,
            Wakeups wakeups,
            PodManager pods,
            RuntimeService runtime,
            Volumes volumes,
            ProjectedCopies copies) {
        this.kernel = kernel;
        this.store = store;
        this.wakeups = wakeups;
        this.pods = pods;
        this.runtime = runtime;
        this.volumes = volumes;
        this.copies = copies;
        this.missedRefreshes = kernel.state("kubelet-volumes", State.class, () -> new State(new TreeSet<>()))
                .missedRefreshes();
        pods.all().stream().filter(worker -> !worker.stage().hasEnded()).forEach(worker -> follow(worker.pod()));
        generate(
                PROJECTED,
                (pod, run, volume) ->
                        Projection.toLayer(copies.current(pod.uid()).object(volume), pod));
        generate(
                FROZEN,
                (pod, run, volume) ->
                        Projection.toLayer(copies.frozen(pod.uid(), run.name()).object(volume), pod));
        generate(
                NETWORK_FILES,
                (pod, run, unused) ->
                        NetworkFiles.of(pod, runtime.sandbox(pod.uid()).orElseThrow()));
    }

    private interface Generator {
        Layer files(Pod pod, ContainerRun run, String argument);
    }

    private void generate(String name, Generator generator) {
        volumes.generate(
                name,
                (userland, argument) -> runtime.runOf(userland)
                        .map(run -> generator.files(pods.get(run.podUid()).pod(), run, argument))
                        .orElse(Layer.EMPTY));
    }

    Set<String> podUids() {
        return Sets.union(missedRefreshes, copies.podUids());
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
            PodWorker worker = pods.get(uid);
            if (worker.stage() instanceof PodStage.Mounting stage) {
                worker.enter(stage.retryAt(kernel.now()));
                wakeups.wake(Wakeup.Task.SYNC, uid, kernel.now() + ContainerStarter.RELIST_MILLIS);
            } else {
                refreshAtNextSync(worker);
            }
        }
    }

    /** The Pod has been read again, and what it may know of itself could have changed. */
    void noteUpdate(PodWorker worker, Pod before) {
        Pod pod = worker.pod();
        if (!pod.labels().equals(before.labels())
                || !pod.annotations().equals(before.annotations())
                || !pod.spec().equals(before.spec())
                || missedRefreshes.contains(pod.uid())) {
            refreshAtNextSync(worker);
        }
    }

    /** A PersistentVolume's files go with it. */
    void notePersistentVolumeChange(Change change) {
        if (change.isDeletion()) {
            volumes.remove(VolumeLocation.persistentVolume(new Resource(change.latest())));
        }
    }

    private void refreshAtNextSync(PodWorker worker) {
        long period = kernel.settings().millis(TimerSetting.KUBELET_SYNC);
        wakeups.wake(
                Wakeup.Task.REFRESH,
                worker.pod().uid(),
                kernel.now() + period - (kernel.now() - worker.admittedAtMillis()) % period);
    }

    /** A volume whose source has gone keeps the files that it had. */
    void refresh(PodPass pass) {
        if (!pass.canReachApi()) {
            missedRefreshes.add(pass.pod.uid());
            return;
        }
        missedRefreshes.remove(pass.pod.uid());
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
        if (copies.put(pass.pod.uid(), volume.string("name"), Projection.of(pass, volume, store, wakeups))) {
            runtime.noteFilesChange(pass.pod.uid());
        }
    }

    private void prepare(PodPass pass, JsonObject volume) throws Blocked {
        VolumeLocation location = VolumeLocation.of(pass, volume, store);
        JsonObject security = pass.pod.spec().object("securityContext");
        if (location.isOnNode()) {
            location.checkType(pass.kubelet.disk());
        } else if (security.has("fsGroup")) {
            VolumeFiles.open(volumes, location.volume())
                    .changeAttributes(
                            VolumeFiles.pathOf("/"),
                            top -> top.ownedBy(0, security.integer("fsGroup")).withMode(SHARED_FOLDER_MODE));
        }
    }

    /** Ends what lives only as long as the Pod runs. */
    void unmount(PodPass pass) {
        String uid = pass.pod.uid();
        subjectsOf(pass.pod)
                .forEach(subject -> readers.computeIfPresent(
                        subject, (unused, uids) -> uids.remove(uid) && uids.isEmpty() ? null : uids));
        pass.pod.volumes().forEach(volume -> volumes.remove(VolumeLocation.ownVolume(pass.pod, volume.string("name"))));
        copies.drop(uid);
        missedRefreshes.remove(uid);
        wakeups.cancel(Wakeup.Task.REFRESH, uid);
    }

    /** A reboot empties the volumes that are in memory. */
    void emptyMemoryVolumes(Pod pod) {
        pod.volumes().stream()
                .filter(volume -> volume.object("emptyDir").string("medium").equals("Memory"))
                .forEach(volume -> volumes.remove(VolumeLocation.ownVolume(pod, volume.string("name"))));
    }

    List<Mount> mountsOf(PodContainer container, Map<String, String> variables) throws Blocked {
        List<Mount> mounts = new ArrayList<>(SYSTEM_MOUNTS);
        copies.dropFrozen(container.pass().pod.uid(), container.name());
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
            return VolumeLocation.of(pass, volume, store).mountAt(path, subPath);
        }
        if (!copies.current(pass.pod.uid()).has(name)) {
            project(pass, volume);
        }
        if (subPath.isEmpty()) {
            return Mount.generated(path, PROJECTED, name);
        }
        copies.freeze(pass.pod.uid(), container.name(), name);
        return Mount.generated(path, FROZEN, name).withSubPath(subPath);
    }
}
