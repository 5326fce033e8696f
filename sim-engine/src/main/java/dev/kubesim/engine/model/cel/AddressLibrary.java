package dev.kubesim.engine.model.cel;

import static dev.kubesim.engine.model.cel.Library.BOOL;
import static dev.kubesim.engine.model.cel.Library.INT;
import static dev.kubesim.engine.model.cel.Library.STRING;

import dev.cel.common.types.OpaqueType;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.GoStrings;
import dev.kubesim.engine.text.IpAddress;
import dev.kubesim.engine.text.IpBlock;

/** Kubernetes' functions on IP addresses and CIDR ranges. */
final class AddressLibrary {
    private AddressLibrary() {}

    static void declare(Library library) {
        Library.Type<IpAddress> ip = new Library.Type<>(OpaqueType.create("net.IP"), IpAddress.class);
        library.parser("ip", "isIP", ip, AddressLibrary::address);
        library.function(
                "ip.isCanonical", STRING, BOOL, text -> address(text).toString().equals(text));
        library.method("family", ip, INT, address -> address.isV4() ? 4L : 6L);
        library.method("isUnspecified", ip, BOOL, IpAddress::isUnspecified);
        library.method("isLoopback", ip, BOOL, IpAddress::isLoopback);
        library.method("isLinkLocalUnicast", ip, BOOL, IpAddress::isLinkLocalUnicast);
        library.method("isLinkLocalMulticast", ip, BOOL, IpAddress::isLinkLocalMulticast);
        library.method("isGlobalUnicast", ip, BOOL, IpAddress::isGlobalUnicast);

        Library.Type<IpBlock> cidr = new Library.Type<>(OpaqueType.create("net.CIDR"), IpBlock.class);
        library.parser("cidr", "isCIDR", cidr, AddressLibrary::block);
        library.method("containsIP", cidr, ip, BOOL, IpBlock::contains);
        library.method("containsIP", cidr, STRING, BOOL, (range, text) -> range.contains(address(text)));
        library.method("containsCIDR", cidr, cidr, BOOL, IpBlock::covers);
        library.method("containsCIDR", cidr, STRING, BOOL, (range, text) -> range.covers(block(text)));
        library.method("ip", cidr, ip, IpBlock::base);
        library.method("masked", cidr, cidr, IpBlock::masked);
        library.method("prefixLength", cidr, INT, range -> (long) range.prefixLength());
    }

    private static IpAddress address(String text) {
        return IpAddress.parseStrictly(text)
                .orElseThrow(() -> new BadInputException(
                        "IP Address " + GoStrings.quote(text) + " parse error during conversion from string"));
    }

    private static IpBlock block(String text) {
        return IpBlock.parseStrictly(text)
                .orElseThrow(() -> new BadInputException(
                        "network address parse error during conversion from string: " + GoStrings.quote(text)));
    }
}
