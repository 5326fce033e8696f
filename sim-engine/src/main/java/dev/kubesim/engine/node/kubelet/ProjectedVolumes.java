package dev.kubesim.engine.node.kubelet;

import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.Sets;
import dev.kubesim.engine.apiserver.StoreReader;
import dev.kubesim.engine.kernel.Kernel;
import dev.kubesim.engine.kernel.TimerSetting;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.node.runtime.BindMount;
import dev.kubesim.engine.node.runtime.ContainerRun;
import dev.kubesim.engine.node.runtime.RuntimeService;
import dev.kubesim.engine.shell.files.FilePaths;
import dev.kubesim.engine.shell.files.Layer;
import dev.kubesim.engine.shell.files.Mount;
import dev.kubesim.engine.shell.files.Volumes;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/** Fills a Pod's ConfigMap, Secret, downward API and projected volumes, and keeps them fresh. */
final class ProjectedVolumes {
    private static final String WHOLE = "projected";
    private static final String ONE_FILE = "projected-at-start";
    private static final String ONE_FOLDER = "projected-folder";

    /** The UIDs of the Pods whose refresh fell due while the API server was out of reach. */
    private record State(SortedSet<String> missedRefreshes) {}

    /** By the Pod's UID and the volume's name, when its files last changed, if they have. */
    private record Updates(SortedMap<String, SortedMap<String, Long>> byPod) {}

    private final Kernel kernel;
    private final StoreReader store;
    private final Wakeups wakeups;
    private final PodManager pods;
    private final RuntimeService runtime;
    private final ProjectedCopies copies;
    private final SortedSet<String> missedRefreshes;
    private final SortedMap<String, SortedMap<String, Long>> updates;

    ProjectedVolumes(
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
        this.copies = copies;
        this.missedRefreshes = kernel.state("kubelet-volumes", State.class, () -> new State(new TreeSet<>()))
                .missedRefreshes();
        this.updates = kernel.state("kubelet-volume-updates", Updates.class, () -> new Updates(new TreeMap<>()))
                .byPod();
        for (String generator : List.of(WHOLE, ONE_FILE, ONE_FOLDER)) {
            volumes.generate(
                    generator,
                    (userland, volume) -> runtime.runOf(userland)
                            .map(run -> files(generator, run, volume))
                            .orElse(Layer.EMPTY));
        }
    }

    /** A subPath is bound to what was there when the container started. An update leaves a file, but empties a folder. */
    private Layer files(String generator, ContainerRun run, String name) {
        PodWorker worker = pods.get(run.podUid());
        Pod pod = worker.pod();
        Long updatedAt =
                updates.getOrDefault(pod.uid(), ImmutableSortedMap.of()).get(name);
        JsonObject files = (generator.equals(WHOLE) ? copies.current(pod.uid()) : copies.frozen(pod.uid(), run.name()))
                .object(name);
        kernel.meter().charge(2000L * (files.size() + pod.volumes().size()));
        AtomicWriter writer = new AtomicWriter(
                pod,
                PodVolumes.find(pod, name).orElseThrow(),
                updatedAt == null || !generator.equals(WHOLE) ? worker.admittedAtMillis() : updatedAt);
        if (generator.equals(ONE_FOLDER) && updatedAt != null && updatedAt > run.startedAtMillis()) {
            return Layer.EMPTY;
        }
        return generator.equals(WHOLE) ? writer.withLinks(files) : writer.withoutLinks(files);
    }

    Set<String> podUids() {
        return Sets.union(Sets.union(missedRefreshes, updates.keySet()), copies.podUids());
    }

    /** The kubelet looks at a Pod's volumes whenever it syncs the Pod, which any change to the Pod makes it do. */
    void noteUpdate(PodWorker worker, Pod before) {
        Pod pod = worker.pod();
        if (!pod.labels().equals(before.labels())
                || !pod.annotations().equals(before.annotations())
                || !pod.spec().equals(before.spec())
                || missedRefreshes.contains(pod.uid())) {
            wakeups.wake(Wakeup.Task.REFRESH, pod.uid(), kernel.now());
        }
    }

    void refreshAtNextSync(PodWorker worker) {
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
        refresh(pass, pass.pod.volumes());
    }

    private void refresh(PodPass pass, List<JsonObject> volumes) {
        for (JsonObject volume : volumes) {
            try {
                if (copies.current(pass.pod.uid()).has(volume.string("name"))) {
                    setUp(pass, volume);
                }
            } catch (Blocked blocked) {
                pass.warn("FailedMount", blocked.obstacle().message());
            }
        }
    }

    void setUp(PodPass pass, JsonObject volume) throws Blocked {
        String uid = pass.pod.uid();
        String name = volume.string("name");
        boolean wasSetUp = copies.current(uid).has(name);
        try {
            JsonObject files = Projection.of(pass, volume, store, wakeups);
            checkRoom(pass, volume, files);
            if (copies.put(uid, name, files) && wasSetUp) {
                updates.computeIfAbsent(uid, unused -> new TreeMap<>()).put(name, pass.now);
                runtime.noteFilesChange(uid);
            }
        } catch (Blocked blocked) {
            throw Blocked.setUp(name, blocked.obstacle().message());
        }
    }

    /** All but a ConfigMap's files are in a tmpfs, which is no larger than the Pod's memory limit. */
    private static void checkRoom(PodPass pass, JsonObject volume, JsonObject files) throws Blocked {
        long room = PodLimits.inPages(Math.min(Integer.MAX_VALUE, PodLimits.memoryBytes(pass.pod)));
        if (room == 0 || volume.has("configMap")) {
            return;
        }
        for (String path : files.keys()) {
            room -= PodLimits.inPages(Projection.contentOf(files.get(path)).size());
            if (room < 0) {
                throw Blocked.mount("write " + Projection.folderOf(pass.pod, volume) + "/"
                        + AtomicWriter.folderAt(pass.pod, pass.worker.admittedAtMillis()) + "/" + path
                        + ": no space left on device");
            }
        }
    }

    /** Call it before a container's first {@link #mountOf}. A restart is a sync too. */
    void beginMounts(PodContainer container) {
        copies.dropFrozen(container.pass().pod.uid(), container.name());
        PodPass pass = container.pass();
        if (container.latest().isPresent() && pass.canReachApi()) {
            refresh(
                    pass,
                    pass.pod.volumes().stream()
                            .filter(volume -> !volume.has("projected"))
                            .toList());
        }
    }

    /** @param subPath absolute, and "/" for the whole volume */
    BindMount mountOf(PodContainer container, JsonObject volume, String path, String subPath, String hostPath)
            throws Blocked {
        String uid = container.pass().pod.uid();
        String name = volume.string("name");
        if (!copies.current(uid).has(name)) {
            setUp(container.pass(), volume);
        }
        if (subPath.equals("/")) {
            return new BindMount(Mount.generated(path, WHOLE, name), hostPath, true);
        }
        copies.freeze(uid, container.name(), name);
        boolean isFile = copies.current(uid).object(name).keys().stream()
                .anyMatch(file -> FilePaths.absolute("/", file).equals(subPath));
        return new BindMount(
                Mount.generated(path, isFile ? ONE_FILE : ONE_FOLDER, name).withSubPath(subPath), hostPath, !isFile);
    }

    void tearDown(Pod pod) {
        copies.drop(pod.uid());
        updates.remove(pod.uid());
        missedRefreshes.remove(pod.uid());
        wakeups.cancel(Wakeup.Task.REFRESH, pod.uid());
    }
}
