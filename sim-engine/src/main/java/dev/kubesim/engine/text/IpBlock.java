package dev.kubesim.engine.text;

import com.google.common.primitives.Ints;
import java.util.Optional;

/**
 * A block of addresses in CIDR notation.
 *
 * @param base as it was written, so it may have bits past the prefix
 */
public record IpBlock(IpAddress base, int prefixLength) {
    /** For the engine's own constants. */
    public static IpBlock of(String text) {
        return parse(text).orElseThrow();
    }

    /** As lenient as {@link IpAddress#parse}. */
    public static Optional<IpBlock> parse(String text) {
        int slash = text.indexOf('/');
        Integer length = slash < 0 ? null : Ints.tryParse(text.substring(slash + 1));
        if (length == null || text.charAt(slash + 1) == '-') {
            return Optional.empty();
        }
        return IpAddress.parse(text.substring(0, slash))
                .filter(base -> length <= base.bits())
                .map(base -> new IpBlock(base, length));
    }

    /** As {@link IpAddress#parseStrictly}, and with no leading zero in the length. */
    public static Optional<IpBlock> parseStrictly(String text) {
        return parse(text)
                .filter(block -> text.endsWith("/" + block.prefixLength)
                        && IpAddress.parseStrictly(text.substring(0, text.indexOf('/')))
                                .isPresent());
    }

    public boolean contains(IpAddress address) {
        return address.isV4() == base.isV4()
                && new IpBlock(address, prefixLength).network().equals(network());
    }

    public boolean covers(IpBlock other) {
        return other.prefixLength >= prefixLength && contains(other.base);
    }

    /** The block's first address. */
    public IpAddress network() {
        int hostBits = base.bits() - prefixLength;
        return new IpAddress(base.number().shiftRight(hostBits).shiftLeft(hostBits), base.isV4());
    }

    public IpBlock masked() {
        return new IpBlock(network(), prefixLength);
    }

    @Override
    public String toString() {
        return base + "/" + prefixLength;
    }
}
