package dev.kubesim.engine.program.openssl;

import dev.kubesim.engine.pki.Digest;
import dev.kubesim.engine.pki.KeyFamily;
import dev.kubesim.engine.pki.PrivateKey;
import dev.kubesim.engine.pki.PublicKey;
import dev.kubesim.engine.shell.files.FileException;
import dev.kubesim.engine.text.Bytes;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;

/** {@code openssl dgst}: hashes, keyed hashes and signatures. */
final class DigestCommand implements Subcommand {
    @Override
    public String options() {
        return "c r out hex binary hmac sign verify prverify signature passin DIGEST";
    }

    @Override
    public int run(OpensslRun run, Switches switches) {
        PemFiles files = new PemFiles(run, switches);
        Optional<PrivateKey> signer = switches.find("sign").map(path -> files.privateKey(path, "private key"));
        Optional<PublicKey> verifier = switches.find("verify", "prverify").map(files::publicKey);
        if (verifier.isPresent() && !switches.has("signature")) {
            throw new OpensslFailure("No signature to verify: use the -signature option");
        } else if (verifier.or(() -> signer.map(PrivateKey::publicKey))
                .filter(key -> key.family() == KeyFamily.ED25519)
                .isPresent()) {
            throw switches.lacking("with an Ed25519 key");
        }
        run.redirect(switches, "w");
        int code = 0;
        for (String path : switches.operands().isEmpty() ? List.of(OpensslRun.STANDARD_INPUT) : switches.operands()) {
            try {
                Bytes message = run.read(path);
                if (verifier.isPresent()) {
                    code |= verify(run, switches, message, verifier.get());
                } else {
                    show(run, switches, path, message, signer);
                }
            } catch (FileException unread) {
                run.tell(path + ": " + unread.reason().text() + "\n" + ErrorStack.ofReading(path, unread));
                code = 1;
            }
        }
        return code;
    }

    private static int verify(OpensslRun run, Switches switches, Bytes message, PublicKey key) {
        Bytes signature = run.open(switches.text("signature", ""), "rb");
        boolean fits = key.verifies(message, switches.digest().orElse(Digest.SHA256), signature, run);
        run.println(fits ? "Verified OK" : "Verification failure");
        if (!fits && key.family() == KeyFamily.RSA) {
            run.tell(ErrorStack.lines("bad-signature"));
        }
        return fits ? 0 : 1;
    }

    private static void show(
            OpensslRun run, Switches switches, String path, Bytes message, Optional<PrivateKey> signer) {
        Digest digest = switches.digest().orElse(Digest.SHA256);
        Bytes value = signer.map(key -> key.sign(message, digest, run))
                .or(() -> switches.find("hmac").map(key -> digest.keyed(Bytes.utf8(key), message, run)))
                .orElseGet(() -> digest.of(message, run));
        if (switches.has("binary") || (signer.isPresent() && !switches.has("hex"))) {
            run.write(value);
            return;
        }
        String name = switches.digest().isPresent() ? digest.name().replaceFirst("SHA(...)", "SHA2-$1") : digest.name();
        String keyed = signer.map(key -> key.publicKey().family() == KeyFamily.RSA ? "RSA-" : "EC-")
                .orElse(switches.has("hmac") ? "HMAC-" : "");
        String source = path.isEmpty() ? "stdin" : path;
        run.println(
                switches.has("r")
                        ? HexFormat.of().formatHex(value.toArray()) + " *" + source
                        : (path.isEmpty() ? "" : keyed) + name + "(" + source + ")= "
                                + HexFormat.ofDelimiter(switches.has("c") ? ":" : "")
                                        .formatHex(value.toArray()));
    }
}
