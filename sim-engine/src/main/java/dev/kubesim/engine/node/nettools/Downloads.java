package dev.kubesim.engine.node.nettools;

import dev.kubesim.engine.kernel.Stored;
import dev.kubesim.engine.network.Url;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.text.Bytes;
import org.jspecify.annotations.Nullable;

/** How far curl or wget has come through its URLs. */
@Stored("downloads")
final class Downloads {
    /** curl's default for --max-redirs. */
    static final int MAX_REDIRECTS = 50;

    int index;
    int redirects;
    int retries;
    int exitCode;
    String body = "";

    @Nullable
    Transfer transfer;

    void finishOne(int code) {
        exitCode = code;
        index++;
        redirects = 0;
        retries = 0;
        transfer = null;
    }

    /** The name under which a URL's content is saved. */
    static String fileName(Url url) {
        String path = url.path().substring(0, (url.path() + "?").indexOf('?'));
        return path.endsWith("/") ? "index.html" : path.substring(path.lastIndexOf('/') + 1);
    }

    /** "-" is standard output. */
    static void save(Context context, String destination, String content) {
        if (destination.equals("-")) {
            context.stdout().print(content);
        } else {
            context.files().write(destination, Bytes.utf8(content));
        }
    }
}
