package dev.kubesim.engine.kernel.upgrade;

import tools.jackson.databind.node.ObjectNode;

/** A userland's kind was told by its id, and every terminal was the student's without saying so. */
final class Logins {
    private static final String STUDENTS_USERLAND = "~terminal";

    private Logins() {}

    static void upgrade(StoredTree stored) {
        stored.each("section/shell.containers/userlands/*/spec", spec -> spec.put("kind", "CONTAINER"));
        stored.each("section/shell.terminalUserlands/userlands/*/spec", spec -> spec.put("kind", "THROWAWAY"));
        stored.each(
                "section/shell.terminalUserlands/userlands/" + STUDENTS_USERLAND + "/spec",
                spec -> spec.put("kind", "INTERACTIVE"));
        stored.each(
                "section/shell.orphans",
                orphans ->
                        orphans.putObject("exitCodesByUserland").set(STUDENTS_USERLAND, orphans.remove("exitCodes")));
        stored.each("section/shell.terminals/sessions/*", session -> {
            ObjectNode login = session.put("hasRun", true).putObject("login");
            login.put("userland", STUDENTS_USERLAND).put("name", "student").put("home", "/home/student");
            login.putObject("user").put("uid", 1000).put("gid", 1000).putArray("groups");
        });
    }
}
