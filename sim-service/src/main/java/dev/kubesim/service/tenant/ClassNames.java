package dev.kubesim.service.tenant;

/** Tells which classes there are, to the tokens that are made for one. */
public interface ClassNames {
    /** It waits for the database. */
    boolean exists(String tenant, String className);
}
