package dev.kubesim.engine.verify.mutation;

/** Gives more than the task allows. */
final class RaiseNumber extends ShiftNumber {
    RaiseNumber() {
        super(false);
    }
}
