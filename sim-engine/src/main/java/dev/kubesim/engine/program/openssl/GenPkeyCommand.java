package dev.kubesim.engine.program.openssl;

import dev.kubesim.engine.pki.EdwardsKey;
import dev.kubesim.engine.pki.PrivateKey;

/** {@code openssl genpkey}. */
final class GenPkeyCommand implements Subcommand {
    @Override
    public String options() {
        return "algorithm pkeyopt out outform outpubkey pass text quiet verbose CIPHER";
    }

    @Override
    public int run(OpensslRun run, Switches switches) {
        switches.operands(0);
        String algorithm = switches.find("algorithm").orElseThrow(switches::misused);
        KeyOrder order = KeyOrder.of(algorithm)
                .orElseThrow(() -> new OpensslFailure("Error initializing " + algorithm + " context")
                        .because("algorithm", algorithm));
        for (String option : switches.all("pkeyopt")) {
            try {
                order.set(option);
            } catch (OpensslFailure refused) {
                throw refused.after("genpkey: Error setting " + option + " parameter:");
            }
        }
        PrivateKey key;
        try {
            key = order.make(run, !switches.has("quiet"));
        } catch (OpensslFailure refused) {
            throw refused.after("genpkey: Error generating " + algorithm + " key");
        }
        KeyOutput output = new KeyOutput(run, switches);
        output.open(true);
        output.write(key, switches.isDer("outform") && !(key instanceof EdwardsKey));
        run.print(switches.has("text") ? KeyText.of(key) : "");
        switches.find("outpubkey").ifPresent(path -> {
            run.redirectPrivately(switches.command(), path);
            output.write(key.publicKey().pem());
        });
        return 0;
    }
}
