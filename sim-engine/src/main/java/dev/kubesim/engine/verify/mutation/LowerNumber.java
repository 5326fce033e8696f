package dev.kubesim.engine.verify.mutation;

/** Gives less than the task asks for. */
final class LowerNumber extends ShiftNumber {
    LowerNumber() {
        super(true);
    }
}
