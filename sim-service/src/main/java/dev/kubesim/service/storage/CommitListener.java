package dev.kubesim.service.storage;

/** Writes rows that must be stored together with a simulation's progress, or not at all. */
public interface CommitListener {
    /** Called inside the commit's transaction, which many simulations may share: it must be quick. */
    void onCommit(Commit commit);
}
