package dev.kubesim.engine.shell.utility.files;

import dev.kubesim.engine.shell.files.FileAccess;
import dev.kubesim.engine.shell.files.FileException;
import dev.kubesim.engine.shell.files.FilePaths;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Utility;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** {@code readlink} and {@code realpath}. */
final class Readlink extends Utility {
    Readlink(String name, String summary) {
        super(
                name,
                summary,
                "e|canonicalize-existing m|canonicalize-missing "
                        + (name.equals("readlink") ? "f|canonicalize n|no-newline" : "relative-to="));
    }

    @Override
    protected Step run(Context context, Options options) {
        FileAccess files = context.files();
        if (name().equals("realpath")) {
            return forEach(context, options.operands(1), "", path -> {
                String real = resolve(path, options, files);
                context.stdout()
                        .println(options.value("relative-to")
                                .map(base -> relative(real, resolve(base, options, files)))
                                .orElse(real));
            });
        }
        List<String> targets = options.operands(1).stream()
                .flatMap(path -> targetOf(path, options, files).stream())
                .toList();
        targets.forEach(target -> context.stdout().print(target + (options.has("n") ? "" : "\n")));
        return Step.exit(targets.size() == options.operands().size() ? 0 : 1);
    }

    /** readlink fails without a word. */
    private static Optional<String> targetOf(String path, Options options, FileAccess files) {
        if (Stream.of("e", "f", "m").noneMatch(options::has)) {
            return files.findLink(path)
                    .filter(link -> link.isSymlink() && !link.content().isEmpty())
                    .map(link -> link.content().text());
        }
        try {
            return Optional.of(resolve(path, options, files));
        } catch (FileException e) {
            return Optional.empty();
        }
    }

    private static String resolve(String path, Options options, FileAccess files) {
        if (path.isEmpty()) {
            throw new FileException(path, FileException.Reason.NOT_FOUND);
        } else if (options.has("e")) {
            files.stat(path);
        } else if (options.has("m")) {
            String real = files.realPath(path.startsWith("/") ? "/" : ".");
            for (String name : FilePaths.components(path)) {
                String next = FilePaths.absolute(real, name);
                real = files.exists(next) ? files.realPath(next) : next;
            }
            return real;
        }
        return files.realPath(path);
    }

    private static String relative(String path, String base) {
        List<String> to = FilePaths.components(path);
        List<String> from = FilePaths.components(base);
        int shared = 0;
        while (shared < Math.min(to.size(), from.size()) && to.get(shared).equals(from.get(shared))) {
            shared++;
        }
        String way = Stream.concat(
                        Collections.nCopies(from.size() - shared, "..").stream(),
                        to.stream().skip(shared))
                .collect(Collectors.joining("/"));
        return way.isEmpty() ? "." : way;
    }
}
