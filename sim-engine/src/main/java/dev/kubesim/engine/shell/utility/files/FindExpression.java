package dev.kubesim.engine.shell.utility.files;

import com.google.common.base.CharMatcher;
import com.google.common.collect.Lists;
import dev.kubesim.engine.shell.files.Accounts;
import dev.kubesim.engine.shell.files.FileAccess;
import dev.kubesim.engine.shell.files.FilePaths;
import dev.kubesim.engine.shell.files.Inode;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.FileSystem;
import dev.kubesim.engine.shell.text.Escapes;
import dev.kubesim.engine.shell.text.Glob;
import dev.kubesim.engine.shell.text.Numbers;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.text.Regex;
import dev.kubesim.engine.shell.utility.Walk;
import dev.kubesim.engine.text.NotSimulatedException;
import dev.kubesim.engine.text.Substrings;
import dev.kubesim.engine.text.Texts;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tests and actions of one {@code find}. */
final class FindExpression {
    static final List<String> PRIMARIES = List.of(
            "-name",
            "-iname",
            "-path",
            "-type",
            "-empty",
            "-size",
            "-mmin",
            "-mtime",
            "-newer",
            "-maxdepth",
            "-mindepth",
            "-not",
            "-o",
            "-print",
            "-print0",
            "-delete",
            "-exec",
            "-perm",
            "-user",
            "-group",
            "-links",
            "-regex",
            "-executable",
            "-prune",
            "-quit",
            "-depth",
            "-xdev",
            "-printf");

    /** Those that the real ones have besides, between spaces. */
    private static final String BUSYBOX_PRIMARIES = " -H -amin -atime -cmin -ctime -follow -inum -ipath -ok -samefile ";

    private static final String GNU_PRIMARIES =
            "-P -anewer -cnewer -daystart -execdir -false -fls -fprint -fprint0 -fprintf -fstype -ilname -iregex -iwholename -lname -ls -mount"
                    + " -newermt -nogroup -nouser -okdir -regextype -true -xtype ";
    private static final List<String> OF_GNU_ALONE = List.of("-gid", "-printf", "-readable", "-uid", "-writable");

    private static final int MAX_WORDS = 200;

    private final Deque<String> words;
    private final Context context;
    private final int wordCount;
    private final Predicate<String> expression;
    private final List<List<String>> commands = new ArrayList<>();
    private final List<List<String>> batches = new ArrayList<>();
    private int minDepth;
    private int maxDepth = Integer.MAX_VALUE;
    private boolean hasAction;
    private boolean goesDepthFirst;
    private boolean staysInMount;
    private boolean hasQuit;
    private String root = "";
    private @Nullable String pruned;
    private final boolean followsLinks;

    FindExpression(List<String> arguments, boolean followsLinks, Context context) {
        this.followsLinks = followsLinks;
        if (arguments.size() > MAX_WORDS) {
            throw new Options.UsageException("an expression has at most " + MAX_WORDS + " words");
        }
        this.words = new ArrayDeque<>(arguments);
        this.context = context;
        this.wordCount = arguments.size();
        Predicate<String> parsed = any();
        if (!words.isEmpty()) {
            throw new Options.UsageException("unexpected `" + words.element() + "'");
        }
        expression = hasAction ? parsed : parsed.and(action(context.stdout()::println));
    }

    void search(String top) {
        root = top;
        pruned = null;
        List<String> paths =
                followsLinks ? Walk.followingLinks(top, maxDepth, context) : Walk.from(top, maxDepth, context);
        List<String> mounts = staysInMount ? Lists.transform(context.fileSystems(), FileSystem::path) : List.of();
        for (String path : goesDepthFirst ? Lists.reverse(paths) : paths) {
            if (hasQuit || (pruned != null && path.startsWith(pruned))) {
                continue;
            } else if (depthOf(path) >= minDepth) {
                context.charge(30L * wordCount);
                boolean unused = expression.test(path);
            }
            context.charge(20L * mounts.size());
            if (!path.equals(top) && mounts.contains(FilePaths.absolute(context.directory(), path))) {
                prune(path);
            }
        }
    }

    private int depthOf(String path) {
        return FilePaths.components(path).size() - FilePaths.components(root).size();
    }

    private boolean prune(String path) {
        pruned = FilePaths.join(path, "");
        return true;
    }

