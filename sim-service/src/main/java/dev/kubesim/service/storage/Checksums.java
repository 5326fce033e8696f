package dev.kubesim.service.storage;

import com.google.common.hash.Hashing;

/** Finds stored state that has been damaged. */
public final class Checksums {
    private Checksums() {}

    public static String of(byte[] state) {
        return Hashing.sha256().hashBytes(state).toString();
    }
}
