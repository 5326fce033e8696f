package dev.kubesim.engine.shell.interpreter;

import com.fasterxml.jackson.annotation.JsonTypeInfo;

/** One level of a running script. The frame on top of the stack takes the next step. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME)
sealed interface Frame
        permits StartFrame,
                ScriptFrame,
                PromptFrame,
                Prompting,
                Entered,
                JobFrame,
                BuiltinFrame,
                RedirectFrame,
                ChildrenFrame,
                Loop,
                Flow,
                Scope {
    void step(Interpreter shell);

    /** Undoes what the frame set up. It is called however the frame ends. */
    default void leave(Interpreter shell) {}

    /** Whether what runs above it is a condition, whose failure {@code set -e} ignores. */
    default boolean isTesting() {
        return false;
    }

    /** Whether nothing is left for it to do if the shell is about to exit anyway. */
    default boolean isSpent() {
        return false;
    }
}
