package dev.kubesim.engine.program.nettools;

import com.google.common.collect.ImmutableList;
import com.google.common.primitives.Ints;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.LinkSettings;
import dev.kubesim.engine.shell.process.LinkSettings.Changes;
import dev.kubesim.engine.shell.process.LinkSettings.Entry;
import dev.kubesim.engine.text.IpBlock;
import dev.kubesim.engine.text.NotSimulatedException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * The changes that take nothing from a Pod's network: an MTU, and a further address or route. Each method returns what the
 * kernel says if it refuses.
 */
record InterfaceChanges(Context context) {
    private static final int MAX_ENTRIES = 16;
    private static final int MIN_MTU = 68;
    private static final int MAX_ETHERNET_MTU = 65_535;
    private static final String NETLINK = "RTNETLINK answers: ";

    /** The Pods', the Services' and the nodes'. A route to one of these would change where packets go. */
    private static final ImmutableList<IpBlock> IN_USE =
            ImmutableList.of(IpBlock.of("10.244.0.0/16"), IpBlock.of("10.96.0.0/12"), IpBlock.of("192.168.0.0/16"));

    static NotSimulatedException lacking() {
        return new NotSimulatedException("this process may do it, but changing interfaces and routes is not simulated,"
                + " beyond a Pod's MTU and up to " + MAX_ENTRIES + " further addresses and routes");
    }

    /** @param words such as "dev eth0 mtu 1400 up" */
    Optional<String> setLink(List<String> words) {
        List<String> rest = new ArrayList<>(words);
        Optional<String> mtu = takeValue(rest, "mtu");
        rest.removeAll(List.of("dev", "up"));
        Integer size = mtu.map(Ints::tryParse).orElse(null);
        if (rest.size() != 1 || (mtu.isPresent() && size == null)) {
            throw lacking();
        } else if (!isDevice(rest.get(0))) {
            return Optional.of((size == null ? "SIOCGIFFLAGS" : "SIOCSIFMTU") + ": No such device");
        } else if (size == null) {
            return Optional.empty();
        } else if (rest.get(0).equals("eth0") && (size < MIN_MTU || size > MAX_ETHERNET_MTU)) {
            return Optional.of("SIOCSIFMTU: Invalid argument");
        }
        Changes old = LinkSettings.of(context);
        SortedMap<String, Integer> mtus = new TreeMap<>(old.mtus());
        mtus.put(rest.get(0), size);
        return keep(new Changes(mtus, old.addresses(), old.routes()));
    }

    /** @param words such as "192.0.2.7/24 dev eth0", where a route that is deleted needs no device */
    Optional<String> change(boolean isRoute, boolean adds, List<String> words) {
        List<String> rest = new ArrayList<>(words);
        String device = takeValue(rest, "dev").orElse(isRoute && !adds ? "eth0" : "");
        IpBlock block = Optional.of(rest)
                .filter(left -> left.size() == 1 && isDevice(device))
                .flatMap(left -> IpBlock.parse(left.get(0).contains("/") ? left.get(0) : left.get(0) + "/32"))
                .filter(found -> found.base().isV4() && !found.base().isLoopback())
                .filter(found -> IN_USE.stream().noneMatch(used -> used.covers(found) || found.covers(used)))
                .orElseThrow(InterfaceChanges::lacking);
        Changes old = LinkSettings.of(context);
        List<Entry> entries = new ArrayList<>(isRoute ? old.routes() : old.addresses());
        Entry entry = new Entry(device, block.toString());
        if (isRoute && !block.equals(block.masked())) {
            return Optional.of(NETLINK + "Invalid argument");
        } else if (adds && entries.contains(entry)) {
            return Optional.of(NETLINK + "File exists");
        } else if (adds && old.addresses().size() + old.routes().size() == MAX_ENTRIES) {
            throw lacking();
        } else if (adds) {
            entries.add(entry);
        } else if (!entries.remove(entry)) {
            return Optional.of(NETLINK + (isRoute ? "No such process" : "Cannot assign requested address"));
        }
        return keep(new Changes(old.mtus(), isRoute ? old.addresses() : entries, isRoute ? entries : old.routes()));
    }

    private Optional<String> keep(Changes changes) {
        if (context.place().hostNetwork()) {
            throw lacking();
        }
        LinkSettings.keep(context, changes);
        context.noteNotice(
                "a changed MTU, address or route is kept and shown, but its effect on packets is not simulated");
        return Optional.empty();
    }

    private static boolean isDevice(String name) {
        return name.equals("lo") || name.equals("eth0");
    }

    private static Optional<String> takeValue(List<String> words, String keyword) {
        int index = words.indexOf(keyword);
        if (index < 0 || index + 1 == words.size()) {
            return Optional.empty();
        }
        words.remove(index);
        return Optional.of(words.remove(index));
    }
}
