package dev.kubesim.engine.program.openssl;

import dev.kubesim.engine.pki.EdwardsKey;
import dev.kubesim.engine.pki.PrivateKey;
import java.util.Optional;

/** {@code openssl pkey}. */
final class PkeyCommand implements Subcommand {
    @Override
    public String options() {
        return "in inform pubin passin out outform pubout passout noout text text_pub check pubcheck traditional CIPHER";
    }

    @Override
    public int run(OpensslRun run, Switches switches) {
        LoadedKey key = LoadedKey.read(run, switches, "private key of key");
        KeyOutput output = new KeyOutput(run, switches);
        Optional<PrivateKey> secret = key.secretFor(switches);
        output.open(secret.isPresent());
        if (switches.has("check") && !key.isSound(run)) {
            throw new OpensslFailure("Key is invalid");
        }
        run.print(switches.has("check") || switches.has("pubcheck") ? "Key is valid\n" : "");
        if (!switches.has("noout")) {
            secret.ifPresentOrElse(
                    own -> output.write(
                            own,
                            switches.has("traditional") || (switches.isDer("outform") && !(own instanceof EdwardsKey))),
                    () -> output.write(key.publicKey().pem()));
        }
        if (switches.has("text") || switches.has("text_pub")) {
            run.print(secret.isPresent() && switches.has("text") ? key.text() : KeyText.of(key.publicKey()));
        }
        return 0;
    }
}
