package dev.kubesim.engine.shell.process;

import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import java.util.Locale;
import java.util.stream.Collectors;

/** The files of {@code /proc/net}, by which an image without netstat still shows what listens. */
final class ProcNetFiles {
    private static final String LOOPBACK = "127.0.0.1";
    private static final String ANY = "0.0.0.0";

    private static final String ONLY_LISTENERS =
            "/proc/net/tcp lists only what listens, and as IPv4: the rest is not simulated";

    private ProcNetFiles() {}

    static String sockets(Context context) {
        context.noteNotice(ONLY_LISTENERS);
        StringBuilder text = new StringBuilder(
                "  sl  local_address rem_address   st tx_queue rx_queue tr tm->when retrnsmt   uid  timeout inode\n");
        int row = 0;
        for (Surroundings.Listener listener : context.surroundings().listenersBeside(context.userland())) {
            context.charge(5000);
            text.append(String.format(
                    Locale.ROOT,
                    "%4d: %s:%04X 00000000:0000 0A 00000000:00000000 00:00000000 00000000 %5d        0 %d 1 0000000000000000 100 0 0 10 0\n",
                    row++,
                    hex(listener.isLoopback() ? LOOPBACK : ANY),
                    listener.port(),
                    listener.uid(),
                    20_000 + listener.port()));
        }
        return text.toString();
    }

    static String ipv6Sockets(Context context) {
        context.noteNotice(ONLY_LISTENERS);
        return "  sl  local_address                         remote_address                        st tx_queue rx_queue tr tm->when retrnsmt   uid  timeout inode\n";
    }

    static String interfaces(Context context) {
        context.noteNotice("the counts of bytes and packets in /proc/net/dev are not simulated");
        String zeros =
                "       0       0    0    0    0     0          0         0        0       0    0    0    0     0       0          0\n";
        return "Inter-|   Receive                                                |  Transmit\n"
                + " face |bytes    packets errs drop fifo frame compressed multicast|bytes    packets errs drop fifo colls carrier compressed\n"
                + "    lo:" + zeros + "  eth0:" + zeros;
    }

    static String routes(Context context) {
        String address = context.place().address();
        String subnet = address.substring(0, address.lastIndexOf('.') + 1);
        return "Iface\tDestination\tGateway \tFlags\tRefCnt\tUse\tMetric\tMask\t\tMTU\tWindow\tIRTT\n"
                + "eth0\t" + hex(ANY) + "\t" + hex(subnet + 1) + "\t0003\t0\t0\t0\t00000000\t0\t0\t0\n"
                + "eth0\t" + hex(subnet + 0) + "\t" + hex(ANY) + "\t0001\t0\t0\t0\t00FFFFFF\t0\t0\t0\n";
    }

    /** As the kernel holds it, with the last byte first. */
    private static String hex(String address) {
        return Lists.reverse(Splitter.on('.').splitToList(address)).stream()
                .map(part -> String.format(Locale.ROOT, "%02X", Integer.parseInt(part)))
                .collect(Collectors.joining());
    }
}
