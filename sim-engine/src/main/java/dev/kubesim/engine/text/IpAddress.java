package dev.kubesim.engine.text;

import com.google.common.base.CharMatcher;
import com.google.common.net.InetAddresses;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * An IP address as Kubernetes reads one. Guava parses and prints it, and looks up no name.
 *
 * @param isV4 true also for an IPv4-mapped IPv6 address
 */
public record IpAddress(BigInteger number, boolean isV4) {
    private static final Pattern DOTTED = Pattern.compile("[0-9]{1,20}(\\.[0-9]{1,20}){3}");
    private static final Pattern LEADING_ZEROS = Pattern.compile("(?<![0-9])0+(?=[0-9])");

    /** It keeps a zone ("%eth0") from Guava, which would look for that interface on the host. */
    private static final CharMatcher ALPHABET = CharMatcher.anyOf("0123456789abcdefABCDEF.:");

    /** In a class of their own, since making them parses addresses. */
    private static final class Ranges {
        static final List<IpBlock> LOOPBACK = List.of(IpBlock.of("127.0.0.0/8"), IpBlock.of("::1/128"));
        static final List<IpBlock> LINK_LOCAL = List.of(IpBlock.of("169.254.0.0/16"), IpBlock.of("fe80::/10"));
        static final List<IpBlock> LINK_LOCAL_MULTICAST = List.of(IpBlock.of("224.0.0.0/24"), IpBlock.of("ff02::/16"));
        static final List<IpBlock> MULTICAST_OR_BROADCAST =
                List.of(IpBlock.of("224.0.0.0/4"), IpBlock.of("ff00::/8"), IpBlock.of("255.255.255.255/32"));
    }

    /** As the API's older fields read one: "010.0.0.1" and "::ffff:10.0.0.1" are both 10.0.0.1. */
    public static Optional<IpAddress> parse(String text) {
        String plain = hasLeadingZeros(text) ? LEADING_ZEROS.matcher(text).replaceAll("") : text;
        if (!ALPHABET.matchesAllOf(plain) || !InetAddresses.isInetAddress(plain)) {
            return Optional.empty();
        }
        boolean isV4 = !plain.contains(":") || InetAddresses.isMappedIPv4Address(plain);
        return Optional.of(new IpAddress(InetAddresses.toBigInteger(InetAddresses.forString(plain)), isV4));
    }

    /** As CEL reads one: with no leading zeros in IPv4, and not IPv4-mapped. */
    public static Optional<IpAddress> parseStrictly(String text) {
        return parse(text).filter(address -> !address.isV4 || address.toString().equals(text));
    }

    private static boolean hasLeadingZeros(String text) {
        return (text.startsWith("0") || text.contains(".0"))
                && DOTTED.matcher(text).matches()
                && LEADING_ZEROS.matcher(text).find();
    }

    public int bits() {
        return isV4 ? 32 : 128;
    }

    public IpAddress plus(long offset) {
        return new IpAddress(number.add(BigInteger.valueOf(offset)), isV4);
    }

    public boolean isUnspecified() {
        return number.signum() == 0;
    }

    public boolean isLoopback() {
        return isIn(Ranges.LOOPBACK);
    }

    public boolean isLinkLocalUnicast() {
        return isIn(Ranges.LINK_LOCAL);
    }

    public boolean isLinkLocalMulticast() {
        return isIn(Ranges.LINK_LOCAL_MULTICAST);
    }

    public boolean isGlobalUnicast() {
        return !isUnspecified() && !isLoopback() && !isLinkLocalUnicast() && !isIn(Ranges.MULTICAST_OR_BROADCAST);
    }

    private boolean isIn(List<IpBlock> blocks) {
        return blocks.stream().anyMatch(block -> block.contains(this));
    }

    /** The canonical form, which for IPv6 is that of RFC 5952. */
    @Override
    public String toString() {
        return isV4
                ? InetAddresses.toAddrString(InetAddresses.fromIPv4BigInteger(number))
                : InetAddresses.toAddrString(InetAddresses.fromIPv6BigInteger(number));
    }
}
