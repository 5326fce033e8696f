package dev.kubesim.engine.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class IpAddressTest {
    @ParameterizedTest
    @CsvSource({
        "10.0.0.1, 10.0.0.1, true",
        "010.0.0.001, 10.0.0.1, false",
        "::ffff:10.0.0.1, 10.0.0.1, false",
        "::ffff:a00:1, 10.0.0.1, false",
        "2001:DB8:0:0::1, 2001:db8::1, true",
        "10.0.0.256, , false",
        "10.0.1, , false",
        "-0.0.0.1, , false",
        "fe80::1%lo, , false",
        "١.0.0.1, , false",
        "localhost, , false",
        "'', , false"
    })
    void readsAnAddressLenientlyOrStrictly(String text, @Nullable String canonical, boolean isStrict) {
        assertThat(IpAddress.parse(text).map(IpAddress::toString)).isEqualTo(Optional.ofNullable(canonical));
        assertThat(IpAddress.parseStrictly(text).isPresent()).isEqualTo(isStrict);
    }

    @ParameterizedTest
    @CsvSource({
        "10.1.2.3/8, 10.0.0.0/8, true",
        "10.1.2.3/08, 10.0.0.0/8, false",
        "010.1.2.3/32, 10.1.2.3/32, false",
        "2001:db8::1/0, ::/0, true",
        "10.0.0.0/33, , false",
        "10.0.0.0/-0, , false",
        "10.0.0.0/, , false",
        "10.0.0.0, , false"
    })
    void readsABlockLenientlyOrStrictly(String text, @Nullable String masked, boolean isStrict) {
        assertThat(IpBlock.parse(text).map(block -> block.masked().toString())).isEqualTo(Optional.ofNullable(masked));
        assertThat(IpBlock.parseStrictly(text).isPresent()).isEqualTo(isStrict);
    }

    @ParameterizedTest
    @CsvSource({
        "10.96.0.0/12, 10.111.255.255, true",
        "10.96.0.0/12, 10.112.0.0, false",
        "0.0.0.0/0, 255.255.255.255, true",
        "0.0.0.0/0, ::1, false",
        "::/0, 10.0.0.1, false",
        "fe80::/10, febf::1, true"
    })
    void aBlockHoldsAddressesOfItsOwnFamily(String block, String address, boolean holds) {
        assertThat(IpBlock.of(block).contains(IpAddress.parse(address).orElseThrow()))
                .isEqualTo(holds);
    }
}
