package dev.kubesim.engine.node.runtime;

import dev.kubesim.engine.kernel.Kernel;
import dev.kubesim.engine.kernel.Share;
import dev.kubesim.engine.text.Texts;
import java.util.Collection;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Keeps what all containers have written within its share. The longest logs are cut first, to one length. */
final class Logs {
    private static final int SHORT_MESSAGE_LENGTH = 256;
    private static final String CUT =
            "\nkubesim: cut short, since this lab's termination messages have filled their share";
    private static final long UNKNOWN = Long.MAX_VALUE / 2;

    private final Kernel kernel;
    private final Collection<Sandbox> sandboxes;

    /** Runs that have gone are not taken off these, so they are counted again when they pass the share. */
    private long logsAtMost = UNKNOWN;

    private long messagesAtMost = UNKNOWN;

    Logs(Kernel kernel, Collection<Sandbox> sandboxes) {
        this.kernel = kernel;
        this.sandboxes = sandboxes;
    }

    void append(ContainerLog log, ContainerLog.Entry entry) {
        int before = log.size();
        log.append(entry);
        grewBy(log.size() - before);
    }

    void stopRepeating(ContainerLog log, Predicate<String> keys) {
        int before = log.size();
        log.stopRepeating(keys, kernel.now());
        grewBy(log.size() - before);
    }

    /** As much of a termination message as there is room for. */
    String admitMessage(String message) {
        long share = kernel.share(Share.LOGS);
        if (message.length() > SHORT_MESSAGE_LENGTH && messagesAtMost + message.length() > share) {
            messagesAtMost = runs().mapToLong(
                            run -> run.exit == null ? 0 : run.exit.message().length())
                    .sum();
        }
        String kept = messagesAtMost + message.length() > share
                ? Texts.truncate(message, SHORT_MESSAGE_LENGTH, CUT)
                : message;
        messagesAtMost += kept.length();
        return kept;
    }

    private void grewBy(int characters) {
        long share = kernel.share(Share.LOGS);
        logsAtMost += characters;
        if (logsAtMost > share) {
            logsAtMost = total();
        }
        if (logsAtMost > share) {
            int length =
                    fairLength(runs().mapToInt(run -> run.log.size()).sorted().toArray(), share / 8 * 7);
            runs().forEach(run -> run.log.keepAtMost(length));
            logsAtMost = total();
        }
    }

    /** With sizes of 1, 5 and 9 and room for 9, it is 4: the first keeps its 1, and the others share what is left. */
    private static int fairLength(int[] ascending, long room) {
        long left = room;
        int kept = 0;
        while (ascending[kept] <= left / (ascending.length - kept)) {
            left -= ascending[kept++];
        }
        return (int) (left / (ascending.length - kept));
    }

    private long total() {
        return runs().mapToLong(run -> run.log.size()).sum();
    }

    private Stream<ContainerRun> runs() {
        return sandboxes.stream().flatMap(sandbox -> sandbox.runs.stream());
    }
}
