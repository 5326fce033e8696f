package dev.kubesim.engine.program.nginx.http;

import com.google.common.base.Strings;
import com.google.common.html.HtmlEscapers;
import dev.kubesim.engine.program.web.Uris;
import dev.kubesim.engine.program.web.Wording;
import dev.kubesim.engine.shell.files.FilePaths;
import dev.kubesim.engine.shell.files.Inode;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.Texts;

/** The page that lists a folder: folders first, and nothing that starts with a dot. */
record Autoindex(Request request) {
    private static final int NAME_COLUMNS = 50;

    Outcome of(String folder) {
        StringBuilder folders = new StringBuilder();
        StringBuilder others = new StringBuilder();
        for (String name : request.files.list(folder)) {
            request.work().charge(5000);
            request.files
                    .find(FilePaths.join(folder, name))
                    .filter(file -> !name.startsWith("."))
                    .ifPresent(file -> (file.isDirectory() ? folders : others).append(row(name, file)));
        }
        String title = "Index of " + html(request.uri);
        String page = "<html>\r\n<head><title>" + title + "</title></head>\r\n<body>\r\n<h1>" + title
                + "</h1><hr><pre><a href=\"../\">../</a>\r\n" + folders + others + "</pre><hr></body>\r\n</html>\r\n";
        return new Outcome.Content(200, "OK", "text/html", Responses.CHUNKED, Bytes.utf8(page), null);
    }

    private String row(String name, Inode file) {
        String slash = file.isDirectory() ? "/" : "";
        int length = Texts.length(name + slash);
        String shown = length > NAME_COLUMNS
                ? html(Texts.slice(name, 0, NAME_COLUMNS - 3)) + "..&gt;</a>"
                : html(name) + slash + "</a>" + " ".repeat(NAME_COLUMNS - length);
        boolean isExact = request.block.flag("autoindex_exact_size", true);
        String size = file.isDirectory() ? "-" : size(file.content().size(), isExact);
        return "<a href=\"" + Uris.escapeComponent(name) + slash + "\">" + shown + " "
                + Wording.time("dd-MMM-yyyy HH:mm", file.modifiedMillis()) + " "
                + Strings.padStart(size, isExact ? 19 : 7, ' ') + "\r\n";
    }

    private static String size(int bytes, boolean isExact) {
        if (isExact || bytes < 10_000) {
            return String.valueOf(bytes);
        }
        return bytes < 1 << 20 ? (bytes + 512) / 1024 + "K" : (bytes + (1 << 19)) / (1 << 20) + "M";
    }

    private static String html(String text) {
        return HtmlEscapers.htmlEscaper().escape(text);
    }
}
