package dev.kubesim.engine.program.openssl;

import dev.kubesim.engine.pki.EdwardsKey;
import dev.kubesim.engine.pki.Pkcs8;
import dev.kubesim.engine.pki.PrivateKey;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.NotSimulatedException;
import dev.kubesim.engine.text.Pem;
import java.util.Optional;

/** Writes keys as the commands' options ask. */
record KeyOutput(OpensslRun run, Switches switches) {
    /** @param isPrivate whether it is to hold a private key */
    void open(boolean isPrivate) {
        if (isPrivate) {
            run.redirectPrivately(switches.command(), switches.text("out", "-"));
        } else {
            run.redirect(switches, "w");
        }
    }

    void write(PrivateKey key, boolean isTraditional) {
        if (isTraditional && key instanceof EdwardsKey) {
            throw OpensslFailure.of("not-traditional");
        } else if (isTraditional && switches.cipher().isPresent()) {
            throw new NotSimulatedException("encrypting a key in the traditional way is not simulated");
        }
        Pem plain = isTraditional ? key.traditionalPem() : key.pem();
        write(switches.cipher()
                .map(cipher -> encrypted(key, cipher, Optional.empty()))
                .orElse(plain));
    }

    void write(Pem block) {
        new PemFiles(run, switches).write(block);
    }

    /** @param configured the phrase of a configuration file */
    Pem encrypted(PrivateKey key, Pkcs8.KeyCipher cipher, Optional<String> configured) {
        Bytes phrase = PassPhrases.given(run, switches, switches.has("pass") ? "pass" : "passout")
                .or(() -> configured.map(Bytes::utf8))
                .orElseGet(() -> PassPhrases.askNew(
                        run, switches.command().equals("rsa") ? "Enter pass phrase:" : "Enter PEM pass phrase:"));
        return Pkcs8.encrypt(key, cipher, phrase, run.random(), run);
    }
}
