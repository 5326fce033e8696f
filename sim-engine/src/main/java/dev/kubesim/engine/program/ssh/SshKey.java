package dev.kubesim.engine.program.ssh;

import com.google.common.hash.Hashing;
import com.google.common.io.BaseEncoding;
import com.google.common.primitives.Ints;
import dev.kubesim.engine.pki.EdwardsKey;
import dev.kubesim.engine.pki.RsaKey;
import dev.kubesim.engine.text.Bytes;
import java.math.BigInteger;
import java.util.List;
import java.util.stream.Stream;
import org.bouncycastle.asn1.pkcs.RSAPrivateKey;

/**
 * A key pair in OpenSSH's formats, which its PROTOCOL.key and RFC 4251 describe.
 *
 * @param title as in "RSA 3072"
 */
record SshKey(String algorithm, String title, Bytes publicPart, Bytes privatePart) {
    private static final int CIPHER_BLOCK = 8;
    private static final int ART_WIDTH = 17;
    private static final int ART_HEIGHT = 9;

    /** By how often the walk has come to a place. */
    private static final String ART_SYMBOLS = " .o+=*BOX@%&#/^";

    static SshKey of(RsaKey key) {
        RSAPrivateKey rsa = key.numbers();
        return new SshKey(
                "ssh-rsa",
                "RSA " + rsa.getModulus().bitLength(),
                numbers(rsa.getPublicExponent(), rsa.getModulus()),
                numbers(
                        rsa.getModulus(),
                        rsa.getPublicExponent(),
                        rsa.getPrivateExponent(),
                        rsa.getCoefficient(),
                        rsa.getPrime1(),
                        rsa.getPrime2()));
    }

    static SshKey of(EdwardsKey key) {
        Bytes point = key.publicKey().point();
        return new SshKey(
                "ssh-ed25519",
                "ED25519 256",
                counted(point),
                counted(point, key.secret().plus(point)));
    }

    String publicFile(String comment) {
        return algorithm + " " + BaseEncoding.base64().encode(blob().toArray()) + " " + comment + "\n";
    }

    /** @param check any number; it stands twice, so that a wrong passphrase shows */
    String privateFile(String comment, int check) {
        Bytes secret = Bytes.join(List.of(
                word(check), word(check), counted(Bytes.utf8(algorithm)), privatePart, counted(Bytes.utf8(comment))));
        for (byte filler = 1; secret.size() % CIPHER_BLOCK != 0; filler++) {
            secret = secret.plus(Bytes.copyOf(new byte[] {filler}));
        }
        Bytes none = Bytes.utf8("none");
        Bytes file = Bytes.join(List.of(
                Bytes.utf8("openssh-key-v1\0"), counted(none, none, Bytes.EMPTY), word(1), counted(blob(), secret)));
        String label = " OPENSSH PRIVATE KEY-----\n";
        return "-----BEGIN" + label
                + BaseEncoding.base64().withSeparator("\n", 70).encode(file.toArray()) + "\n-----END" + label;
    }

    String fingerprint() {
        return "SHA256:" + BaseEncoding.base64().omitPadding().encode(digest());
    }

    /** A walk from the middle, on which each two bits of the fingerprint choose a diagonal. */
    String randomArt() {
        int[][] visits = new int[ART_HEIGHT][ART_WIDTH];
        int x = ART_WIDTH / 2;
        int y = ART_HEIGHT / 2;
        for (byte moves : digest()) {
            for (int shift = 0; shift < Byte.SIZE; shift += 2) {
                x = Ints.constrainToRange(x + 2 * ((moves >> shift) & 1) - 1, 0, ART_WIDTH - 1);
                y = Ints.constrainToRange(y + ((moves >> shift) & 2) - 1, 0, ART_HEIGHT - 1);
                visits[y][x]++;
            }
        }
        StringBuilder art = new StringBuilder(border(title));
        for (int row = 0; row < ART_HEIGHT; row++) {
            art.append('|');
            for (int column = 0; column < ART_WIDTH; column++) {
                boolean isStart = row == ART_HEIGHT / 2 && column == ART_WIDTH / 2;
                char usual = ART_SYMBOLS.charAt(Math.min(visits[row][column], ART_SYMBOLS.length() - 1));
                art.append(row == y && column == x ? 'E' : isStart ? 'S' : usual);
            }
            art.append("|\n");
        }
        return art + border("SHA256");
    }

    private static String border(String text) {
        int dashes = ART_WIDTH - text.length() - 2;
        return "+" + "-".repeat(dashes / 2) + "[" + text + "]" + "-".repeat(dashes - dashes / 2) + "+\n";
    }

    private byte[] digest() {
        return Hashing.sha256().hashBytes(blob().toArray()).asBytes();
    }

    private Bytes blob() {
        return counted(Bytes.utf8(algorithm)).plus(publicPart);
    }

    private static Bytes numbers(BigInteger... values) {
        return counted(Stream.of(values)
                .map(value -> Bytes.copyOf(value.toByteArray()))
                .toArray(Bytes[]::new));
    }

    /** Each after its length. */
    private static Bytes counted(Bytes... parts) {
        return Bytes.join(
                Stream.of(parts).map(part -> word(part.size()).plus(part)).toList());
    }

    private static Bytes word(int value) {
        return Bytes.copyOf(Ints.toByteArray(value));
    }
}
