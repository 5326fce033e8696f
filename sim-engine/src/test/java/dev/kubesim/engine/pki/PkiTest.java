package dev.kubesim.engine.pki;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kubesim.engine.kernel.RandomStream;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.Work;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What no transcript shows: the built-in data, the seal of a lab, and damaged input. */
final class PkiTest {
    private static final Work WORK = Work.UNCOUNTED;

    private final RandomStream random = new RandomStream(1);

    @ParameterizedTest
    @ValueSource(ints = {1024, 1536, 2048})
    void theTableHoldsPrimes(int bits) {
        int last = Primes.countInTable(bits) - 1;
        for (int index : new int[] {0, random.nextInt(last), last}) {
            BigInteger prime = Primes.ofTable(bits, index);
            assertThat(prime.bitLength()).isEqualTo(bits);
            assertThat(prime.isProbablePrime(4)).isTrue();
        }
    }

    @Test
    void theAuthoritysTextIsWhatItsKeySigns() {
        assertThat(ClusterAuthority.CERTIFICATE)
                .isEqualTo(ClusterAuthority.selfSigned().pem().text());
    }

    @Test
    void onlyTheLabThatIssuedACertificateKnowsIt() {
        PublicKey key = PrivateKey.ed25519(random::nextLong, WORK).publicKey();
        X509Certificate issued = new ClusterAuthority(1).issue(draft("jane", key), WORK);
        X509Certificate forged =
                ClusterAuthority.issueUnsealed(draft("admin", key).serial(issued.serial()), WORK);
        assertThat(new ClusterAuthority(1).hasIssued(issued, WORK)).isTrue();
        assertThat(new ClusterAuthority(2).hasIssued(issued, WORK)).isFalse();
        assertThat(forged.signed().isBy(ClusterAuthority.certificate().publicKey(), WORK))
                .isTrue();
        assertThat(new ClusterAuthority(1).hasIssued(forged, WORK)).isFalse();
    }

    @Test
    void aChangedByteIsRefusedOrFailsItsSignature() {
        for (PrivateKey key : keys()) {
            X509Certificate whole = draft("jane", key.publicKey()).selfSigned(key, WORK);
            assertThat(whole.signed().isBy(key.publicKey(), WORK)).isTrue();
            for (int round = 0; round < 150; round++) {
                Bytes damaged = damaged(whole.der());
                assertThat(unlessRefused(() -> X509Certificate.parse(damaged, WORK))
                                .filter(read -> !read.signed().equals(whole.signed()))
                                .flatMap(read ->
                                        unlessRefused(() -> read.signed().isBy(key.publicKey(), WORK))))
                        .isNotEqualTo(Optional.of(true));
            }
        }
    }

    @Test
    void aDamagedKeyIsRefusedOrSigns() {
        for (PrivateKey key : keys()) {
            for (int round = 0; round < 100; round++) {
                Bytes damaged = damaged((round % 2 == 0 ? key.pem() : key.traditionalPem()).content());
                assertThat(unlessRefused(() -> PrivateKey.parse(damaged, WORK).sign(Bytes.EMPTY, Digest.SHA256, WORK)))
                        .isNotEqualTo(Optional.of(Bytes.EMPTY));
            }
        }
    }

    @Test
    void deepNestingIsRefused() {
        Bytes nested = Bytes.EMPTY;
        for (int depth = 0; depth < 10_000; depth++) {
            nested = Bytes.copyOf(new byte[] {0x30, (byte) 0x82, (byte) (nested.size() >> 8), (byte) nested.size()})
                    .plus(nested);
        }
        Bytes deep = nested;
        assertThatThrownBy(() -> X509Certificate.parse(deep, WORK)).isInstanceOf(Der.MalformedException.class);
    }

    private List<PrivateKey> keys() {
        return List.of(
                PrivateKey.rsa(512, random::nextLong, WORK),
                PrivateKey.elliptic(Curve.P256, random::nextLong, WORK),
                PrivateKey.ed25519(random::nextLong, WORK));
    }

    private static CertificateDraft draft(String name, PublicKey key) {
        return new CertificateDraft(DistinguishedName.ofCommonName(name), key)
                .valid(0, Moments.LAST_MILLIS)
                .with(Extensions.basicConstraints(true, true, 1))
                .with(Extensions.altNames(false, List.of(AltName.dns("a.test"), AltName.ip("::1"))));
    }

    private Bytes damaged(Bytes der) {
        byte[] bytes = der.toArray();
        bytes[random.nextInt(bytes.length)] ^= (byte) (1 << random.nextInt(8));
        return Bytes.copyOf(bytes);
    }

    /** Any other exception fails the test. */
    private static <T> Optional<T> unlessRefused(Supplier<T> action) {
        try {
            return Optional.of(action.get());
        } catch (BadInputException refused) {
            return Optional.empty();
        }
    }
}
