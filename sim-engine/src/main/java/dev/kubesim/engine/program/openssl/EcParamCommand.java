package dev.kubesim.engine.program.openssl;

import dev.kubesim.engine.pki.Curve;
import dev.kubesim.engine.pki.PrivateKey;

/** {@code openssl ecparam}. */
final class EcParamCommand implements Subcommand {
    @Override
    public String options() {
        return "name genkey noout out outform text";
    }

    @Override
    public int run(OpensslRun run, Switches switches) {
        switches.operands(0);
        String name = switches.find("name").orElseThrow(() -> switches.lacking("without -name"));
        if (name.equals("secp256r1")) {
            run.tell("using curve name prime256v1 instead of secp256r1");
        }
        Curve curve;
        try {
            curve = name.equals("secp256r1") ? Curve.P256 : KeyOrder.curveNamed(name);
        } catch (OpensslFailure unknown) {
            throw unknown.after("unable to generate key");
        }
        KeyOutput output = new KeyOutput(run, switches);
        output.open(switches.has("genkey"));
        run.print(switches.has("text") ? "EC-Parameters: (" + curve.bits() + " bit)\n" + KeyText.of(curve) : "");
        if (!switches.has("noout") && !(switches.has("genkey") && switches.isDer("outform"))) {
            output.write(curve.pem());
        }
        if (switches.has("genkey")) {
            output.write(PrivateKey.elliptic(curve, run.random(), run), true);
        }
        return 0;
    }
}
