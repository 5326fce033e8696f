package dev.kubesim.engine.network;

/** What has come of sending an HTTP request. */
public sealed interface Exchange {
    /** The answer is known at once, and says how long it takes. */
    record Answered(HttpReply reply) implements Exchange {}

    /** The server reads its port itself. The request has been written, and the answer is to be read from here. */
    record Sent(Socket socket) implements Exchange {}
}
