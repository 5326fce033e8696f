package dev.kubesim.service.commandlog;

import dev.kubesim.engine.cluster.CommandUpdate;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.service.threads.RealTime;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One command's output, and how far its readers have got. */
final class CommandLog {
    final OutputBuffer output;

    /** The furthest that any reader has been given. */
    long read;

    long attendedNanos = RealTime.now();
    boolean isAwaited;

    /** Whether its reader takes nothing until the end, so that waiting for it would never end. */
    boolean isReadAtEnd;

    CommandUpdate.@Nullable Exit exit;

    private final boolean isText;

    /** The start of a character on standard output, and on standard error. */
    private final Bytes[] unfinished = {Bytes.EMPTY, Bytes.EMPTY};

    /** @param isText whether a character is logged only once it is whole, so that no cursor falls within one */
    CommandLog(long position, boolean isText) {
        this.output = new OutputBuffer(position);
        this.read = position;
        this.isText = isText;
    }

    void add(CommandUpdate update) {
        if (update instanceof CommandUpdate.Output chunk) {
            int stream = chunk.isError() ? 1 : 0;
            Bytes bytes = unfinished[stream].plus(chunk.bytes());
            int whole = isText ? OutputBuffer.wholeCharacters(bytes) : bytes.size();
            output.append(bytes.slice(0, whole), chunk.isError());
            unfinished[stream] = bytes.slice(whole, bytes.size());
        } else if (update instanceof CommandUpdate.Exit end) {
            output.append(unfinished[0], false);
            output.append(unfinished[1], true);
            exit = end;
            attendedNanos = RealTime.now();
        }
    }

    List<CommandUpdate.Output> take(long commandId, long from, int maxBytes) {
        List<CommandUpdate.Output> chunks = output.read(commandId, from, maxBytes);
        read = Math.max(read, Math.min(output.end(), from + CommandLogs.Page.bytesOf(chunks)));
        return chunks;
    }

    long unreadBytes() {
        return output.end() - Math.max(read, output.start());
    }

    long readBytes() {
        return Math.max(0, read - output.start());
    }
}
