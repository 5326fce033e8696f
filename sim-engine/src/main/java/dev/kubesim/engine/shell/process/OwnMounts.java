package dev.kubesim.engine.shell.process;

import com.google.common.base.Splitter;
import dev.kubesim.engine.shell.files.FilePaths;
import dev.kubesim.engine.shell.files.Layer;
import dev.kubesim.engine.shell.files.Mount;
import dev.kubesim.engine.shell.files.Volumes;
import dev.kubesim.engine.text.NotSimulatedException;
import dev.kubesim.engine.text.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;

/** The tmpfs mounts that a container's processes have made. They end with it. */
public final class OwnMounts {
    private static final String PREFIX = "tmpfs:";
    private static final int MAX_MOUNTS = 64;

    private OwnMounts() {}

    /** A volume's name starts with its size and its device. */
    static void install(Volumes volumes) {
        volumes.keepInMemory(
                PREFIX,
                volume -> OptionalLong.of(
                        Long.parseLong(Splitter.on(':').splitToList(volume).get(1))));
        volumes.underlay(
                PREFIX, volume -> Layer.EMPTY.extend().directory("/", 01777).build());
    }

    static void removeAll(UserlandSpec spec, Volumes volumes) {
        spec.mounts().stream().filter(OwnMounts::isOne).forEach(mount -> volumes.remove(mount.volume()));
    }

    /** What {@code mount} shows as the source of a tmpfs. */
    static String deviceOf(Mount mount) {
        return isOne(mount) ? Splitter.on(':').splitToList(mount.volume()).get(2) : "tmpfs";
    }

    private static boolean isOne(Mount mount) {
        return mount.volume().startsWith(PREFIX) && !mount.isGenerated();
    }

    /** It does not check that the process may. */
    public static void mount(String device, String realPath, long sizeBytes, Context context) {
        List<Mount> mounts = context.files().mounts();
        if (context.isInTerminal()
                || mounts.size() >= MAX_MOUNTS
                || realPath.equals("/")
                || mounts.stream().anyMatch(mount -> FilePaths.isWithin(mount.path(), realPath))) {
            throw new NotSimulatedException("a mount over another, or outside a container, is not simulated");
        }
        context.replaceMounts(Stream.concat(
                        mounts.stream(),
                        Stream.of(Mount.of(
                                realPath,
                                PREFIX + sizeBytes + ":" + Texts.truncate(device.replace(':', '_'), 64, "") + ":"
                                        + context.userland() + ":" + realPath)))
                .toList());
    }

    /** Returns whether one of them was there. */
    public static boolean unmount(String realPath, Context context) {
        List<Mount> mounts = new ArrayList<>(context.files().mounts());
        Optional<Mount> found = mounts.stream()
                .filter(mount -> isOne(mount) && mount.path().equals(realPath))
                .findFirst();
        found.ifPresent(mount -> {
            mounts.remove(mount);
            context.replaceMounts(mounts);
            context.processes().userlands().volumes().remove(mount.volume());
        });
        return found.isPresent();
    }
}
