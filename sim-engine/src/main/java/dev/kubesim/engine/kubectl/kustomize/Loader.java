package dev.kubesim.engine.kubectl.kustomize;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import com.google.common.net.UrlEscapers;
import dev.kubesim.engine.kubectl.client.LocalFiles;
import dev.kubesim.engine.shell.files.FilePaths;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Fetched;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.NotSimulatedException;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Where one build's files come from: the file system, URLs, and git repositories. A repository is a mirror of its files. It
 * has a folder under /tmp, as a real clone does, but each file is fetched when it is read.
 */
final class Loader {
    private final Context context;

    /** The prefix of each clone's mirror, by its folder. */
    private final Map<String, String> clones = new TreeMap<>();

    private final Map<String, Fetched> answers = new TreeMap<>();

    Loader(Context context) {
        this.context = context;
    }

    /** The real path of a folder to build. The path was typed if it is from "". */
    String folder(String from, String path) {
        Optional<RepoSpec> remote = RepoSpec.parse(path);
        if (remote.isPresent()) {
            String clone = cloneOf(remote.get());
            return within(clone, FilePaths.absolute(clone, "./" + remote.get().folder()));
        }
        String root = Kustomization.during("must build at directory: not a valid directory", () -> resolve(from, path));
        if (isFile(root)) {
            throw new BadInputException("must build at directory: '" + root + "': file is not directory");
        }
        return cloneAround(from).map(clone -> within(clone, root)).orElse(root);
    }

    /** A URL, or a file that lies in the folder or below. */
    Bytes read(String folder, String path) {
        if (path.startsWith("http://") || path.startsWith("https://")) {
            return download(path);
        }
        String real = resolve(folder, path);
        if (!isFile(real)) {
            throw new BadInputException("'" + real + "' must resolve to a file");
        } else if (!FilePaths.isWithin(real, folder)) {
            throw new BadInputException("security; file '" + real + "' is not in or below '" + folder + "'");
        }
        return content(real);
    }

    Bytes content(String path) {
        return urlOf(path).map(url -> get(url).body()).orElseGet(() -> LocalFiles.read(context, path));
    }

    boolean isFile(String path) {
        Optional<Fetched> remote = urlOf(path).map(this::get);
        if (remote.isEmpty()) {
            return context.files().exists(path) && !context.files().isDirectory(path);
        } else if (!remote.get().isOk() && remote.get().status() != 404) {
            throw new NotSimulatedException(remote.get().notice().orElse("a clone's files come only from a mirror"));
        }
        return remote.get().isOk();
    }

    /** A repository's own URL answers with a page at best, so it is not tried as a file. */
    boolean isRepository(String path) {
        boolean isUrl = path.startsWith("http://") || path.startsWith("https://");
        return RepoSpec.parse(path)
                .filter(spec -> !isUrl
                        || (mirrorOf(spec).isPresent()
                                && Stream.of(".yaml", ".yml", ".json").noneMatch(path::endsWith)
                                && !(context.web().isMirrored(path) && get(path).isOk())))
                .isPresent();
    }

    private Bytes download(String url) {
        Fetched answer;
        try {
            answer = get(url);
        } catch (Fetched.Unanswered none) {
            throw new Kustomization.NoFolder(String.valueOf(none.getMessage()), none);
        }
        if (answer.status() / 100 == 2) {
            return answer.body();
        }
        answer.notice().ifPresent(context::notice);
        String failure = "HTTP Error: status code " + answer.statusText().replaceFirst(" ", " (") + ")";
        throw new Kustomization.NoFolder(failure);
    }

    /** A mirror does not list its folders, so in a clone whatever is no file counts as one. */
    private String resolve(String folder, String path) {
        String absolute = FilePaths.absolute(folder.isEmpty() ? context.directory() : folder, path);
        if (cloneAround(absolute).isPresent()) {
            return absolute;
        } else if (!context.files().exists(absolute)) {
            String missing = absolute;
            while (!context.files().exists(FilePaths.parent(missing))) {
                missing = FilePaths.parent(missing);
            }
            throw new BadInputException("evalsymlink failure on '" + (folder.isEmpty() ? path : absolute) + "' : lstat "
                    + missing + ": no such file or directory");
        }
        return context.files().realPath(absolute);
    }

    private String cloneOf(RepoSpec spec) {
        String prefix = mirrorOf(spec)
                .orElseThrow(() -> new NotSimulatedException("the Internet is not simulated, so " + spec.url()
                        + " cannot be cloned; an instructor can add a mirror of it"));
        String folder = "/tmp/kustomize-"
                + Integer.toUnsignedString(
                        Hashing.sha256().hashString(prefix, UTF_8).asInt());
        if (clones.put(folder, prefix) == null
                && prefix.equals(spec.url())
                && !spec.ref().isEmpty()) {
            context.notice("the mirror of " + prefix + " has one revision, which stands for any ref");
        }
        return folder;
    }

    private Optional<String> mirrorOf(RepoSpec spec) {
        return Stream.concat(spec.rawUrls(), Stream.of(spec.url()))
                .filter(prefix -> context.web().isMirrored(prefix + spec.folder() + "/"))
                .findFirst();
    }

    private Optional<String> cloneAround(String path) {
        context.charge(100L * clones.size());
        return clones.keySet().stream()
                .filter(clone -> FilePaths.isWithin(path, clone))
                .findFirst();
    }

    private Optional<String> urlOf(String path) {
        return cloneAround(path)
                .map(clone -> clones.get(clone)
                        + UrlEscapers.urlFragmentEscaper()
                                .escape(path.equals(clone) ? "." : path.substring(clone.length() + 1))
                                .replace("?", "%3F"));
    }

    private Fetched get(String url) {
        return answers.computeIfAbsent(url, absent -> context.web().get(context, url));
    }

    private static String within(String clone, String base) {
        if (!FilePaths.isWithin(base, clone)) {
            throw new BadInputException("security; bases in kustomizations found in cloned git repos must be within"
                    + " the repo, but base '" + base + "' is outside '" + clone + "'");
        }
        return base;
    }
}
