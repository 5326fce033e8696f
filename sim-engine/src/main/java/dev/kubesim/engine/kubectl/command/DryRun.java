package dev.kubesim.engine.kubectl.command;

import dev.kubesim.engine.text.BadInputException;

/** How far a write goes. */
public enum DryRun {
    NONE(""),
    CLIENT(" (dry run)"),
    SERVER(" (server dry run)");

    private final String suffix;

    DryRun(String suffix) {
        this.suffix = suffix;
    }

    static DryRun parse(String value) {
        return switch (value) {
            case "none", "false" -> NONE;
            case "client", "true", "unchanged" -> CLIENT;
            case "server" -> SERVER;
            default ->
                throw new BadInputException(
                        "Invalid dry-run value (" + value + "). Must be \"none\", \"server\", or \"client\".");
        };
    }

    /** What follows "created" and the like. */
    public String suffix() {
        return suffix;
    }
}
