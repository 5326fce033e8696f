package dev.kubesim.engine.program.openssl;

import dev.kubesim.engine.pki.Pkcs8;
import dev.kubesim.engine.pki.PrivateKey;
import java.util.Optional;

/** {@code openssl pkcs8}, which puts a key into that form or takes it out. */
final class Pkcs8Command implements Subcommand {
    @Override
    public String options() {
        return "in inform passin out outform passout topk8 nocrypt traditional";
    }

    @Override
    public int run(OpensslRun run, Switches switches) {
        if (!switches.has("topk8") || !(switches.has("nocrypt") || switches.has("passout"))) {
            throw switches.lacking("other than with -topk8, and -nocrypt or -passout,");
        }
        PrivateKey key =
                LoadedKey.read(run, switches, "private key of key").privateKey().orElseThrow();
        KeyOutput output = new KeyOutput(run, switches);
        output.open(true);
        output.write(
                switches.has("nocrypt") ? key.pem() : output.encrypted(key, Pkcs8.KeyCipher.AES256, Optional.empty()));
        return 0;
    }
}
