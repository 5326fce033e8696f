package dev.kubesim.engine.program.openssl;

import com.google.common.primitives.Ints;
import dev.kubesim.engine.pki.PrivateKey;
import java.util.Optional;

/** {@code openssl genrsa}. */
final class GenRsaCommand implements Subcommand {
    @Override
    public String options() {
        return "out passout traditional verbose quiet F4 f4 CIPHER";
    }

    @Override
    public int run(OpensslRun run, Switches switches) {
        String size = switches.operands(1).stream().findFirst().orElse(Integer.toString(KeyOrder.DEFAULT_BITS));
        int bits =
                Optional.ofNullable(Ints.tryParse(size)).orElseThrow(() -> switches.refusal(Switches.notANumber(size)));
        KeyOutput output = new KeyOutput(run, switches);
        output.open(true);
        KeyOrder order;
        try {
            order = KeyOrder.rsa().withBits(bits);
        } catch (OpensslFailure small) {
            throw small.after("Error setting RSA length");
        }
        boolean isVerbose = switches.has("verbose");
        run.prompt(isVerbose ? "Generating RSA key with " + bits + " bits\n" : "");
        PrivateKey key = order.make(run, isVerbose);
        run.prompt(isVerbose ? "e is 65537 (0x010001)\n" : "");
        output.write(key, switches.has("traditional"));
        return 0;
    }
}
