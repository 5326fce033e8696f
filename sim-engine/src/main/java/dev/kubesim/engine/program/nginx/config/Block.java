package dev.kubesim.engine.program.nginx.config;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.MultimapBuilder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The directives between two braces, or those of the whole configuration. Only the parser changes it. */
public final class Block {
    /** The directives that hand a request to another server. */
    public static final ImmutableList<String> PASSES =
            ImmutableList.of("proxy_pass", "fastcgi_pass", "grpc_pass", "memcached_pass", "scgi_pass", "uwsgi_pass");

    private final Level level;
    private final @Nullable Block parent;
    private final Match match;
    private final List<Directive> directives = new ArrayList<>();
    private final ListMultimap<String, Directive> byName =
            MultimapBuilder.treeKeys().arrayListValues(1).build();

    /** Content types by extension. */
    final Map<String, String> types = new TreeMap<>();

    Block(Level level, @Nullable Block parent, Match match) {
        this.level = level;
        this.parent = parent;
        this.match = match;
    }

    public Level level() {
        return level;
    }

    /** That of the location which it is, or is a part of. */
    public Match match() {
        return match;
    }

    public List<Directive> directives() {
        return Collections.unmodifiableList(directives);
    }

    public List<Directive> own(String name) {
        return byName.containsKey(name) ? Collections.unmodifiableList(byName.get(name)) : List.of();
    }

    public boolean has(String name) {
        return byName.containsKey(name);
    }

    /** This block or the nearest around it that has one of these. It alone counts: nginx never adds an outer block's. */
    public Optional<Block> nearestWith(String... names) {
        for (Block block = this; block != null; block = block.parent) {
            for (String name : names) {
                if (block.has(name)) {
                    return Optional.of(block);
                }
            }
        }
        return Optional.empty();
    }

    public List<Directive> inherited(String name) {
        return nearestWith(name).map(block -> block.own(name)).orElse(List.of());
    }

    public Optional<Directive> find(String name) {
        return inherited(name).stream().findFirst();
    }

    /** The first argument of the directive that is in force here. */
    public String value(String name, String otherwise) {
        return find(name).map(Directive::first).orElse(otherwise);
    }

    public boolean flag(String name, boolean otherwise) {
        return Ascii.equalsIgnoreCase(value(name, otherwise ? "on" : "off"), "on");
    }

    /** Whether it is an "if" or a "limit_except", which stands in for the location around it. */
    public boolean isVariant() {
        return level == Level.LOCATION_IF || level == Level.LIMIT_EXCEPT;
    }

    /** For a directive that nested locations do not inherit, but a variant does. */
    public Optional<Directive> ofLocation(String name) {
        return (has(name) || !isVariant() ? this : requireNonNull(parent))
                .own(name).stream().findFirst();
    }

    public Optional<String> typeOf(String extension) {
        Optional<Block> typed = nearestWith("types");
        return Optional.ofNullable(typed.isPresent() ? typed.get().types.get(extension) : builtInType(extension));
    }

    void add(Directive directive) {
        directives.add(directive);
        byName.put(directive.name(), directive);
    }

    /** It and all the blocks in it, outer ones first. */
    Stream<Block> withInner() {
        return Stream.concat(
                Stream.of(this),
                directives.stream()
                        .filter(directive -> directive.block() != null)
                        .flatMap(directive -> directive.body().withInner()));
    }

    private static @Nullable String builtInType(String extension) {
        return switch (extension) {
            case "html" -> "text/html";
            case "gif" -> "image/gif";
            case "jpg" -> "image/jpeg";
            default -> null;
        };
    }
}
