package dev.kubesim.engine.shell.process;

import com.google.common.collect.ImmutableSortedMap;
import dev.kubesim.engine.kernel.Kernel;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** What processes with NET_ADMIN have changed of their Pods' interfaces. It is kept and shown, and steers no packet. */
public final class LinkSettings {
    /** An address or a route, with the length of its prefix. */
    public record Entry(String device, String block) {}

    public record Changes(SortedMap<String, Integer> mtus, List<Entry> addresses, List<Entry> routes) {
        private static final Changes NONE = new Changes(ImmutableSortedMap.of(), List.of(), List.of());

        public int mtuOf(String device) {
            return mtus.getOrDefault(device, device.equals("lo") ? 65_536 : 1500);
        }
    }

    private record ByPod(SortedMap<String, Changes> changes) {}

    private final SortedMap<String, Changes> byPod;

    LinkSettings(Kernel kernel) {
        byPod = kernel.state("shell.links", ByPod.class, () -> new ByPod(new TreeMap<>()))
                .changes();
    }

    public static Changes of(Context context) {
        return context.processes().links().byPod.getOrDefault(context.place().pod(), Changes.NONE);
    }

    public static void keep(Context context, Changes changes) {
        context.processes().links().byPod.put(context.place().pod(), changes);
    }

    void forget(String pod) {
        byPod.remove(pod);
    }
}
