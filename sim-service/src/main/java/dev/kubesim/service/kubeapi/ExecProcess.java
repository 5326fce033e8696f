package dev.kubesim.service.kubeapi;

import dev.kubesim.engine.shell.process.Window;
import dev.kubesim.engine.text.Bytes;
import java.util.List;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** The process at the far end of an {@link ExecSocket}. What is given to it is given one piece at a time. */
interface ExecProcess {
    record Chunk(boolean isError, Bytes bytes) {}

    /** @param exitCode only in the last */
    record Output(List<Chunk> chunks, @Nullable Integer exitCode) {}

    Flux<Output> output();

    Mono<?> write(Bytes bytes);

    Mono<?> closeInput();

    Mono<?> resize(Window window);

    /** The client has gone, and all that it sent has been given. It never fails. */
    Mono<?> leave();
}
