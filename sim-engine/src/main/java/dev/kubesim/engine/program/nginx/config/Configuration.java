package dev.kubesim.engine.program.nginx.config;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import dev.kubesim.engine.program.web.ConfigFiles;
import dev.kubesim.engine.program.web.Version;
import dev.kubesim.engine.shell.files.FilePaths;
import dev.kubesim.engine.text.Memo;
import dev.kubesim.engine.text.Work;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A configuration that has been read. It is fit to run if none of its checks fails.
 *
 * @param files those that were read, in order
 * @param upstreams by name, in lower case
 * @param passedTo each "host:port" of a "proxy_pass" without variables
 * @param maps each "map", "geo" and "split_clients", by the name of the variable that each sets
 * @param formats the log formats, by name
 * @param logs the files that nginx opens as it starts
 * @param folders where the files are that its answers follow from
 * @param nanos what reading it costs
 */
public record Configuration(
        Invocation invocation,
        Block main,
        List<Check> checks,
        List<String> files,
        List<Site> sites,
        Map<String, Block> upstreams,
        Set<String> passedTo,
        Map<String, Directive> maps,
        Map<String, Directive> formats,
        List<String> logs,
        List<String> temporaryFolders,
        List<String> folders,
        long nanos) {
    private static final long MAX_REMEMBERED_NANOS = 3_000_000;
    private static final List<String> TEMPORARY = List.of("client_body", "proxy", "fastcgi", "uwsgi", "scgi");

    private record Key(ConfigFiles files, Invocation invocation, Version version) {}

    /** Replicas have the same files, and so do most labs. */
    private static final Memo<Key, Configuration> PARSED = new Memo<>(
            127,
            key -> new Parser(key.files(), key.invocation(), key.version()).parse(),
            (key, parsed) -> parsed.isSmall());

    public static Configuration of(ConfigFiles files, Invocation invocation, Version version, Work work) {
        Key key = new Key(files, invocation, version);
        Configuration parsed = PARSED.apply(key);
        if (parsed.isSmall()) {
            work.chargeOnce(key, parsed.nanos());
        } else {
            work.charge(parsed.nanos());
        }
        return parsed;
    }

    /** The absolute paths and patterns that a file includes. */
    public static List<String> includesOf(String text, Invocation invocation) {
        return Lexer.statementsOf(text).stream()
                .map(Statement::words)
                .filter(words -> words.size() == 2 && words.get(0).equals("include"))
                .map(words -> invocation.besideFile(words.get(1)))
                .toList();
    }

    static Configuration of(Block main, Findings findings, List<String> files, long nanos) {
        Invocation invocation = findings.invocation;
        Block http = main.find("http").map(Directive::body).orElse(new Block(Level.HTTP, main, Match.NONE));
        List<Block> blocks = http.withInner()
                .filter(block -> block.level().isSimulated() && block.level() != Level.UPSTREAM)
                .toList();
        return new Configuration(
                invocation,
                main,
                List.copyOf(new LinkedHashSet<>(findings.checks)),
                files,
                findings.sites.all(),
                upstreamsOf(http),
                findings.passedTo,
                byName(
                        Stream.of("map", "geo", "split_clients")
                                .flatMap(name -> http.own(name).stream())
                                .toList(),
                        map -> Ascii.toLowerCase(map.last().substring(1))),
                byName(http.own("log_format"), Directive::first),
                logsOf(main, blocks, invocation),
                main.has("http") ? temporaryFoldersOf(blocks, invocation) : List.of(),
                foldersOf(blocks, invocation),
                nanos);
    }

    static Map<String, Block> upstreamsOf(Block http) {
        return ImmutableMap.copyOf(Maps.transformValues(
                byName(http.own("upstream"), upstream -> Ascii.toLowerCase(upstream.first())), Directive::body));
    }

    public String pidFile() {
        return invocation.underPrefix(main.value("pid", "/run/nginx.pid"));
    }

    private boolean isSmall() {
        return nanos <= MAX_REMEMBERED_NANOS;
    }

    private static Map<String, Directive> byName(List<Directive> directives, Function<Directive, String> name) {
        Map<String, Directive> found = new TreeMap<>();
        directives.forEach(directive -> found.put(name.apply(directive), directive));
        return found;
    }

    private static List<String> logsOf(Block main, List<Block> blocks, Invocation invocation) {
        Set<String> paths = new LinkedHashSet<>();
        LogTarget.of(main, invocation).forEach(log -> paths.add(log.path()));
        for (Block block : blocks) {
            if (block.has("error_log")) {
                LogTarget.of(block, invocation).forEach(log -> paths.add(log.path()));
            }
            block.own("access_log").stream()
                    .map(Directive::first)
                    .filter(path -> !path.equals("off") && LogTarget.isFile(path) && !path.contains("$"))
                    .forEach(path -> paths.add(invocation.underPrefix(path)));
            if (block.level() == Level.SERVER && block.inherited("access_log").isEmpty()) {
                paths.add(LogTarget.ACCESS_LOG);
            }
        }
        paths.remove(LogTarget.STANDARD_ERROR);
        return List.copyOf(paths);
    }

    /** Those that are named come first, then the usual one of each kind that some server is left with. */
    private static List<String> temporaryFoldersOf(List<Block> blocks, Invocation invocation) {
        Set<String> named = new LinkedHashSet<>();
        Set<String> usual = new LinkedHashSet<>();
        for (Block block : blocks) {
            for (Directive directive : block.directives()) {
                if (directive.name().endsWith("_temp_path") || directive.name().endsWith("_cache_path")) {
                    named.add(CharMatcher.is('/').trimTrailingFrom(invocation.underPrefix(directive.first())));
                }
            }
            for (String kind : block.level() == Level.SERVER ? TEMPORARY : List.<String>of()) {
                if (block.find(kind + "_temp_path").isEmpty()) {
                    usual.add("/var/cache/nginx/" + kind.replace("_body", "") + "_temp");
                }
            }
        }
        named.addAll(usual);
        return List.copyOf(named);
    }

    private static List<String> foldersOf(List<Block> blocks, Invocation invocation) {
        Stream<String> named = blocks.stream()
                .flatMap(block ->
                        Stream.of("root", "alias", "auth_basic_user_file").flatMap(name -> block.own(name).stream()))
                .map(Directive::first);
        return Stream.concat(named, Stream.of("html"))
                .map(path -> path.startsWith("$") ? "/" : invocation.underPrefix(path))
                .map(path ->
                        path.contains("$") ? path.substring(0, path.lastIndexOf('/', path.indexOf('$')) + 1) : path)
                .map(path -> FilePaths.absolute("/", path))
                .distinct()
                .toList();
    }
}
