package dev.kubesim.engine.model.cel;

import static dev.kubesim.engine.model.cel.Library.BOOL;
import static dev.kubesim.engine.model.cel.Library.INT;
import static dev.kubesim.engine.model.cel.Library.STRING;

import com.google.common.net.InetAddresses;
import com.google.common.primitives.Ints;
import dev.cel.common.types.OpaqueType;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.GoStrings;
import java.math.BigInteger;
import java.util.stream.Stream;

/** Kubernetes' functions on IP addresses and CIDR ranges. */
final class AddressLibrary {
    private static final int IPV4_BITS = 32;
    private static final int IPV6_BITS = 128;

    private record Address(BigInteger value, int bits) {
        static Address parse(String text) {
            if (!InetAddresses.isInetAddress(text) || text.contains("%") || InetAddresses.isMappedIPv4Address(text)) {
                throw new BadInputException(
                        "IP Address " + GoStrings.quote(text) + " parse error during conversion from string");
            }
            return new Address(
                    InetAddresses.toBigInteger(InetAddresses.forString(text)),
                    text.contains(":") ? IPV6_BITS : IPV4_BITS);
        }

        boolean isIn(String... ranges) {
            return Stream.of(ranges).anyMatch(range -> Cidr.parse(range).contains(this));
        }

        @Override
        public String toString() {
            return InetAddresses.toAddrString(
                    bits == IPV4_BITS
                            ? InetAddresses.fromIPv4BigInteger(value)
                            : InetAddresses.fromIPv6BigInteger(value));
        }
    }

    private record Cidr(Address address, int prefixLength) {
        static Cidr parse(String text) {
            int slash = text.indexOf('/');
            Integer length = slash < 0 ? null : Ints.tryParse(text.substring(slash + 1));
            if (length == null
                    || length < 0
                    || length > Address.parse(text.substring(0, slash)).bits()) {
                throw new BadInputException(
                        "network address parse error during conversion from string: " + GoStrings.quote(text));
            }
            return new Cidr(Address.parse(text.substring(0, slash)), length);
        }

        Cidr masked() {
            int hostBits = address.bits() - prefixLength;
            return new Cidr(
                    new Address(address.value().shiftRight(hostBits).shiftLeft(hostBits), address.bits()),
                    prefixLength);
        }

        boolean contains(Address other) {
            return other.bits() == address.bits()
                    && new Cidr(other, prefixLength).masked().equals(masked());
        }

        boolean covers(Cidr other) {
            return other.prefixLength >= prefixLength && contains(other.address);
        }

        @Override
        public String toString() {
            return address + "/" + prefixLength;
        }
    }

    private AddressLibrary() {}

    static void declare(Library library) {
        Library.Type<Address> ip = new Library.Type<>(OpaqueType.create("net.IP"), Address.class);
        library.parser("ip", "isIP", ip, Address::parse);
        library.function(
                "ip.isCanonical",
                STRING,
                BOOL,
                text -> Address.parse(text).toString().equals(text));
        library.method("family", ip, INT, address -> address.bits() == IPV4_BITS ? 4L : 6L);
        library.method("isUnspecified", ip, BOOL, address -> address.value().signum() == 0);
        library.method("isLoopback", ip, BOOL, address -> address.isIn("127.0.0.0/8", "::1/128"));
        library.method("isLinkLocalUnicast", ip, BOOL, address -> address.isIn("169.254.0.0/16", "fe80::/10"));
        library.method("isLinkLocalMulticast", ip, BOOL, address -> address.isIn("224.0.0.0/24", "ff02::/16"));
        library.method(
                "isGlobalUnicast",
                ip,
                BOOL,
                address -> !address.isIn(
                        "0.0.0.0/32",
                        "255.255.255.255/32",
                        "127.0.0.0/8",
                        "169.254.0.0/16",
                        "224.0.0.0/4",
                        "::/127",
                        "fe80::/10",
                        "ff00::/8"));

        Library.Type<Cidr> cidr = new Library.Type<>(OpaqueType.create("net.CIDR"), Cidr.class);
        library.parser("cidr", "isCIDR", cidr, Cidr::parse);
        library.method("containsIP", cidr, ip, BOOL, Cidr::contains);
        library.method("containsIP", cidr, STRING, BOOL, (range, text) -> range.contains(Address.parse(text)));
        library.method("containsCIDR", cidr, cidr, BOOL, Cidr::covers);
        library.method("containsCIDR", cidr, STRING, BOOL, (range, text) -> range.covers(Cidr.parse(text)));
        library.method("ip", cidr, ip, Cidr::address);
        library.method("masked", cidr, cidr, Cidr::masked);
        library.method("prefixLength", cidr, INT, range -> (long) range.prefixLength());
    }
}
