package dev.kubesim.engine.program.openssl;

/** {@code openssl ec}, which like the real one takes any key. */
final class EcCommand implements Subcommand {
    @Override
    public String options() {
        return "in inform pubin passin out outform pubout passout noout text check CIPHER";
    }

    @Override
    public int run(OpensslRun run, Switches switches) {
        run.tell("read EC key");
        LoadedKey key;
        try {
            key = LoadedKey.read(run, switches, "private key");
        } catch (OpensslFailure unread) {
            throw unread.and("unable to load Key");
        }
        KeyOutput output = new KeyOutput(run, switches);
        output.open(key.secretFor(switches).isPresent());
        run.print(switches.has("text") ? key.text() : "");
        run.prompt(!switches.has("check") ? "" : key.isSound(run) ? "EC Key valid.\n" : "EC Key Invalid!\n");
        if (!switches.has("noout")) {
            run.tell("writing EC key");
            key.secretFor(switches)
                    .ifPresentOrElse(
                            secret -> output.write(secret, true),
                            () -> output.write(key.publicKey().pem()));
        }
        return 0;
    }
}
