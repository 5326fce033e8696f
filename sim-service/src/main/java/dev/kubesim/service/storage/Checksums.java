package dev.kubesim.service.storage;

import com.google.common.hash.Funnels;
import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import dev.kubesim.engine.text.Bytes;
import java.io.IOException;
import java.io.UncheckedIOException;

/** Finds stored state that has been damaged. */
public final class Checksums {
    private Checksums() {}

    public static String of(Bytes state) {
        Hasher hasher = Hashing.sha256().newHasher();
        try {
            state.stream().transferTo(Funnels.asOutputStream(hasher));
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        return hasher.hash().toString();
    }
}
