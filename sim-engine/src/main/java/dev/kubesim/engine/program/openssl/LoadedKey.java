package dev.kubesim.engine.program.openssl;

import dev.kubesim.engine.pki.PrivateKey;
import dev.kubesim.engine.pki.PublicKey;
import dev.kubesim.engine.pki.RsaKey;
import dev.kubesim.engine.text.Work;
import java.util.Optional;

/** The key that rsa, ec and pkey are given: a private one, or with -pubin a public one. */
record LoadedKey(PublicKey publicKey, Optional<PrivateKey> privateKey) {
    static LoadedKey read(OpensslRun run, Switches switches, String what) {
        switches.operands(0);
        switches.isDer("inform");
        PemFiles files = new PemFiles(run, switches);
        if (switches.has("pubin") || switches.has("RSAPublicKey_in")) {
            return new LoadedKey(files.publicKey(files.input()), Optional.empty());
        }
        PrivateKey key = files.privateKey(files.input(), what);
        return new LoadedKey(key.publicKey(), Optional.of(key));
    }

    String text() {
        return privateKey.map(KeyText::of).orElseGet(() -> KeyText.of(publicKey));
    }

    /** The others were checked as they were read. */
    boolean isSound(Work work) {
        return !(privateKey.orElse(null) instanceof RsaKey rsa) || rsa.isConsistent(work);
    }

    /** The private key, unless only the public one is to be written. */
    Optional<PrivateKey> secretFor(Switches switches) {
        return privateKey.filter(key -> !switches.has("pubout") && !switches.has("RSAPublicKey_out"));
    }
}
