package dev.kubesim.engine.shell.interpreter;

import dev.kubesim.engine.shell.process.Step;

/**
 * Leaves the interpreter in the middle of an instruction. The instruction starts again when the process next runs, so
 * what it has done to variables is undone, and the substitutions that it has run are remembered.
 */
final class Suspension extends RuntimeException {
    final transient Step step;

    Suspension(Step step) {
        super(null, null, false, false);
        this.step = step;
    }
}
