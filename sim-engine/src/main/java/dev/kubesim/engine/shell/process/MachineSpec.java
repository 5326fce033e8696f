package dev.kubesim.engine.shell.process;

import dev.kubesim.engine.shell.files.Mount;
import java.util.List;

/**
 * What a machine is made of.
 *
 * @param image the name that {@link Machines#useImages} turns into files; its programs are files too
 */
public record MachineSpec(String hostname, String image, List<Mount> mounts, boolean readOnlyRoot) {
    public MachineSpec {
        mounts = List.copyOf(mounts);
    }
}
