package dev.kubesim.engine.kubectl.kustomize;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.kubesim.engine.kubectl.text.Cut;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A folder of a git repository, as in "github.com/team/shop//overlays/prod?ref=v2".
 *
 * @param repository without ".git"
 * @param ref "" for the default branch
 */
record RepoSpec(String host, String repository, String folder, String ref) {
    private static final List<String> SCHEMES = List.of("https://", "http://", "ssh://");
    private static final String GITHUB = "github.com";

    /** Empty for a path of the file system. */
    static Optional<RepoSpec> parse(String text) {
        Cut query = Cut.at('?', text.startsWith("git::") ? text.substring("git::".length()) : text);
        String lowerCase = Ascii.toLowerCase(query.before());
        String scheme =
                SCHEMES.stream().filter(lowerCase::startsWith).findFirst().orElse("");
        String rest = query.before().substring(scheme.length());
        int hostEnd = CharMatcher.anyOf(scheme.isEmpty() ? "/:" : "/").indexIn(rest);
        if (hostEnd <= 0) {
            return Optional.empty();
        }
        String authority = Ascii.toLowerCase(rest.substring(0, hostEnd));
        if (scheme.isEmpty() && !authority.equals(GITHUB) && authority.indexOf('@') <= 0) {
            return Optional.empty();
        }
        String path = rest.substring(hostEnd + 1);
        int end = endOfRepository(path);
        if (end <= 0) {
            return Optional.empty();
        }
        String repository = path.substring(0, end);
        return Optional.of(new RepoSpec(
                authority.substring(authority.indexOf('@') + 1),
                repository.endsWith(".git") ? repository.substring(0, end - ".git".length()) : repository,
                CharMatcher.is('/').trimFrom(path.substring(end)),
                parameter(query.after(), "ref")
                        .or(() -> parameter(query.after(), "version"))
                        .orElse("")));
    }

    /** Without a marker, a repository's path has two steps. */
    private static int endOfRepository(String path) {
        String whole = path + "/";
        if (path.contains("_git/")) {
            return whole.indexOf('/', path.indexOf("_git/") + "_git/".length());
        } else if (path.contains("//")) {
            return path.indexOf("//");
        } else if (path.contains(".git")) {
            return path.indexOf(".git") + ".git".length();
        }
        return path.contains("/") ? whole.indexOf('/', path.indexOf('/') + 1) : -1;
    }

    private static Optional<String> parameter(String query, String name) {
        return Splitter.on('&')
                .splitToStream(query)
                .map(pair -> Cut.at('=', pair))
                .filter(pair -> pair.before().equals(name) && !pair.after().isEmpty())
                .map(Cut::after)
                .findFirst();
    }

    String url() {
        return "https://" + host + "/" + repository + "/";
    }

    /** The prefixes under which GitHub serves this revision's files. */
    Stream<String> rawUrls() {
        return (ref.isEmpty() ? Stream.of("HEAD", "main", "master") : Stream.of(ref))
                .filter(name -> host.equals(GITHUB))
                .flatMap(name -> Stream.of(name, "refs/heads/" + name, "refs/tags/" + name))
                .map(name -> "https://raw.githubusercontent.com/" + repository + "/" + name + "/");
    }
}
