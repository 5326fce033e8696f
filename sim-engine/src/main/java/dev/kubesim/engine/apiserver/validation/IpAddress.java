package dev.kubesim.engine.apiserver.validation;

import com.google.common.base.CharMatcher;
import com.google.common.net.InetAddresses;
import com.google.common.primitives.Ints;
import dev.kubesim.engine.text.GoStrings;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * An IP address as Kubernetes reads one. Like its older fields, this accepts leading zeros.
 *
 * @param isV4 true also for an IPv4-mapped IPv6 address
 */
public record IpAddress(BigInteger number, boolean isV4) {
    private static final Pattern DOTTED = Pattern.compile("[0-9]{1,20}(\\.[0-9]{1,20}){3}");
    private static final Pattern LEADING_ZEROS = Pattern.compile("(?<![0-9])0+(?=[0-9])");

    private static final List<Block> LOOPBACK = blocks("127.0.0.0/8", "::1/128");
    private static final List<Block> LINK_LOCAL = blocks("169.254.0.0/16", "fe80::/10");
    private static final List<Block> LINK_LOCAL_MULTICAST = blocks("224.0.0.0/24", "ff02::/16");

    /** A block of addresses. */
    public record Block(IpAddress base, int prefixLength) {
        public static Optional<Block> parse(String text) {
            int slash = text.indexOf('/');
            Integer length = slash < 0 ? null : Ints.tryParse(text.substring(slash + 1));
            if (length == null || text.charAt(slash + 1) == '-') {
                return Optional.empty();
            }
            return IpAddress.parse(text.substring(0, slash))
                    .filter(base -> length <= base.bits())
                    .map(base -> new Block(base, length));
        }

        public boolean contains(IpAddress other) {
            int hostBits = base.bits() - prefixLength;
            return other.bits() == base.bits()
                    && other.number().shiftRight(hostBits).equals(base.number().shiftRight(hostBits));
        }

        /** The block's first address. */
        public IpAddress network() {
            int hostBits = base.bits() - prefixLength;
            BigInteger first = base.number().shiftRight(hostBits).shiftLeft(hostBits);
            return new IpAddress(first, base.isV4());
        }
    }

    public static Optional<IpAddress> parse(String text) {
        String plain = hasLeadingZeros(text) ? LEADING_ZEROS.matcher(text).replaceAll("") : text;
        boolean valid =
                plain.indexOf('%') < 0 && CharMatcher.ascii().matchesAllOf(plain) && InetAddresses.isInetAddress(plain);
        if (!valid) {
            return Optional.empty();
        }
        boolean isV4 =
                InetAddresses.toAddrString(InetAddresses.forString(plain)).indexOf(':') < 0;
        return Optional.of(new IpAddress(InetAddresses.toBigInteger(InetAddresses.forString(plain)), isV4));
    }

    public static boolean hasLeadingZeros(String text) {
        return (text.startsWith("0") || text.contains(".0"))
                && DOTTED.matcher(text).matches()
                && LEADING_ZEROS.matcher(text).find();
    }

    public static Optional<IpAddress> check(Field field) {
        Optional<IpAddress> address = parse(field.text());
        if (address.isEmpty()) {
            field.invalid("must be a valid IP address, (e.g. 10.9.8.7 or 2001:db8::ffff)");
        }
        return address;
    }

    public static Optional<Block> checkBlock(Field field) {
        Optional<Block> block = Block.parse(field.text());
        if (block.isEmpty()) {
            field.invalid("must be a valid CIDR value, (e.g. 10.9.8.0/24 or 2001:db8::/64)");
        }
        return block;
    }

    /** An address that traffic from another machine can be sent to. */
    public static void checkRoutable(Field field) {
        Optional<IpAddress> parsed = parse(field.text());
        if (parsed.isEmpty()) {
            field.invalid("must be a valid IP address");
            return;
        }
        IpAddress address = parsed.get();
        if (address.number.signum() == 0) {
            field.invalid("may not be unspecified (" + field.text() + ")");
        } else if (address.isIn(LOOPBACK)) {
            field.invalid("may not be in the loopback range (127.0.0.0/8, ::1/128)");
        } else if (address.isIn(LINK_LOCAL)) {
            field.invalid("may not be in the link-local range (169.254.0.0/16, fe80::/10)");
        } else if (address.isIn(LINK_LOCAL_MULTICAST)) {
            field.invalid("may not be in the link-local multicast range (224.0.0.0/24, ff02::/10)");
        }
    }

    /** Warns of a spelling that later releases refuse. */
    public static void warn(Field field, Consumer<String> warnings) {
        String text = field.text();
        parse(text)
                .filter(address -> !address.toString().equals(text))
                .ifPresent(address -> warnings.accept(field.path() + ": "
                        + (address.isV4()
                                ? "non-standard IP address " + GoStrings.quote(text)
                                        + " will be considered invalid in a future Kubernetes release: use \"" + address
                                        + "\""
                                : "IPv6 address " + GoStrings.quote(text)
                                        + " should be in RFC 5952 canonical format (\"" + address + "\")")));
    }

    public static void warnOfBlock(Field field, Consumer<String> warnings) {
        Block.parse(field.text())
                .filter(block -> !block.network().equals(block.base()))
                .ifPresent(block -> warnings.accept(field.path() + ": CIDR value " + GoStrings.quote(field.text())
                        + " is ambiguous in this context (should be \"" + block.network() + "/" + block.prefixLength()
                        + "\" or \"" + block.base() + "/" + block.base().bits() + "\"?)"));
    }

    private static List<Block> blocks(String... texts) {
        return Stream.of(texts).map(text -> Block.parse(text).orElseThrow()).toList();
    }

    private boolean isIn(List<Block> blocks) {
        return blocks.stream().anyMatch(block -> block.contains(this));
    }

    private int bits() {
        return isV4 ? 32 : 128;
    }

    @Override
    public String toString() {
        return isV4
                ? InetAddresses.toAddrString(InetAddresses.fromIPv4BigInteger(number))
                : InetAddresses.toAddrString(InetAddresses.fromIPv6BigInteger(number));
    }
}
