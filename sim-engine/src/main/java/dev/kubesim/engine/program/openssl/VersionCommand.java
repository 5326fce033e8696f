package dev.kubesim.engine.program.openssl;

/** {@code openssl version}. */
final class VersionCommand implements Subcommand {
    private static final String RELEASE = "OpenSSL 3.5.9 29 Sep 2026";

    @Override
    public String options() {
        return "v d";
    }

    @Override
    public int run(OpensslRun run, Switches switches) {
        switches.operands(0);
        run.print(switches.has("v") || !switches.has("d") ? RELEASE + " (Library: " + RELEASE + ")\n" : "");
        run.print(switches.has("d") ? "OPENSSLDIR: \"/usr/lib/ssl\"\n" : "");
        return 0;
    }
}
