package dev.kubesim.engine.pki;

import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.NotSimulatedException;
import dev.kubesim.engine.text.Pem;
import dev.kubesim.engine.text.Work;
import java.math.BigInteger;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import org.bouncycastle.asn1.pkcs.RSAPrivateKey;
import org.bouncycastle.util.BigIntegers;

/** An RSA key of two primes. */
public record RsaKey(RSAPrivateKey numbers) implements PrivateKey {
    public static final int MIN_BITS = 512;

    static RsaKey generate(int bits, LongSupplier random, Work work) {
        if (bits < MIN_BITS || !Primes.canDraw(bits / 2) || !Primes.canDraw(bits - bits / 2)) {
            throw new NotSimulatedException(
                    "making an RSA key of " + bits + " bits is not simulated; use 2048, 3072 or 4096");
        }
        work.charge((long) bits * bits / 2);
        BigInteger first = Primes.draw(bits - bits / 2, random, work);
        BigInteger second = first;
        while (second.equals(first)) {
            second = Primes.draw(bits / 2, random, work);
        }
        BigInteger larger = first.max(second);
        BigInteger smaller = first.min(second);
        BigInteger belowLarger = larger.subtract(BigInteger.ONE);
        BigInteger belowSmaller = smaller.subtract(BigInteger.ONE);
        BigInteger secret =
                Primes.EXPONENT.modInverse(belowLarger.multiply(belowSmaller).divide(belowLarger.gcd(belowSmaller)));
        return new RsaKey(new RSAPrivateKey(
                larger.multiply(smaller),
                Primes.EXPONENT,
                secret,
                larger,
                smaller,
                secret.mod(belowLarger),
                secret.mod(belowSmaller),
                smaller.modInverse(larger)));
    }

    static RsaKey of(RSAPrivateKey numbers) {
        if (!PublicKey.Rsa.isWithinLimits(numbers.getModulus(), numbers.getPublicExponent())
                || numbers.getVersion().signum() != 0) {
            throw KeyFamily.lacking();
        } else if (Stream.of(
                        numbers.getPrivateExponent(),
                        numbers.getPrime1().subtract(BigInteger.ONE),
                        numbers.getPrime2().subtract(BigInteger.ONE),
                        numbers.getExponent1(),
                        numbers.getExponent2(),
                        numbers.getCoefficient())
                .anyMatch(number -> number.signum() <= 0 || number.compareTo(numbers.getModulus()) > 0)) {
            throw new Der.MalformedException("x509: private key contains zero or negative value");
        }
        return new RsaKey(numbers);
    }

    /** Whether its numbers fit together, so that what it signs can be verified. */
    public boolean isConsistent(Work work) {
        work.charge(200_000);
        return numbers.getPrime1().multiply(numbers.getPrime2()).equals(numbers.getModulus())
                && numbers.getCoefficient()
                        .multiply(numbers.getPrime2())
                        .mod(numbers.getPrime1())
                        .equals(BigInteger.ONE)
                && fits(numbers.getPrime1(), numbers.getExponent1())
                && fits(numbers.getPrime2(), numbers.getExponent2());
    }

    private boolean fits(BigInteger prime, BigInteger exponent) {
        BigInteger order = prime.subtract(BigInteger.ONE);
        return numbers.getPrivateExponent().mod(order).equals(exponent)
                && exponent.multiply(numbers.getPublicExponent()).mod(order).equals(BigInteger.ONE);
    }

    @Override
    public PublicKey.Rsa publicKey() {
        return new PublicKey.Rsa(numbers.getModulus(), numbers.getPublicExponent());
    }

    @Override
    public Bytes sign(Bytes message, Digest digest, Work work) {
        BigInteger padded = publicKey()
                .padded(message, digest, work)
                .orElseThrow(() -> new BadInputException("digest too big for rsa key"));
        BigInteger first = Primes.power(padded, numbers.getExponent1(), numbers.getPrime1(), work);
        BigInteger second = Primes.power(padded, numbers.getExponent2(), numbers.getPrime2(), work);
        BigInteger joined = first.subtract(second)
                .multiply(numbers.getCoefficient())
                .mod(numbers.getPrime1())
                .multiply(numbers.getPrime2())
                .add(second);
        return Bytes.copyOf(BigIntegers.asUnsignedByteArray(publicKey().size(), joined.mod(numbers.getModulus())));
    }

    @Override
    public Pem pem() {
        return Pkcs8.pem(PublicKey.Rsa.ALGORITHM, numbers);
    }

    @Override
    public Pem traditionalPem() {
        return new Pem("RSA " + PEM_TYPE, Der.write(numbers));
    }
}
