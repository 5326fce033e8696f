package dev.kubesim.engine.kubectl.about;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableMap;
import com.google.common.html.HtmlEscapers;
import com.google.common.net.UrlEscapers;
import dev.kubesim.engine.network.Headers;
import dev.kubesim.engine.network.HttpReply;
import dev.kubesim.engine.shell.files.FileAccess;
import dev.kubesim.engine.shell.files.FileException;
import dev.kubesim.engine.shell.files.FilePaths;
import dev.kubesim.engine.text.Bytes;
import java.util.regex.Pattern;

/**
 * The folder of {@code kubectl proxy --www}, served as Go's file server does.
 *
 * @param folder absolute
 * @param prefix ends with a slash
 */
record StaticFiles(String folder, String prefix) {
    private static final String INDEX = "index.html";
    private static final String HTML = "text/html; charset=utf-8";
    private static final int SNIFFED_BYTES = 512;
    private static final Pattern PAGE = Pattern.compile("(?i)\\s*+<(!doctype html|html|head|body|script|h1|div|p)[ >]");
    private static final ImmutableMap<String, String> TYPES = ImmutableMap.of(
            "html", HTML,
            "htm", HTML,
            "css", "text/css; charset=utf-8",
            "js", "text/javascript; charset=utf-8",
            "json", "application/json",
            "xml", "text/xml; charset=utf-8",
            "svg", "image/svg+xml",
            "png", "image/png",
            "jpg", "image/jpeg",
            "gif", "image/gif");

    /** @param path decoded, and under the prefix */
    HttpReply serve(String path, FileAccess files) {
        String file = folder + FilePaths.absolute("/", path.substring(prefix.length()));
        String name = FilePaths.name(path);
        try {
            if (path.endsWith("/" + INDEX)) {
                return redirect("./");
            } else if (files.stat(file).isDirectory() != path.endsWith("/")) {
                return redirect(path.endsWith("/") ? "../" + escaped(name) : escaped(name) + "/");
            } else if (!path.endsWith("/")) {
                return content(name, files.read(file));
            }
            String index = FilePaths.join(file, INDEX);
            return content(INDEX, files.exists(index) ? files.read(index) : listing(file, files));
        } catch (FileException e) {
            return e.reason() == FileException.Reason.PERMISSION_DENIED
                    ? HttpReply.text(403, "403 Forbidden\n")
                    : HttpReply.text(404, "404 page not found\n");
        }
    }

    static HttpReply redirect(String location) {
        return HttpReply.of(301, Headers.of("Location", location), Bytes.EMPTY);
    }

    private static Bytes listing(String directory, FileAccess files) {
        StringBuilder page =
                new StringBuilder("<!doctype html>\n<meta name=\"viewport\" content=\"width=device-width\">\n<pre>\n");
        for (String name : files.list(directory)) {
            String slash = files.isDirectory(FilePaths.join(directory, name)) ? "/" : "";
            page.append("<a href=\"" + escaped(name) + slash + "\">"
                    + HtmlEscapers.htmlEscaper().escape(name) + slash + "</a>\n");
        }
        return Bytes.utf8(page.append("</pre>\n").toString());
    }

    private static HttpReply content(String name, Bytes content) {
        String start = content.slice(0, Math.min(content.size(), SNIFFED_BYTES)).text();
        String sniffed = PAGE.matcher(start).lookingAt()
                ? HTML
                : start.contains("\0") ? "application/octet-stream" : "text/plain; charset=utf-8";
        String extension = name.contains(".") ? Ascii.toLowerCase(name.substring(name.lastIndexOf('.') + 1)) : "";
        return HttpReply.of(200, Headers.of("Content-Type", TYPES.getOrDefault(extension, sniffed)), content);
    }

    private static String escaped(String name) {
        return UrlEscapers.urlPathSegmentEscaper().escape(name);
    }
}
