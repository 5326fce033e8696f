package dev.kubesim.engine.shell.process;

import dev.kubesim.engine.shell.files.Mount;
import java.util.List;

/**
 * What a userland is made of.
 *
 * @param image the name that {@link Userlands#useImages} turns into files; its programs are files too
 */
public record UserlandSpec(String hostname, String image, List<Mount> mounts, boolean readOnlyRoot) {
    public UserlandSpec {
        mounts = List.copyOf(mounts);
    }
}
