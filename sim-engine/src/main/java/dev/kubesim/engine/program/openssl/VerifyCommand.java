package dev.kubesim.engine.program.openssl;

import com.google.common.math.LongMath;
import dev.kubesim.engine.pki.ChainVerifier;
import dev.kubesim.engine.pki.Purpose;
import dev.kubesim.engine.pki.Verification;
import dev.kubesim.engine.pki.X509Certificate;
import dev.kubesim.engine.shell.files.FileException;
import dev.kubesim.engine.text.Bytes;
import java.util.List;
import java.util.stream.Stream;

/** {@code openssl verify}. */
final class VerifyCommand implements Subcommand {
    /** The options of a verification, which s_client has too. */
    static final String CHECKS =
            "CAfile CApath no-CAfile no-CApath no-CAstore purpose attime verify_hostname verify_ip partial_chain no_check_time trusted_first nameopt";

    /** It reports these and goes on; at any other it stops. */
    private static final List<Verification.Fault> PASSED = List.of(
            Verification.Fault.NONE,
            Verification.Fault.EXPIRED,
            Verification.Fault.SELF_SIGNED,
            Verification.Fault.NO_AUTHORITY,
            Verification.Fault.PATH_TOO_LONG,
            Verification.Fault.WRONG_PURPOSE,
            Verification.Fault.CRITICAL_EXTENSION);

    @Override
    public String options() {
        return CHECKS + " trusted untrusted show_chain verbose";
    }

    @Override
    public int run(OpensslRun run, Switches switches) {
        PemFiles files = new PemFiles(run, switches);
        List<X509Certificate> authorities = switches.has("trusted")
                ? listed(switches, files, "trusted")
                : switches.find("CAfile")
                        .map(path -> authorities(run, files, path))
                        .orElseGet(run::systemAuthorities);
        List<X509Certificate> helpers = listed(switches, files, "untrusted");
        // A wrong option ends it before any file is looked at.
        verifier(run, switches, authorities, run.now());
        int code = 0;
        for (String path : switches.operands().isEmpty() ? List.of(OpensslRun.STANDARD_INPUT) : switches.operands()) {
            try {
                List<X509Certificate> presented = Stream.concat(
                                Stream.of(files.certificate(path, "certificate file")), helpers.stream())
                        .toList();
                report(
                        run,
                        switches,
                        path.isEmpty() ? "stdin" : path,
                        verifier(run, switches, authorities, run.now()).verify(presented));
            } catch (OpensslFailure failure) {
                run.tell(failure.text());
                code = 2;
            }
        }
        return code;
    }

    static ChainVerifier verifier(
            OpensslRun run, Switches switches, List<X509Certificate> authorities, long nowMillis) {
        List<X509Certificate> hashed = switches.find("CApath")
                .map(folder ->
                        run.authoritiesIn(folder).orElseThrow(() -> switches.misused("Not a directory: " + folder)))
                .orElse(List.of());
        ChainVerifier verifier = new ChainVerifier(
                        Stream.concat(authorities.stream(), hashed.stream()).toList(),
                        switches.number("attime")
                                .map(seconds -> LongMath.saturatedMultiply(seconds, 1000))
                                .orElse(nowMillis),
                        run)
                .endingAnywhere(switches.has("partial_chain"))
                .checkingTime(!switches.has("no_check_time"));
        Stream.of("verify_hostname", "verify_ip")
                .flatMap(option -> switches.find(option).stream())
                .forEach(verifier::forHost);
        return switch (switches.text("purpose", "any")) {
            case "any" -> verifier;
            case "sslserver" -> verifier.forPurpose(Purpose.SERVER);
            case "sslclient" -> verifier.forPurpose(Purpose.CLIENT);
            default -> throw switches.lacking("-purpose " + switches.text("purpose", ""));
        };
    }

    private static List<X509Certificate> listed(Switches switches, PemFiles files, String option) {
        return switches.all(option).stream()
                .flatMap(path -> files.certificates(path, option + " certificates").stream())
                .toList();
    }

    private static List<X509Certificate> authorities(OpensslRun run, PemFiles files, String path) {
        String complaint = "Error loading file " + path;
        try {
            Bytes file = run.read(path);
            return files.certificatesIn(file)
                    .orElseThrow(() -> (file.isEmpty()
                                    ? OpensslFailure.of("no-authority")
                                    : PemFiles.notDer(file, "X509").because("no-authority"))
                            .after(complaint));
        } catch (FileException unread) {
            throw new OpensslFailure(complaint)
                    .and(ErrorStack.ofReading(path, unread))
                    .because("authorities-unread");
        }
    }

    private static void report(OpensslRun run, Switches switches, String name, Verification verification) {
        NameFormat names = new NameFormat(switches);
        for (Verification.Finding finding : verification.findings()) {
            Verification.Fault fault = finding.fault();
            if (fault != Verification.Fault.NONE) {
                run.tell(names.of(verification.chain().get(finding.depth()).subject()) + "\nerror " + fault.code()
                        + " at " + finding.depth() + " depth lookup: " + fault.text());
            }
            if (!PASSED.contains(fault)) {
                break;
            }
        }
        if (!verification.faults().isEmpty()) {
            throw new OpensslFailure("error " + name + ": verification failed");
        }
        run.println(name + ": OK" + (switches.has("show_chain") ? "\nChain:" : ""));
        for (int depth = 0; depth < verification.chain().size() && switches.has("show_chain"); depth++) {
            run.println("depth=" + depth + ": "
                    + names.of(verification.chain().get(depth).subject())
                    + (depth < verification.untrusted() ? " (untrusted)" : ""));
        }
    }
}
