package dev.kubesim.engine.program.openssl;

import dev.kubesim.engine.pki.PublicKey;

/** {@code openssl rsa}. */
final class RsaCommand implements Subcommand {
    @Override
    public String options() {
        return "in inform pubin RSAPublicKey_in passin out outform pubout RSAPublicKey_out passout noout text modulus check traditional CIPHER";
    }

    @Override
    public int run(OpensslRun run, Switches switches) {
        LoadedKey key = LoadedKey.read(run, switches, "private key");
        if (!(key.publicKey() instanceof PublicKey.Rsa rsa)) {
            throw new OpensslFailure("Not an RSA key");
        }
        KeyOutput output = new KeyOutput(run, switches);
        output.open(key.secretFor(switches).isPresent());
        run.print(switches.has("text") ? key.text() : "");
        run.print(switches.has("modulus") ? KeyText.modulus(rsa) + "\n" : "");
        if (switches.has("check") && key.privateKey().isEmpty()) {
            throw new OpensslFailure("Only private keys can be checked");
        } else if (switches.has("check") && key.isSound(run)) {
            run.println("RSA key ok");
        } else if (switches.has("check")) {
            run.tell("RSA key not ok");
        }
        if (!switches.has("noout")) {
            run.tell("writing RSA key");
            key.secretFor(switches)
                    .ifPresentOrElse(
                            secret -> output.write(secret, switches.has("traditional")),
                            () -> output.write(
                                    switches.has("RSAPublicKey_out") ? PemFiles.traditional(rsa) : rsa.pem()));
        }
        return 0;
    }
}
