package dev.kubesim.engine.network;

import com.google.common.base.Splitter;
import com.google.common.primitives.Ints;
import java.util.List;

/** IPv4 addresses as text, and the fixed ones of a cluster. */
public final class Addresses {
    public static final String CLUSTER_DNS = "10.96.0.10";

    /** The nodes' own resolver, which stands for public DNS. */
    public static final String UPSTREAM_DNS = "192.168.0.1";

    /** The terminal and the steady clients: a machine on the nodes' network. */
    static final String OUTSIDE = "192.168.0.2";

    /** The endpoint of the "kubernetes" Service. */
    static final String API_SERVER = "192.0.2.1";

    private Addresses() {}

    public static boolean isAddress(String text) {
        return parse(text) >= 0;
    }

    static boolean isLoopback(String address) {
        return address.startsWith("127.") || address.equals("0.0.0.0");
    }

    static boolean isIn(String address, String cidr) {
        int slash = cidr.indexOf('/');
        long network = parse(cidr.substring(0, Math.max(0, slash)));
        Integer length = Ints.tryParse(cidr.substring(slash + 1));
        return network >= 0 && length != null && (parse(address) ^ network) >> (32 - length) == 0;
    }

    private static long parse(String text) {
        List<String> parts = Splitter.on('.').splitToList(text);
        long value = 0;
        for (String part : parts) {
            Integer octet = Ints.tryParse(part);
            if (octet == null || octet < 0 || octet > 255) {
                return -1;
            }
            value = value * 256 + octet;
        }
        return parts.size() == 4 ? value : -1;
    }
}
