package dev.kubesim.engine.shell.process;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import dev.kubesim.engine.shell.files.FilePaths;
import dev.kubesim.engine.shell.files.User;
import dev.kubesim.engine.text.Texts;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A process that has ended, and that its parent will never wait for. */
record Zombie(int pid, String name, User user) {
    /** Past it, a process's further zombies are not kept. */
    private static final int MAX_OF_ONE_PARENT = 100;

    /** What people leave as a container's first process to keep it alive. Shells and servers wait for their children. */
    private static final ImmutableSet<String> NEVER_WAIT = ImmutableSet.of("cat", "sleep", "tail", "usleep", "yes");

    /** It goes to its parent, or else to process 1, which also takes the zombies that it had. */
    static void leave(ProcessState ended, Userlands userlands) {
        if (userlands.isTerminal(ended.id.userland()) || ended.program.equals(Descriptors.SOCKET_RELAY)) {
            return;
        }
        ProcessState first = userlands.sharingPidsWith(ended.id.userland()).stream()
                .map(userland -> userland.processes.get(1))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
        ended.zombies.forEach(zombie -> zombie.stayWith(first, userlands));
        if (!ended.isLeader && !ended.isVisitor) {
            ProcessState parent = ended.parent == null ? null : userlands.process(ended.parent);
            new Zombie(
                            ended.id.pid(),
                            Texts.truncate(FilePaths.name(ended.command.get(0)), VisibleProcess.MAX_NAME_LENGTH, ""),
                            ended.user)
                    .stayWith(parent == null ? first : parent, userlands);
        }
    }

    private void stayWith(@Nullable ProcessState parent, Userlands userlands) {
        if (parent != null && NEVER_WAIT.contains(parent.program) && parent.zombies.size() < MAX_OF_ONE_PARENT) {
            parent.zombies = ImmutableList.<Zombie>builder()
                    .addAll(parent.zombies)
                    .add(this)
                    .build();
            Userland userland = userlands.get(parent.id.userland());
            userland.lastPid = Math.max(userland.lastPid, pid);
        }
    }
}
