package dev.kubesim.engine.program.nginx.http;

import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.shell.files.User;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/** What nginx's workers have besides the configuration. It is a part of the master's state. */
public final class Workers {
    /** Whom they run as. */
    public User user = User.ROOT;

    /** The addresses that the configuration's host names had when it was read. */
    public JsonObject hosts = JsonObject.EMPTY;

    /** Each came on a connection of its own. */
    long requests;

    /** By upstream and address; null until a request has had several to choose from. */
    @Nullable
    SortedMap<String, Peer.Standing> standings;

    /** By name; null until a "resolver" has answered. */
    @Nullable
    SortedMap<String, Lookups.Found> lookups;

    /** As after a reload. */
    public void forgetUpstreams() {
        standings = null;
        lookups = null;
    }
}
