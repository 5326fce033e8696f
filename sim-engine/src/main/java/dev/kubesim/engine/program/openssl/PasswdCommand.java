package dev.kubesim.engine.program.openssl;

import dev.kubesim.engine.text.Md5Crypt;
import java.util.List;
import java.util.Optional;

/** {@code openssl passwd}, in the two forms that nginx's basic authentication reads in a lab. */
final class PasswdCommand implements Subcommand {
    @Override
    public String options() {
        return "1 apr1 salt stdin";
    }

    @Override
    public int run(OpensslRun run, Switches switches) {
        for (String password : passwords(run, switches)) {
            String salt = switches.find("salt").orElseGet(() -> Md5Crypt.salt(run.random()));
            run.println(Md5Crypt.entry(password, switches.has("apr1") ? "$apr1$" : "$1$", salt, run));
        }
        return 0;
    }

    private static List<String> passwords(OpensslRun run, Switches switches) {
        if (switches.has("stdin")) {
            return run.read(OpensslRun.STANDARD_INPUT).text().lines().toList();
        } else if (!switches.operands().isEmpty()) {
            return switches.operands();
        }
        Optional<String> typed = run.askSecret("Password: ");
        if (typed.isEmpty() || (!switches.has("salt") && !typed.equals(run.askSecret("Verifying - Password: ")))) {
            throw typed.isEmpty() ? OpensslFailure.of("no-new-phrase") : new OpensslFailure("Verify failure");
        }
        return List.of(typed.get());
    }
}
