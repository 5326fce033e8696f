package dev.kubesim.service.storage;

/** Writes rows that must be stored together with a simulation's progress, or not at all. */
public interface CommitListener {
    /** Called inside the commit's transaction, on the journal's one thread: it must be quick. */
    void onCommit(Commit commit);
}
