package dev.kubesim.engine.shell.files;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableSortedMap;
import java.util.Comparator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The node's devices, which a privileged container has besides its own. They are only listed. */
public final class HostDevices {
    private static final ImmutableSortedMap<String, Inode> FILES = Stream.concat(
                    Splitter.on(' ')
                            .splitToStream(
                                    "autofs cpu_dma_latency fuse hpet hwrng kmsg loop-control loop0 loop1 mem port rtc0 snapshot ttyS0 vcs vda vda1 vga_arbiter"),
                    IntStream.range(0, 64).mapToObj(number -> "tty" + number))
            .collect(ImmutableSortedMap.toImmutableSortedMap(
                    Comparator.naturalOrder(),
                    name -> "/dev/" + name,
                    name -> Inode.device().withMode(0660)));

    private HostDevices() {}

    public static Layer over(Layer image) {
        return new Layer(image, FILES);
    }
}
