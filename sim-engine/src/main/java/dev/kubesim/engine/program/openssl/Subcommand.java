package dev.kubesim.engine.program.openssl;

/** One of openssl's commands. */
interface Subcommand {
    /** Those that it honours, set apart by spaces. "DIGEST" and "CIPHER" stand for options such as -sha256 and -aes256. */
    String options();

    /** It starts again from the top after each wait, so it does everything through the run. It returns its exit code. */
    int run(OpensslRun run, Switches switches);
}
