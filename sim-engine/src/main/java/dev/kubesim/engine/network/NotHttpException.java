package dev.kubesim.engine.network;

import dev.kubesim.engine.text.BadInputException;

/** The peer speaks another protocol, so no HTTP error would mean anything to it. */
public final class NotHttpException extends BadInputException {
    NotHttpException() {
        super("what was sent is not HTTP");
    }
}
