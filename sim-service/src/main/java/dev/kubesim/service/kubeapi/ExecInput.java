package dev.kubesim.service.kubeapi;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.JsonText;
import dev.kubesim.engine.shell.process.Window;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.service.http.SocketInbox;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.handler.codec.http.websocketx.ContinuationWebSocketFrame;
import io.netty.handler.codec.http.websocketx.PingWebSocketFrame;
import io.netty.handler.codec.http.websocketx.PongWebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocketFrame;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import reactor.core.publisher.Mono;

/** Carries what a client sends to an exec's process: its input, the end of that, and the size of its window. */
final class ExecInput {
    private static final int NONE = -1;
    private static final int STDIN = 0;
    private static final int RESIZE = 4;
    private static final int CLOSE = 255;

    private final SocketInbox<Supplier<Mono<?>>> inbox;

    /** What comes during one write goes in the next: kubectl cp sends each header and each file as a message. */
    private final List<Bytes> waiting = new ArrayList<>();

    private final ExecProcess process;
    private final boolean canClose;
    private final Mono<Void> delivered;
    private boolean isOpen;
    private int stream = NONE;

    /** @param canClose whether the protocol has a message that ends a stream */
    ExecInput(Passage passage, ExecProcess process, boolean canClose) {
        this.process = process;
        this.canClose = canClose;
        isOpen = passage.asked().asAdministrator().isOn("stdin");
        inbox = new SocketInbox<>(passage.outlet().channel());
        delivered = inbox.deliver(passage.lease(), Supplier::get);
        if (!isOpen) {
            inbox.add(process::closeInput, 0);
        }
    }

    /** It ends after {@link #end}, or fails if something could not be delivered. Cancelling does not stop it. */
    Mono<Void> delivered() {
        return delivered;
    }

    /** A message's first byte names its stream. */
    void receive(WebSocketFrame frame) {
        if (frame instanceof PingWebSocketFrame || frame instanceof PongWebSocketFrame) {
            return;
        }
        ByteBuf content = frame.content();
        stream = frame instanceof ContinuationWebSocketFrame ? stream : NONE;
        if (stream == NONE && content.isReadable()) {
            stream = content.readUnsignedByte();
        }
        if (!content.isReadable()) {
            return;
        } else if (stream == STDIN && isOpen) {
            Bytes bytes = Bytes.copyOf(ByteBufUtil.getBytes(content));
            synchronized (waiting) {
                waiting.add(bytes);
            }
            inbox.add(this::writeWaiting, bytes.size());
        } else if (stream == CLOSE && canClose && isOpen && content.readByte() == STDIN) {
            isOpen = false;
            inbox.add(process::closeInput, 0);
        } else if (stream == RESIZE) {
            resize(content.toString(UTF_8));
        }
    }

    /** The socket has closed. */
    void end() {
        inbox.end();
    }

    private Mono<?> writeWaiting() {
        Bytes bytes;
        synchronized (waiting) {
            bytes = Bytes.join(waiting);
            waiting.clear();
        }
        return bytes.isEmpty() ? Mono.empty() : process.write(bytes);
    }

    /** The kubelet too goes on without a size that it cannot read. */
    private void resize(String message) {
        try {
            if (JsonText.parse(message) instanceof JsonObject size) {
                Window window = new Window(side(size, "Width", "width"), side(size, "Height", "height"));
                inbox.add(() -> process.resize(window), 0);
            }
        } catch (BadInputException unreadable) {
            // The window stays as it was.
        }
    }

    /** Go reads a field's name in any case, and libraries differ. */
    private static int side(JsonObject size, String name, String otherName) {
        return size.integer(name, size.integer(otherName));
    }
}
