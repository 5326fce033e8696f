package dev.kubesim.engine.shell.process;

import dev.kubesim.engine.shell.files.Mount;
import dev.kubesim.engine.shell.files.User;
import java.util.List;
import java.util.Optional;

/** What the runtime knows of the machine around a container. */
public interface Surroundings {
    /**
     * @param pod tells the Pod's host name, network and shared memory from those of others
     * @param busyCores the load of the whole machine
     */
    record Place(
            String machine,
            String pod,
            boolean hostNetwork,
            long cores,
            double busyCores,
            long memoryBytes,
            long usedMemoryBytes,
            long diskBytes,
            long bootMillis,
            String cgroup,
            int oomScoreAdjustment) {
        public long freeMemoryBytes() {
            return Math.max(0, memoryBytes - usedMemoryBytes);
        }
    }

    /**
     * A process that a real machine has and a lab only lists.
     *
     * @param pid 0 for one that takes any free pid
     * @param pausedPod the Pod whose pause process it is, or ""
     */
    record Fixture(int pid, String name, User user, List<String> command, String pausedPod) {}

    Place placeOf(String userland);

    /** Those in the userland's pid namespace. */
    List<Fixture> fixturesBeside(String userland);

    /** Every container on its machine. */
    List<String> containersBeside(String userland);

    /** The containers of a Pod. */
    List<String> containersOf(String pod);

    /** The volume that is its machine's disk. */
    String diskUnder(String userland);

    /** What its Pod's spec gives a sysctl. */
    Optional<String> declaredSetting(String userland, String name);

    /** Whether the kubelet keeps that mount's generated files in a tmpfs. */
    boolean isInMemory(String userland, Mount mount);

    /** What a program has said that it uses, or 0. */
    long residentBytes(ProcessId process);

    /** The thousandths of a core that one of its processes can get. */
    long speedOf(String userland);
}