    private Inode inode(String path) {
        return followsLinks && context.files().exists(path)
                ? context.files().stat(path)
                : context.files().statLink(path);
    }

    List<List<String>> commands() {
        return Stream.concat(commands.stream(), batches.stream()).toList();
    }

    private Predicate<String> any() {
        Predicate<String> result = all();
        while (take("-o") || take("-or")) {
            result = result.or(all());
        }
        return result;
    }

    private Predicate<String> all() {
        Predicate<String> result = path -> true;
        while (!words.isEmpty() && !List.of("-o", "-or", ")").contains(words.element())) {
            result = take("-a") || take("-and") ? result : result.and(primary());
        }
        return result;
    }

    private Predicate<String> primary() {
        String word = argument("!");
        FileAccess files = context.files();
        if (context.isApplet() && OF_GNU_ALONE.contains(word)) {
            throw new Options.UsageException("unknown predicate `" + word + "'");
        }
        return switch (word) {
            case "!", "-not" -> primary().negate();
            case "(" -> {
                Predicate<String> inner = any();
                argument(word);
                yield inner;
            }
            case "-name" -> matching(argument(word), FilePaths::name);
            case "-iname" -> matching(Texts.lowerCase(argument(word)), path -> Texts.lowerCase(FilePaths.name(path)));
            case "-path", "-wholename" -> matching(argument(word), path -> path);
            case "-type" -> {
                String letters = argument(word);
                if (!CharMatcher.anyOf("bcdflps,").matchesAllOf(letters)) {
                    throw new Options.UsageException("Unknown argument to -type: " + letters);
                }
                CharMatcher types = CharMatcher.anyOf(letters.replace('f', '-'));
                yield path -> types.matches(Modes.describe(inode(path)).charAt(0));
            }
            case "-empty" ->
                path -> files.isDirectory(path)
                        ? files.list(path).isEmpty()
                        : inode(path).content().isEmpty();
            case "-size" -> size(argument(word));
            case "-mmin" ->
                comparing(argument(word), path -> (context.now() - inode(path).modifiedMillis() + 59_999) / 60_000);
            case "-mtime" ->
                comparing(argument(word), path -> (context.now() - inode(path).modifiedMillis()) / 86_400_000);
            case "-newer" ->
                comparing(
                        "+" + files.stat(argument(word)).modifiedMillis(),
                        path -> inode(path).modifiedMillis());
            case "-maxdepth", "-mindepth" ->
                depth(word, (int) Math.min(Integer.MAX_VALUE, Numbers.size(argument(word))));
            case "-print" -> action(context.stdout()::println);
            case "-print0" -> action(path -> context.stdout().print(path + "\0"));
            case "-delete" -> {
                goesDepthFirst = true;
                yield action(path ->
                        Optional.of(path).filter(name -> !name.equals(".")).ifPresent(files::delete));
            }
            case "-exec" -> exec();
            case "-perm" -> permissions(argument(word));
            case "-user", "-uid" -> owner(Chown.Owners.parse(argument(word), context));
            case "-group", "-gid" -> owner(Chown.Owners.parse(":" + argument(word), context));
            case "-links" -> comparing(argument(word), files::linkCount);
            case "-regex" -> {
                Regex pattern = Regex.compile(argument(word), Regex.Dialect.BASIC, false, context);
                yield path -> pattern.matcher(path).matches();
            }
            case "-readable" -> path -> files.permits(path, Inode.READ);
            case "-writable" -> path -> files.permits(path, Inode.WRITE);
            case "-executable" -> path -> files.permits(path, Inode.EXECUTE);
            case "-prune" -> this::prune;
            case "-quit" -> action(path -> hasQuit = true);
            case "-depth", "-xdev" -> {
                goesDepthFirst |= word.equals("-depth");
                staysInMount |= word.equals("-xdev");
                yield path -> true;
            }
            case "-printf" -> {
                String format = Escapes.FORMAT.apply(argument(word)).text();
                yield action(path -> context.stdout().print(Stat.fill(format, letter -> field(letter, path), context)));
            }
            default ->
                throw (BUSYBOX_PRIMARIES + (context.isApplet() ? "" : GNU_PRIMARIES)).contains(" " + word + " ")
                        ? new NotSimulatedException(
                                word + " is not simulated; these are: " + String.join(" ", PRIMARIES))
                        : new Options.UsageException("unknown predicate `" + word + "'");
        };
    }

