package dev.kubesim.engine.shell.interpreter;

/** A command that runs within the shell. One that must wait throws a {@link Suspension}, and is called again later. */
interface Builtin {
    /** The builtin has arranged the stack itself, and its frame is no longer on top. */
    int HANDED_OVER = -1;

    /** Returns the status. */
    int run(Interpreter shell, BuiltinFrame call);
}
