package dev.kubesim.engine.program.nginx.config;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Ascii;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One address and port that nginx listens on, with the servers that share it. */
public final class Site {
    public static final String ANY_ADDRESS = "0.0.0.0";

    private final String address;
    private final int port;
    final List<Block> servers = new ArrayList<>();

    @Nullable
    Block chosenDefault;

    boolean isSecure;
    boolean hasOptions;
    boolean takesBothFamilies;

    Site(String address, int port) {
        this.address = address;
        this.port = port;
    }

    /** It may be a host's name. */
    public String address() {
        return address;
    }

    public int port() {
        return port;
    }

    public boolean isSecure() {
        return isSecure || defaultServer().flag("ssl", false);
    }

    /** A lab has no IPv6, so nothing reaches a site that has only that. */
    public boolean isReachable() {
        return !address.startsWith("[") || takesBothFamilies;
    }

    public boolean isOnEveryAddress() {
        return address.equals(ANY_ADDRESS) || address.equals("[::]");
    }

    public List<Block> servers() {
        return Collections.unmodifiableList(servers);
    }

    public Block defaultServer() {
        return requireNonNullElse(chosenDefault, servers.get(0));
    }

    /** A server without "server_name" has the empty name. */
    public static List<String> namesOf(Block server) {
        List<String> names = server.own("server_name").stream()
                .flatMap(directive -> directive.arguments().stream())
                .map(name -> name.startsWith("~") ? name : Ascii.toLowerCase(name))
                .toList();
        return names.isEmpty() ? List.of("") : names;
    }

    @Override
    public String toString() {
        return address + ":" + port;
    }
}