    /** Exactly these, or after "-" all of them, or after "/" any. */
    private Predicate<String> permissions(String wanted) {
        char kind = wanted.isEmpty() ? ' ' : wanted.charAt(0);
        boolean isAny = kind == '/' || kind == '+';
        int bits = Modes.apply(isAny || kind == '-' ? wanted.substring(1) : wanted, Inode.directory(0), 0, context);
        return path ->
                isAny ? (inode(path).mode() & bits) != 0 : (inode(path).mode() & (kind == '-' ? bits : -1)) == bits;
    }

    private Predicate<String> owner(Chown.Owners wanted) {
        return path -> wanted.uid().equals(Optional.of(inode(path).uid()))
                || wanted.gid().equals(Optional.of(inode(path).gid()));
    }

    private String field(char letter, String path) {
        Inode inode = inode(path);
        return switch (letter) {
            case 'p' -> path;
            case 'P' ->
                path.equals(root) ? "" : path.substring(FilePaths.join(root, "").length());
            case 'f' -> FilePaths.name(path);
            case 'h' -> FilePaths.parent(path);
            case 'l' -> inode.isSymlink() ? inode.content().text() : "";
            case 's' -> Long.toString(Stat.sizeOf(inode));
            case 'm' -> Integer.toOctalString(inode.mode());
            case 'M' -> Modes.describe(inode);
            case 'u' -> Accounts.of(context.files()).userName(inode.uid());
            case 'g' -> Accounts.of(context.files()).groupName(inode.gid());
            case 'y' -> inode.isRegular() ? "f" : Modes.describe(inode).substring(0, 1);
            default -> throw new NotSimulatedException("the format %" + letter + " is not simulated");
        };
    }

    private Predicate<String> depth(String word, int depth) {
        minDepth = word.equals("-mindepth") ? depth : minDepth;
        maxDepth = word.equals("-maxdepth") ? depth : maxDepth;
        return path -> true;
    }

    private Predicate<String> exec() {
        List<String> template = new ArrayList<>();
        while (!take(";")) {
            template.add(argument("-exec"));
            if (template.get(template.size() - 1).equals("{}") && take("+")) {
                List<String> batch = new ArrayList<>(template.subList(0, template.size() - 1));
                return action(path -> {
                    if (batch.size() < template.size()) {
                        batches.add(batch);
                    }
                    batch.add(path);
                });
            }
        }
        if (!words.isEmpty() && !List.of("-exec", ")").contains(words.element())) {
            context.notice(
                    "find: -exec as a test is not simulated: it holds whatever its command does, which runs after the search");
        }
        return action(path -> commands.add(template.stream()
                .map(word -> Substrings.replace(word, "{}", path, context))
                .toList()));
    }

    private Predicate<String> size(String amount) {
        int suffix = amount.isEmpty() ? -1 : "ckMG".indexOf(amount.charAt(amount.length() - 1));
        long unit = suffix < 0 ? 512 : 1L << (10 * suffix);
        return comparing(
                suffix < 0 ? amount : amount.substring(0, amount.length() - 1),
                path -> (inode(path).size() + unit - 1) / unit);
    }

    private static Predicate<String> comparing(String amount, ToLongFunction<String> measure) {
        int wanted = amount.startsWith("+") ? 1 : amount.startsWith("-") ? -1 : 0;
        long bound = Numbers.size(amount.substring(Math.abs(wanted)));
        return path -> Long.signum(measure.applyAsLong(path) - bound) == wanted;
    }

    private Predicate<String> matching(String pattern, UnaryOperator<String> subject) {
        Glob glob = new Glob(pattern, context);
        return path -> glob.matches(subject.apply(path));
    }

    private Predicate<String> action(Consumer<String> effect) {
        hasAction = true;
        return path -> {
            effect.accept(path);
            return true;
        };
    }

    private String argument(String of) {
        return Optional.ofNullable(words.poll())
                .orElseThrow(() -> new Options.UsageException("missing argument to `" + of + "'"));
    }

    private boolean take(String word) {
        return word.equals(words.peek()) && words.poll() != null;
    }
}
